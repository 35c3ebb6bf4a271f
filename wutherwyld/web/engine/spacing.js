// Whether a space belongs where two pieces of prose are joined. `spacing.py` explains the sets.

const LETTER =
  /[\u2e80-\u312f\u3190-\u31ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\u{20000}-\u{3ffff}]/u;
const PUNCTUATION = /[\u3001-\u3003\u3008-\u301f\uff01-\uff0f\uff1a-\uff20\uff5b-\uff65]/u;
const NEUTRAL = "“”‘’…—*\ufdd0\ufdd1\ufdd2\ufdd3";
const CLOSING = /^[\ufdd0-\ufdd3]*([.,;:!?…)\]}”»،؛؟।]|’(?![\p{L}\p{N}_]))/u;

/** @param {string} text */
export function startsWithClosing(text) {
  return CLOSING.test(text);
}

/**
 * @param {string} paragraph
 * @param {string} more
 */
export function gapBeforeMore(paragraph, more) {
  let end = paragraph.length;
  let start = 0;
  while (end > 0 && NEUTRAL.includes(paragraph[end - 1])) end -= 1;
  while (start < more.length && NEUTRAL.includes(more[start])) start += 1;
  const last = [...paragraph.slice(Math.max(end - 2, 0), end)].slice(-1);
  const sides = [...last, ...[...more.slice(start, start + 2)].slice(0, 1)];
  if (startsWithClosing(more) || sides.some((side) => PUNCTUATION.test(side))) return "";
  return sides.length > 0 && sides.every((side) => LETTER.test(side)) ? "" : " ";
}
