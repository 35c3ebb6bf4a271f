// A story's words as nodes, with their emphasis, a printer's quotation marks and signed numbers.

import { spansOf } from "../../engine/emphasis.js";
import { pattern } from "../../engine/patterns.js";
import { make } from "./dom.js";
import { printersMarks } from "./quotes.js";

/** @import { Span } from "../../engine/emphasis.js" */

const QUOTE = /(["'])/;
const SIGNED = "(?<![\\p{L}\\d])([-+−]\\d+)";
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

/** @param {string} marked */
export function words(marked) {
  return wordsOfSpans(spansOf(marked));
}

/** @param {Span[]} spans */
export function wordsOfSpans(spans) {
  return styled(spans, withPrintersQuotes(spans));
}

/**
 * Text in which a number keeps its sign on its left. Among Arabic or Hebrew, -1 would show as 1-.
 * @param {string} text
 */
export function withSigns(text) {
  if (document.dir !== "rtl" && !RIGHT_TO_LEFT.test(text)) return [text];
  return text
    .split(pattern(SIGNED))
    .map((piece, n) => (n % 2 ? make("bdi", { dir: "ltr" }, piece) : piece));
}

/**
 * For text whose every character must keep its shape and its width.
 * @param {string} marked
 */
export function verbatim(marked) {
  const spans = spansOf(marked.replaceAll("\n", " ")); // an answer's paragraphs run on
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
  const marks = QUOTE.test(whole) ? printersMarks(whole, document.documentElement.lang) : null;
  let at = 0;
  return spans.map((span) =>
    span.text.split(QUOTE).flatMap((piece) => {
      const mark = piece && marks?.get(at);
      at += piece.length;
      if (!mark) return withSigns(piece);
      return make("span", { class: "quote", "data-mark": mark }, make("span", {}, piece));
    }),
  );
}
