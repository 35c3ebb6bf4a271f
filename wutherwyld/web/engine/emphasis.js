// Emphasis inside a text value, and the spans that it is shown as. `emphasis.py` explains it.

/** @typedef {{ text: string, emphasis: boolean, strong: boolean }} Span */

export const MARKS = "\ufdd0\ufdd1\ufdd2\ufdd3";
const [EM_ON, EM_OFF, STRONG_ON, STRONG_OFF] = MARKS;
const MARK = /([\ufdd0-\ufdd3])/g;
const OPENING = /[\ufdd0\ufdd2]/;
const PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

/** @param {string} text */
export function unmarked(text) {
  return OPENING.test(text) ? text.replace(MARK, "") : text;
}

/** @param {string} text */
export function spansOf(text) {
  /** @type {Span[]} */
  const spans = [];
  let emphasis = 0;
  let strong = 0;
  for (const piece of text.split(MARK)) {
    emphasis += Number(piece === EM_ON) - Number(piece === EM_OFF);
    strong += Number(piece === STRONG_ON) - Number(piece === STRONG_OFF);
    if (!MARKS.includes(piece)) {
      spans.push({ text: piece, emphasis: emphasis > 0, strong: strong > 0 });
    }
  }
  return spans;
}

/**
 * A text is several only if it holds a player's answer, in which a newline parts them.
 * @param {Span[]} spans
 */
export function paragraphs(spans) {
  /** @type {Span[][]} */
  const found = [[]];
  for (const span of spans) {
    const [first, ...rest] = span.text.split("\n").map((text) => ({ ...span, text }));
    found[found.length - 1].push(first);
    found.push(...rest.map((each) => [each]));
  }
  return found;
}

/**
 * A text's length as Wyld counts it: in code points.
 * @param {string} text
 */
export function lengthOf(text) {
  return text.length - (text.match(PAIR)?.length ?? 0);
}
