// A dialog that lies over the game: from the foot of a phone's screen, or in the middle of a desk's.

import { tr } from "../translation.js";
import { button, make } from "../view/dom.js";

/** @import { Child } from "../view/dom.js" */

/**
 * Show a sheet. The browser gives the focus back when it closes.
 * @param {string} title
 * @param {Child[]} contents
 * @param {Child} [tabs]
 */
export function openSheet(title, contents, tabs) {
  const heading = make("h2", { id: "sheet-title" }, title);
  const named = { "aria-labelledby": heading.id };
  const body = make("div", { class: "body", role: "group", tabindex: 0, ...named }, contents);
  const close = button({ class: "plain close" }, () => dialog.close(), tr("Close"));
  const dialog = make("dialog", named, heading, body, make("div", { class: "foot" }, tabs, close));
  dialog.addEventListener("close", () => dialog.remove());
  // Its children cover it, so a press on the dialog itself is on the backdrop.
  dialog.addEventListener("mousedown", (event) => {
    if (event.target !== dialog) return;
    event.preventDefault();
    dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, heading, body };
}
