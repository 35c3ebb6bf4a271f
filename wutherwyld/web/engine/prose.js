// Joins and shapes the words that are shown: spacing, `>>`, `capital` and `an`.

import { lengthOf, unmarked } from "./emphasis.js";
import { StoryEvent } from "./events.js";
import { chargeText } from "./operations.js";
import { gapBeforeMore, startsWithClosing } from "./spacing.js";
import { text } from "./wording.js";

/** @import { Written } from "./bodies.js" */
/** @import { State } from "./state.js" */

const OPENING = /^([\ufdd0-\ufdd3"'“‘«¿¡([ ]*)(.?)(.*)$/su;

/**
 * Like `text`, but an insertion leaves no gap if it is empty, and doubles no space.
 * @param {State} m
 * @param {string[]} pieces
 */
export function prose(m, pieces) {
  let joined = text(m, pieces);
  if (!pieces.includes("") && !joined.includes("  ")) return joined;
  let afterEmpty = false;
  joined = "";
  for (let piece of pieces) {
    if (joined.endsWith(" ") || (afterEmpty && !joined)) piece = piece.replace(/^ +/, "");
    if (afterEmpty && startsWithClosing(piece)) joined = withoutLastSpaces(joined);
    joined += piece;
    afterEmpty = !piece;
  }
  return afterEmpty ? withoutLastSpaces(joined) : joined;
}

/** @param {string} words */
function withoutLastSpaces(words) {
  let end = words.length;
  while (words[end - 1] === " ") end -= 1;
  return words.slice(0, end);
}

/**
 * Add to the last paragraph, if prose is what was last shown.
 * @param {State} m
 * @param {string} words
 * @param {Written} written
 */
export function more(m, words, written) {
  const last = m.events.at(-1);
  if (!words || last?.kind !== "prose") return m.tell("prose", words, written);
  const longer = text(m, [last.marked, gapBeforeMore(last.marked, words), words]);
  m.events[m.events.length - 1] = new StoryEvent("prose", longer, [...last.written, ...written]);
  m.room -= lengthOf(words) + 1;
}

/**
 * @param {State} m
 * @param {number} number
 * @param {string} description
 */
export function showMedia(m, number, description) {
  m.useRoom(lengthOf(description) + 1);
  m.events.push(mediaEvent(m.story.media[number], description));
}

/**
 * @param {{ kind: string, name: string }} media
 * @param {string} description
 */
export function mediaEvent({ kind, name }, description) {
  return Object.assign(new StoryEvent(kind, description), { file: name });
}

/**
 * @param {State} m
 * @param {string} words
 */
export function capital(m, words) {
  const [, opening, first, rest] = OPENING.exec(chargeText(m, words)) ?? [];
  return text(m, [opening, first.toUpperCase(), rest]);
}

/**
 * @param {State} m
 * @param {string} words
 */
export function withArticle(m, words) {
  const [, , first, rest] = OPENING.exec(words) ?? [];
  const start = unmarked(first + rest.slice(0, 19));
  const takesAn = new RegExp(`^(?:${m.story.words.takes_an})`);
  const article = takesAn.test(start.normalize("NFD").toLowerCase()) ? "an" : "a";
  return words && text(m, [m.story.words[article], words]);
}
