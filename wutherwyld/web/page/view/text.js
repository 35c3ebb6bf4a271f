// A story's words as nodes, with their emphasis and a printer's quotation marks.

import { spansOf } from "../../engine/emphasis.js";
import { make } from "./dom.js";

/** @import { Span } from "../../engine/emphasis.js" */

const BEFORE_OPENING = /[\s([{—–"'“‘-]/;
// An apostrophe that stands for missing letters, as in 'tis or '90s.
const ELISION = /^(?:tis|twas|twere|em|til|\d\ds?)\b/i;

/** @param {string} marked */
export function words(marked) {
  return wordsOfSpans(spansOf(marked));
}

/** @param {Span[]} spans */
export function wordsOfSpans(spans) {
  return styled(spans, withPrintersQuotes(spans));
}

/**
 * For text whose every character must keep its shape and its width.
 * @param {string} marked
 */
export function verbatim(marked) {
  const spans = spansOf(marked);
  const nodes = spans.map((span) => [span.text]);
  return styled(spans, nodes);
}

/**
 * @param {Span[]} spans
 * @param {(Node | string)[][]} nodes For each span.
 */
function styled(spans, nodes) {
  return spans.flatMap(({ emphasis, strong }, index) => {
    const inner = emphasis ? [make("em", {}, nodes[index])] : nodes[index];
    return strong ? [make("strong", {}, inner)] : inner;
  });
}

/**
 * The stylesheet draws the curled mark. The straight one stays, so that what a player copies,
 * searches for or hears is what the author wrote.
 * @param {Span[]} spans
 */
function withPrintersQuotes(spans) {
  const whole = spans.map((span) => span.text).join("");
  let at = 0;
  return spans.map((span) =>
    span.text.split(/(["'])/).map((piece) => {
      const [before, after] = [whole[at - 1] ?? " ", whole.slice(at + 1, at + 7)];
      at += piece.length;
      if (piece !== '"' && piece !== "'") return piece;
      const isElision = piece === "'" && ELISION.test(after);
      const opens = BEFORE_OPENING.test(before) && /^[^\s,;:!?)]/.test(after) && !isElision;
      const sort = `${piece === '"' ? "double" : "single"} ${opens ? "opening" : "closing"}`;
      return make("span", { class: `quote ${sort}` }, make("span", {}, piece));
    }),
  );
}
