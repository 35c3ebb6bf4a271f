// Long work, which runs in a second engine so that typing is never held up.

import { button, fill, make } from "../../../web/page/view/dom.js";
import { Stopped } from "../engine.js";
import { withCode } from "../ui/parts.js";

/** @import { Desk } from "../types.js" */

/**
 * Show its progress, with a way to stop it. Gives its result, or null if it has shown why not.
 * @param {Desk} desk
 * @param {HTMLElement} area
 * @param {string} doing
 * @param {string} method
 * @param {object} params
 */
export async function runJob({ jobs }, area, doing, method, params) {
  const bar = make("progress", { "aria-label": doing });
  const stop = button({ class: "link" }, () => jobs.stop(), "Stop");
  fill(area, make("div", { class: "working" }, make("span", { role: "status" }, doing), bar, stop));
  try {
    const result = await jobs.ask(method, () => {
      jobs.onProgress = (share) => {
        bar.value = share;
      };
      return params;
    });
    fill(area);
    return result;
  } catch (error) {
    const sort = error instanceof Stopped ? "aside" : "refusal";
    fill(
      area,
      make("p", { class: sort, role: "status" }, withCode(/** @type {Error} */ (error).message)),
    );
    return null;
  }
}
