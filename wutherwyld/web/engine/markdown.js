// Text with emphasis, as Markdown that any CommonMark reader shows as it was. See `markdown.py`.

import { pattern } from "./patterns.js";

/** @import { Span } from "./emphasis.js" */
/** @typedef {{ text: string, stars: number }} Piece */

// What Markdown would act on anywhere in a line, and what it would at the start of one.
const MARKUP = /[\\`*_[\]<>&|~#$]/g;
const OPENING = /^([-+=])|^(\d+)([.)])/;
// By the number of stars that they stand for.
const OPEN_TAGS = ["", "<em>", "<strong>", "<em><strong>"];
const CLOSE_TAGS = ["", "</em>", "</strong>", "</strong></em>"];
const EDGE = { text: " ", stars: 0 };
const IN_A_WORD = "[\\p{L}\\p{M}\\p{N}]";
const BETWEEN_WORDS = "[\\p{Zs}\\p{P}]";

/**
 * A paragraph, in which nothing but the emphasis is markup.
 * @param {Span[]} spans
 */
export function markdown(spans) {
  const written = piecesOf(spans).map(({ text, stars }, at, pieces) => {
    const [before, after] = [pieces[at - 1] ?? EDGE, pieces[at + 1] ?? EDGE];
    const fits =
      takesStars(last(before.text), first(text)) && takesStars(first(after.text), last(text));
    return fits && !before.stars && !after.stars
      ? "*".repeat(stars) + text + "*".repeat(stars)
      : OPEN_TAGS[stars] + text + CLOSE_TAGS[stars];
  });
  return written.join("").trim().replace(OPENING, "$2\\$1$3");
}

/**
 * Each run of one style, escaped. Spaces at its ends are pieces with no stars.
 * @param {Span[]} spans
 */
function piecesOf(spans) {
  /** @type {Piece[]} */
  const runs = [];
  for (const span of spans.filter((each) => each.text)) {
    const stars = Number(span.emphasis) + 2 * Number(span.strong);
    if (runs.at(-1)?.stars !== stars) runs.push({ text: "", stars });
    runs[runs.length - 1].text += span.text.replace(MARKUP, "\\$&");
  }
  const pieces = runs.flatMap(({ text, stars }) => {
    const words = text.trim();
    const start = text.indexOf(words);
    return [
      { text: text.slice(0, start), stars: 0 },
      { text: words, stars },
      { text: text.slice(start + words.length), stars: 0 },
    ];
  });
  return pieces.filter((piece) => piece.text);
}

/**
 * CommonMark's rule for stars between two characters, as all of its versions have it.
 * @param {string} outside
 * @param {string} inside
 */
function takesStars(outside, inside) {
  return pattern(IN_A_WORD).test(inside) || pattern(BETWEEN_WORDS).test(outside);
}

/** @param {string} text */
function first(text) {
  return [...text][0];
}

/** @param {string} text */
function last(text) {
  return [...text].at(-1) ?? "";
}
