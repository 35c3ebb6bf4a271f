// The keyboard: an option by its number, Enter at a routine question, and undo and redo.

/** @import { Context } from "./context.js" */

/** @param {Context} context */
export function listenForKeys({ play, settings }) {
  // The digits so far of a number that might go on, as 1 may be the start of 12.
  let digits = "";
  document.addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    if (!(target instanceof Element) || target.closest("textarea")) return;
    if (document.querySelector("dialog[open]") || key === "Shift" || event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : event.code.replace("Key", "");
      if (letter !== "Z") return;
      event.preventDefault();
      if (shiftKey) play.redo();
      else play.undo();
      return;
    }
    if (event.repeat) return;
    const digit = settings.numberKeys && digitOf(event);
    const typed = digit ? digits + digit : "";
    digits = "";
    if (typed && option(typed) && option(`${typed}0`)) {
      digits = typed;
      option(typed)?.focus();
    } else if (typed && option(typed)) {
      // Or the digit would be typed into a box that the next question shows.
      event.preventDefault();
      option(typed)?.click();
    } else if (key === "Enter" && !target.closest("button, a")) {
      event.preventDefault();
      if (option("1")?.classList.contains("routine")) option("1")?.click();
    }
  });
}

/**
 * The digit that is typed, or else the one that is printed on the key, as on a French keyboard.
 * @param {KeyboardEvent} event
 */
function digitOf({ key, code, shiftKey }) {
  if (/^\d$/.test(key)) return key;
  return !shiftKey && /^Digit(\d)$/.exec(code)?.[1];
}

/**
 * @param {string} number
 * @returns {HTMLElement | null}
 */
function option(number) {
  return document.querySelector(`.option[data-key="${number}"]`);
}
