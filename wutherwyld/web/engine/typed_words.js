// Reads what a player typed, whatever the keyboard did to it. `typed_words.py` explains the sets.

import { unmarked } from "./emphasis.js";
import { LARGEST, SMALLEST } from "./limits.js";
import { fit } from "./numbers.js";
import { chargeText } from "./operations.js";
import { pattern } from "./patterns.js";

/** @import { Integer } from "./data.js" */
/** @import { State } from "./state.js" */

const ACCENTS =
  /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]|[\ufe00-\ufe0f]|\u0640/g;
/** @type {Record<string, string>} */
const LETTERS = { Æ: "AE", Đ: "D", Ħ: "H", Ł: "L", Ø: "O", Œ: "OE" };
const QUOTES = /["`«´»ʼ‘-‟′″‹›「-』]/g;
const DASHES = /[-‐-―−－]+/g;
const UNSPACED =
  /[\u0e00-\u0e4f\u0e80-\u0ecf\u1000-\u103f\u1780-\u17df\u3040-\u30ff\u3400-\u9fff\u{20000}-\u{3ffff}]/u;
const NUMBER = "^(?:(-) |[+＋] )?(\\p{Nd}{1,40})$";

/**
 * @param {State} m
 * @param {string} one
 * @param {string} other
 */
export function alike(m, one, other) {
  return folded(chargeText(m, one)) === folded(chargeText(m, other));
}

/**
 * @param {State} m
 * @param {string} text
 * @param {string} words
 */
export function mentions(m, text, words) {
  const [whole, part] = [folded(chargeText(m, text)), folded(chargeText(m, words))];
  return part !== "" && ` ${whole} `.includes(` ${part} `);
}

/**
 * @param {State} m
 * @param {string} text
 * @param {Integer} otherwise
 */
export function number(m, text, otherwise) {
  const [, sign = "", digits] = pattern(NUMBER).exec(wordsOf(unmarked(chargeText(m, text)))) ?? [];
  if (!digits) return otherwise;
  const value = BigInt(sign + [...digits].map(digitOf).join(""));
  return SMALLEST <= value && value <= LARGEST ? fit(value) : otherwise;
}

/**
 * Unicode keeps the digits of every script in runs from 0 to 9.
 * @param {string} digit
 */
export function digitOf(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (pattern("\\p{Nd}").test(String.fromCodePoint(first - 1))) first -= 1;
  return (code - first) % 10;
}

/** @param {string} text */
function folded(text) {
  const plain = unmarked(text).replace(QUOTES, "'").normalize("NFKD");
  const capitals = plain.replace(QUOTES, "'").replace(ACCENTS, "").toLowerCase().toUpperCase();
  return wordsOf(capitals.normalize("NFC"));
}

/**
 * Each word and each sign of a text, with one space between them.
 * @param {string} text
 */
function wordsOf(text) {
  return [...text.replace(DASHES, "-")].map(spaced).join("").replace(/ +/g, " ").trim();
}

/** @param {string} character */
function spaced(character) {
  if (pattern("\\p{Cf}").test(character)) return "";
  if (pattern("[\\p{Cc}\\p{Z}]").test(character)) return " ";
  if (pattern("[\\p{L}\\p{M}\\p{N}]").test(character) && !UNSPACED.test(character)) {
    return LETTERS[character] ?? character;
  }
  return ` ${character} `;
}
