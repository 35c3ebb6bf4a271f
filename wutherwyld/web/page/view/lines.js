// A run of `|` lines: either a drawing or a table, whose columns must line up, or else verse.

import { lengthOf, unmarked } from "../../engine/emphasis.js";
import { pattern } from "../../engine/patterns.js";
import { tr } from "../translation.js";
import { make } from "./dom.js";
import { verbatim, words } from "./text.js";

// A line of eight words or more, with no indent and no gap.
const SENTENCE = /^\S+( \S+){7,}$/;

/** @param {string[]} marked */
export function lineBlocks(marked) {
  const lines = marked.map((line) => line.trimEnd());
  if (!hasColumns(lines.map(unmarked))) return [verse(lines)];
  // The sentences around a table can wrap, so that a narrow screen scrolls only the table.
  const isSentence = (/** @type {string} */ line) => SENTENCE.test(line) && isMostlyWords(line);
  /** @type {string[][]} */
  const parts = [];
  for (const line of lines) {
    const last = parts.at(-1);
    if (last && isSentence(last[0]) === isSentence(line)) last.push(line);
    else parts.push([line]);
  }
  return parts.map((part) => {
    const isText = isSentence(part[0]) || (parts.length > 1 && !hasColumns(part.map(unmarked)));
    return isText ? verse(part) : columns(part);
  });
}

/** @param {string[]} lines */
function columns(lines) {
  const rows = lines.flatMap((line, index) => [index > 0 && "\n", ...verbatim(line)]);
  const name = { role: "group", "aria-label": tr("Map or table") };
  const pre = make("pre", { tabindex: 0, dir: "ltr", ...name }, rows);
  return make("div", { class: "columns", style: `--columns: ${widthOf(lines)}` }, pre);
}

/** @param {string[]} lines */
function verse(lines) {
  const width = widthOf(lines);
  const indents = lines.map((line) => line.length - line.trimStart().length);
  const least = indents.reduce((low, n, index) => (lines[index] ? Math.min(low, n) : low), width);
  const rows = lines.map((line, index) => {
    const indent = Math.max(indents[index] - least, 0);
    return make("p", { style: `--indent: ${indent}` }, words(line.trimStart()));
  });
  return make("div", { class: "verse", style: `--columns: ${width}` }, rows);
}

/** @param {string[]} lines */
function widthOf(lines) {
  return lines.reduce((most, line) => Math.max(most, lengthOf(unmarked(line))), 1);
}

/**
 * Whether the places of things matter: a wide gap, gaps that line up, or a grid shows that.
 * @param {string[]} lines
 */
function hasColumns(lines) {
  const shapes = new Set(lines.map((line) => line.replace(/\S/gu, "x")));
  const isGrid = lines.length > 2 && shapes.size === 1;
  const text = lines.join("\n");
  return isGrid || /\S {3,}\S/.test(text) || linesUp(lines, /\S {2,}/g) || !isMostlyWords(text);
}

/**
 * Whether two of the lines go on from a gap at the same column.
 * @param {string[]} lines
 * @param {RegExp} gaps
 */
export function linesUp(lines, gaps) {
  const ends = lines.flatMap((line) => [...line.matchAll(gaps)].map((g) => g.index + g[0].length));
  return new Set(ends).size < ends.length;
}

/** @param {string} text */
function isMostlyWords(text) {
  const inWords = (text.match(pattern("[\\p{L}\\p{M}]{2,}|\\d", "g")) ?? []).join("");
  return inWords.length >= 0.7 * text.replace(/\s/g, "").length;
}
