// Dialogs and menus.

import { button, fill, make } from "../../../web/page/view/dom.js";
import { iconButton, withCode } from "./parts.js";

/** @import { Child } from "../../../web/page/view/dom.js" */
/** @typedef {{ title: string, about?: string, keys?: string, run: () => unknown }} Command */

const MOST_OFFERED = 24;

/**
 * @param {string} title
 * @param {string} sort
 * @param {(Child | Child[])[]} children
 */
export function dialog(title, sort, ...children) {
  const close = iconButton("close", "Close", () => element.close());
  const head = make("div", { class: "head" }, make("h2", {}, title), close);
  const element = make("dialog", { class: sort, "aria-label": title }, head, ...children);
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Ask for a line of text. The dialog stays, with the reason, while `use` rejects.
 * The promise is settled when it has closed.
 * @param {{
 *   title: string, label: string, action: string, value?: string, about?: string, known?: string[],
 * }} words `known` are answers to offer.
 * @param {(typed: string) => Promise<unknown>} use
 */
export function askFor({ title, label, action, value = "", about = "", known = [] }, use) {
  const input = make("input", { type: "text", value, autofocus: true, autocomplete: "off" });
  const offers = known.slice(0, MOST_OFFERED).map((text) =>
    button(
      { class: "chip" },
      () => {
        input.value = text;
        form.requestSubmit();
      },
      text,
    ),
  );
  const problem = make("p", { class: "refusal", role: "alert" });
  const form = make(
    "form",
    {},
    make("label", {}, label, input),
    offers.length > 0 && make("div", { class: "chips" }, offers),
    about && make("p", { class: "aside" }, withCode(about)),
    problem,
    make("div", { class: "actions" }, make("button", { class: "solid" }, action)),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    use(input.value.trim()).then(
      () => element.close(),
      (error) => fill(problem, withCode(error.message)),
    );
  });
  const element = dialog(title, "small", form);
  input.select();
  return new Promise((resolve) => element.addEventListener("close", resolve));
}

/**
 * Open a menu below a button. A string is a heading, and "" is a rule.
 * @param {Event} event The button's click.
 * @param {(Command | string | false)[]} items
 */
export function showMenu(event, items) {
  const opener = /** @type {HTMLElement} */ (event.currentTarget);
  const rows = items.map((item) => {
    if (item === "") return make("hr");
    if (typeof item === "string")
      return make("div", { class: "group", role: "presentation" }, item);
    if (!item) return null;
    const pick = () => {
      menu.hidePopover();
      opener.focus();
      item.run();
    };
    const about = item.about && make("small", {}, item.about);
    const keys = item.keys && make("kbd", {}, keysName(item.keys));
    return button(
      { role: "menuitem", tabindex: -1 },
      pick,
      make("span", {}, item.title, about),
      keys,
    );
  });
  const name = opener.getAttribute("aria-label") ?? opener.textContent ?? "";
  const menu = make(
    "div",
    { class: "menu", role: "menu", popover: "auto", "aria-label": name },
    rows,
  );
  const buttons = [...menu.querySelectorAll("button")];
  menu.addEventListener("keydown", (key) => {
    const at = buttons.findIndex((each) => each.matches(":focus"));
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[key.key];
    if (to !== undefined) buttons.at(to % buttons.length)?.focus();
    else if (key.key === "Escape" || key.key === "Tab") {
      menu.hidePopover();
      opener.focus();
    } else return;
    key.preventDefault();
  });
  menu.addEventListener("toggle", () => menu.matches(":popover-open") || menu.remove());
  opener.after(menu);
  menu.showPopover();
  const { left, bottom } = opener.getBoundingClientRect();
  const top = Math.max(Math.min(bottom + 4, innerHeight - menu.offsetHeight - 8), 8);
  menu.style.inset = `${top}px auto auto ${Math.min(left, innerWidth - menu.offsetWidth - 8)}px`;
  buttons[0]?.focus();
}

/**
 * "Mod-Shift-F" as it is printed on this machine's keys.
 * @param {string} keys
 */
export function keysName(keys) {
  const isApple = /Mac|iP/.test(navigator.platform);
  const named = keys.replace("Mod", isApple ? "⌘" : "Ctrl").replace("Alt", isApple ? "⌥" : "Alt");
  return named.replaceAll("-", isApple ? " " : "+");
}
