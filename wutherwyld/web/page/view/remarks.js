// The one place for what the page has to tell the player. It lies outside the scrolling text, at
// the foot of the screen or of the open sheet, so it is always in sight.

import { tr } from "../translation.js";
import { button, drawing, fill, make } from "./dom.js";

/** @import { Remark } from "../session/play.js" */

const CROSS = "m6 6 12 12M18 6 6 18";

export function remarksPlace() {
  return make("div", { class: "remarks", role: "status" });
}

/**
 * Show these in place of any others.
 * @param {Remark[]} remarks
 * @param {() => void} exportSave
 */
export function showRemarks(remarks, exportSave) {
  const place = [...document.querySelectorAll(".remarks")].at(-1);
  if (!place) return;
  const dismiss = () => {
    const body = place.parentElement?.querySelector(".body, .question");
    if (body instanceof HTMLElement) body.focus({ preventScroll: true });
    fill(place);
  };
  const contents = remarks.length > 0 && [
    make(
      "div",
      {},
      remarks.map(({ text }) => make("p", { dir: "auto" }, text)),
      remarks.some(({ offersFile }) => offersFile) &&
        button({ class: "plain" }, exportSave, tr("Export a save")),
    ),
    button({ class: "dismiss", "aria-label": tr("Dismiss") }, dismiss, drawing(CROSS)),
  ];
  fill(place, contents);
}
