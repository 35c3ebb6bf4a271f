// Small parts that the editor and its preview both use.

import { button, make } from "../../../web/page/view/dom.js";
import { icon } from "./icons.js";

/** @import { Icon } from "./icons.js" */
/** @import { Place } from "../types.js" */

/** @type {(name: Icon, label: string, onClick: (event: MouseEvent) => unknown) => HTMLButtonElement} */
export function iconButton(name, label, onClick) {
  return button({ class: "tool square", "aria-label": label, title: label }, onClick, icon(name));
}

/** @type {(name: Icon, label: string, onClick: (event: MouseEvent) => unknown, sort?: string) => HTMLButtonElement} */
export function toolButton(name, label, onClick, sort = "tool") {
  return button({ class: sort }, onClick, icon(name), make("span", { class: "name" }, label));
}

/**
 * A message, with what is in backticks set as code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split(/`([^`\n]+)`/).map((piece, n) => (n % 2 ? make("code", {}, piece) : piece));
}

/** @param {Place} place */
export function placeName({ file, from: [line] }) {
  return `${file.replace(/^\//, "")}, line ${line}`;
}

/** @type {(count: number, noun: string) => string} */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} time */
export function when(time) {
  const date = new Date(time);
  const clock = date.toLocaleTimeString(undefined, { timeStyle: "short" });
  const isToday = date.toDateString() === new Date().toDateString();
  return `${isToday ? "today" : date.toLocaleDateString(undefined, { dateStyle: "medium" })}, ${clock}`;
}

/**
 * Draw again, and give the focus back to whatever now has the same `data-focus`.
 * @param {Element} within
 * @param {() => void} draw
 */
export function keepingFocus(within, draw) {
  const active = document.activeElement;
  const key = within.contains(active) ? active?.getAttribute("data-focus") : null;
  draw();
  const now = key && within.querySelector(`[data-focus="${CSS.escape(key)}"]`);
  if (now instanceof HTMLElement) now.focus({ preventScroll: true });
}
