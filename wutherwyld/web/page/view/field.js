// A box to type in, with its button. It is no `<form>`, which a sandboxed frame would not submit.

import { ChoiceError } from "../../engine/errors.js";
import { button, make } from "./dom.js";

/**
 * @param {Record<string, string | number | boolean>} attributes The box's. They must name it.
 * @param {string} action The button's label.
 * @param {(typed: string) => void} submit A ChoiceError that it throws is shown under the box.
 */
export function field(attributes, action, submit) {
  const box = make("textarea", { rows: 1, enterkeyhint: "done", dir: "auto", ...attributes });
  const problem = make("p", { class: "problem", role: "alert" });
  const send = () => {
    try {
      problem.textContent = "";
      submit(box.value);
    } catch (error) {
      if (!(error instanceof ChoiceError)) throw error;
      problem.textContent = error.message;
      box.focus();
    }
  };
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) send();
  });
  const element = make("div", { class: "field" }, box, button({ class: "solid" }, send, action));
  element.append(problem);
  return { element, box };
}
