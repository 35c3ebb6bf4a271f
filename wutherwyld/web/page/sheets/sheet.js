// A dialog that lies over the game: from the foot of a phone's screen, or in the middle of a desk's.

import { tr } from "../translation.js";
import { button, make } from "../view/dom.js";
import { remarksPlace } from "../view/remarks.js";

/** @import { Child } from "../view/dom.js" */

/**
 * Show a sheet in place of any other. The browser gives the focus back when it closes.
 * @param {string} title
 * @param {Child[]} contents
 * @param {Child} [tabs]
 */
export function openSheet(title, contents, tabs) {
  closeSheet();
  const heading = make("h2", { id: "sheet-title" }, title);
  const named = { "aria-labelledby": heading.id };
  const body = make("div", { class: "body", role: "group", tabindex: 0, ...named }, contents);
  const close = button({ class: "plain close" }, closeSheet, tr("Close"));
  const foot = make("div", { class: "foot" }, tabs, close);
  const dialog = make("dialog", named, heading, body, remarksPlace(), foot);
  dialog.addEventListener("close", () => dialog.remove());
  // Its children cover it, so a press on the dialog itself is on the backdrop. A drag that only
  // ends there, in selecting some text, is a click on it too.
  let isOnBackdrop = false;
  dialog.addEventListener("pointerdown", (event) => {
    isOnBackdrop = event.target === dialog;
  });
  dialog.addEventListener(
    "click",
    (event) => isOnBackdrop && event.target === dialog && closeSheet(),
  );
  document.body.append(dialog);
  dialog.showModal();
  catchBack();
  return { dialog, heading, body };
}

export function closeSheet() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}

/**
 * Make Back close the sheet, by adding an entry to the history. To take the entry away again would
 * race with the next sheet. So it stays for that one, and with none open Back goes on past it.
 */
function catchBack() {
  if (history.state !== "sheet") history.pushState("sheet", "");
  window.onpopstate = () => {
    if (history.state === "sheet") return;
    if (document.querySelector("dialog")) closeSheet();
    else history.back();
  };
}
