// Picks options from the keyboard: by number, and with Enter at a routine question.

/** @import { Context } from "./context.js" */

/** @param {Context} context */
export function listenForKeys({ settings }) {
  // The digits so far of a number that might go on, as 1 may be the start of 12.
  let digits = "";
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isHeld = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (isHeld || !(target instanceof Element) || target.closest("textarea")) return;
    if (document.querySelector("dialog[open]") || key === "Shift") return;
    const typed = /^\d$/.test(key) && settings.numberKeys ? digits + key : "";
    digits = "";
    if (typed && option(typed) && option(`${typed}0`)) {
      digits = typed;
      option(typed)?.focus();
    } else if (typed && option(typed)) {
      // Or the digit would be typed into a box that the next question shows.
      event.preventDefault();
      option(typed)?.click();
    } else if (key === "Enter" && !target.closest("button")) {
      event.preventDefault();
      if (option("1")?.classList.contains("routine")) option("1")?.click();
    }
  });
}

/**
 * @param {string} number
 * @returns {HTMLElement | null}
 */
function option(number) {
  return document.querySelector(`.option[data-key="${number}"]`);
}
