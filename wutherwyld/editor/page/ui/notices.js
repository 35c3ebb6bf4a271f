// Passing messages, at the foot of the page.

import { fill, make } from "../../../web/page/view/dom.js";
import { iconButton, withCode } from "./parts.js";

const SHOWN_MS = 7000;

// A popover, so that it shows above a dialog.
const notice = make("div", { class: "notice", popover: "manual" });
const spoken = make("div", { class: "spoken", role: "status" });
let timer = 0;

/** @type {(text: string, sort?: string) => void} */
export function say(text, sort = "") {
  const hide = () => notice.hidePopover();
  if (!notice.isConnected) document.body.append(notice, spoken);
  notice.dataset.sort = sort;
  spoken.textContent = text;
  fill(notice, make("p", {}, withCode(text)), iconButton("close", "Dismiss", hide));
  hide();
  notice.showPopover();
  clearTimeout(timer);
  timer = window.setTimeout(hide, SHOWN_MS + 40 * text.length);
}

/** @param {unknown} error */
export function complain(error) {
  say(error instanceof Error ? error.message : String(error), "error");
}
