// The box to type in, with its button. It is no `<form>`, which a sandboxed frame would not submit.

import { TooLong } from "../../engine/answers.js";
import { ChoiceError } from "../../engine/errors.js";
import { ANSWER } from "../../engine/limits.js";
import { tr } from "../translation.js";
import { button, hasKeyboard, make } from "./dom.js";

/**
 * Where the words in a box are kept until they are sent. Only such a box takes paragraphs.
 * @typedef {{ text: string, keep: (text: string) => void }} Draft
 */

// Safari ends a composition before the Enter that confirms it, and marks that Enter only so.
const COMPOSING = 229;

/**
 * @param {Record<string, string | number | boolean>} attributes The box's. They must name it.
 * @param {string} action The button's label.
 * @param {(typed: string) => void} submit A ChoiceError that it throws is shown at the box.
 * @param {Draft} [draft]
 */
export function field(attributes, action, submit, draft) {
  // A phone has no Shift+Enter, so there Enter begins a paragraph and only the button sends.
  const enterSends = !draft || hasKeyboard();
  const enterkeyhint = enterSends ? "done" : "enter";
  const box = make("textarea", { rows: 1, enterkeyhint, dir: "auto", ...attributes });
  // The stylesheet sizes the box by an unseen copy of its text.
  const frame = make("div", { class: draft ? "box paragraphs" : "box" }, box);
  const problem = make("p", { class: "problem", role: "alert" });
  const setText = (/** @type {string} */ text) => {
    box.value = text;
    frame.dataset.text = text || box.placeholder;
  };
  const send = () => {
    try {
      problem.textContent = "";
      submit(box.value);
      draft?.keep("");
      setText("");
    } catch (error) {
      if (!(error instanceof ChoiceError)) throw error;
      problem.textContent = error instanceof TooLong ? tooLong(error) : error.message;
      if (hasKeyboard()) box.focus({ preventScroll: true });
    }
  };
  box.addEventListener("input", () => {
    frame.dataset.text = box.value || box.placeholder;
    draft?.keep(box.value);
  });
  box.addEventListener("keydown", (event) => {
    const isComposing = event.isComposing || event.keyCode === COMPOSING;
    if (event.key !== "Enter" || isComposing || !enterSends || (draft && event.shiftKey)) return;
    event.preventDefault();
    if (!event.repeat) send();
  });
  setText(draft?.text ?? "");
  const element = make("div", { class: "field" }, problem, frame);
  element.append(button({ class: "solid" }, send, action));
  return { element, box, problem, setText };
}

/** @param {TooLong} error */
function tooLong({ length }) {
  return tr("That is {length:,} characters long. The most is {most:,}.", { length, most: ANSWER });
}
