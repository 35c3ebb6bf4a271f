// Takes the player's own words for an `ask`, which is a menu of one option: the default.

import { lengthOf } from "./emphasis.js";
import { ChoiceError } from "./errors.js";
import { Answer } from "./events.js";
import { ANSWER, withCommas } from "./limits.js";

/** @import { Machine } from "./machine.js" */

const BREAKS = /[\n\v\f\r\x85\u2028\u2029]/;
const CONTROLS = /\p{Cc}/gu;
const NOT_CHARACTERS = /[\ufdd0-\ufdd3\p{Cs}]/gu;
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
// Within the text, joiners and marks of direction shape what is seen.
const SEEN = "[^ \\u00a0\\u3000\\u061c\\u200c-\\u200f\\u202a-\\u202c\\u2066-\\u2069]";
const TRIMMED = new RegExp(`${SEEN}(?:.*${SEEN})?`, "su");

/** It keeps the length, so that the page can say this in the story's language. */
export class TooLong extends ChoiceError {
  /** @param {number} length */
  constructor(length) {
    super(`That is ${withCommas(length)} characters long. The most is ${withCommas(ANSWER)}.`);
    this.length = length;
  }
}

/** @param {Machine} machine */
export function wantsText(machine) {
  return machine.menu?.declared.wants_text ?? false;
}

/**
 * Typed text as a story holds it, with no emphasis, however its accents and line ends came.
 * Each line with anything on it is a paragraph, and one newline stands between them.
 * @param {string} typed
 */
export function asParagraphs(typed) {
  const visible = typed.replace(NOT_CHARACTERS, "\ufffd").replace(INVISIBLE, "");
  const lines = visible.split(BREAKS).map((line) => TRIMMED.exec(line.replace(CONTROLS, " "))?.[0]);
  const text = lines.filter(Boolean).join("\n").normalize("NFC");
  if (lengthOf(text) > ANSWER) throw new TooLong(lengthOf(text));
  return text;
}

/**
 * The same, for a name.
 * @param {string} typed
 */
export function asOneLine(typed) {
  return asParagraphs(typed).replaceAll("\n", " ");
}

/**
 * The option to pick, to give this answer. Throws ChoiceError.
 * @param {Machine} machine
 * @param {string} typed
 */
export function answerOption(machine, typed) {
  if (!wantsText(machine)) throw new ChoiceError("The game is not asking for text.");
  const [fallback] = machine.options;
  const text = asParagraphs(typed);
  return text ? new Answer(fallback.written, fallback.block, text, [text]) : fallback;
}
