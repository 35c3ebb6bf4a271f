// The story's `status` panel, with what has just changed marked.
//
// Two spaces or more part one item from the next. Lines that line up, as a small map does, keep
// their spacing, and if they are too wide may wrap where a wide gap runs through them all.
// A line of bars down the middle parts two things, each of which is set in its own way.

import { unmarked } from "../../engine/emphasis.js";
import { tr } from "../translation.js";
import { make } from "./dom.js";
import { linesUp } from "./lines.js";
import { withSigns } from "./text.js";

/** @import { Passage } from "../journeys/passages.js" */

const GAP = /( {2,})/;
const FIGURE = /([-+]?\b\d+(?:\/\d+)?)/g;
// A figure, with the word that it is the figure of.
const LABELLED = /((?:[^\s\d]+ )?[-+]?\b\d+(?:\/\d+)?)/;
const DIVIDER = /(?<= )[|│](?= |$)/g;
const FRAME = /^ *[|│]/;
const EDGE = /^ |[|│]/;
const GUTTER = / {3,}/g;
// In columns. What is no wider than this fits a phone, and may be a map, so it is kept whole.
const WIDEST_STRIP = 40;

/**
 * @param {Passage[]} passages
 * @param {Passage[] | null} before
 * @returns {HTMLElement[]}
 */
export function statusBlocks(passages, before) {
  const lines = linesOf(passages);
  const old = before ? linesOf(before) : lines;
  const cuts = dividersIn(lines);
  const parts = [-1, ...cuts].map((cut, index) => {
    const part = (/** @type {string} */ line) =>
      line.slice(cut < 0 ? 0 : cut + 2, cuts[index]).trimEnd();
    const [now, then] = [lines.map(part), old.map(part)];
    if (isDrawn(now)) return columns(now, then);
    return cuts.length ? make("div", { class: "part" }, items(now, then)) : items(now, then);
  });
  return parts.flat();
}

/**
 * Where a line of bars runs down between two things. Those of a frame are not counted.
 * @param {string[]} lines
 */
function dividersIn(lines) {
  if (lines.length < 2 || lines.some((line) => FRAME.test(line))) return [];
  const [first, ...rest] = lines.map((line) => [...line.matchAll(DIVIDER)].map((bar) => bar.index));
  return first.filter((at) => rest.every((bars) => bars.includes(at)));
}

/** @param {string[]} lines */
function isDrawn(lines) {
  const hasEdges = lines.length > 1 && lines.some((line) => EDGE.test(line));
  return hasEdges || linesUp(lines, /\S {3,}/g);
}

/** @param {Passage[]} passages */
function linesOf(passages) {
  return passages.filter(({ file }) => !file).map(({ text }) => unmarked(text).trimEnd());
}

/**
 * @param {string[]} lines
 * @param {string[]} oldLines
 */
function items(lines, oldLines) {
  const split = (/** @type {string} */ line) => line.split(GAP).filter((item) => item.trim());
  const old = oldLines.flatMap(split);
  return lines.flatMap(split).map((item) => {
    const changes = changesIn(item, old);
    const nodes = item.split(LABELLED).map((piece, index) => {
      if (index % 2 === 0) return piece;
      const [label, figure] = piece.split(FIGURE);
      const by = changes[(index - 1) / 2] ?? false;
      return make("span", {}, label, make("b", { "data-by": by }, withSigns(figure)));
    });
    return make("div", { class: "item" }, old.includes(item) ? nodes : make("mark", {}, nodes));
  });
}

/**
 * For each figure in an item, such as "↑1", if the item is an old one with other figures.
 * That of the 4 in "4 of 7" goes after the 7.
 * @param {string} item
 * @param {string[]} old
 */
function changesIn(item, old) {
  const alike = old.filter((each) => each.replace(FIGURE, "0") === item.replace(FIGURE, "0"));
  if (alike.length !== 1) return [];
  const [now, then] = [item, alike[0]].map((text) =>
    (text.match(FIGURE) ?? []).map((figure) => BigInt(figure.split("/")[0])),
  );
  const changes = now.map((number, index) => {
    const by = number - then[index];
    return by !== 0n && (by > 0n ? `↑${by}` : `↓${-by}`);
  });
  const [pieces, of] = [item.split(FIGURE), tr("{count} of {total}", { count: "", total: "" })];
  return changes.map(
    (by, n) => pieces[2 * n + 2] !== of && (pieces[2 * n] === of ? (changes[n - 1] ?? by) : by),
  );
}

/**
 * @param {string[]} lines
 * @param {string[]} old
 */
function columns(lines, old) {
  const rows = lines.map((line) => [...line]);
  const width = Math.max(...rows.map((row) => row.length));
  const isBlank = (/** @type {number} */ at) => rows.every((row) => (row[at] ?? " ") === " ");
  const profile = Array.from({ length: width }, (_, at) => (isBlank(at) ? " " : "x")).join("");
  return stripsIn(profile, 0, width).map(([start, end]) => {
    const cut = (/** @type {string} */ line) => [...line].slice(start, end).join("");
    const marked = lines.flatMap((line, row) => {
      const had = cut(old[row] ?? "")
        .split(GAP)
        .map((piece) => piece.trim());
      const isNew = (/** @type {string} */ piece) => piece.trim() && !had.includes(piece.trim());
      const pieces = cut(line).trimEnd().split(GAP);
      return [row > 0 && "\n", ...pieces.map((p) => (isNew(p) ? make("mark", {}, p) : p))];
    });
    return make("pre", { dir: "ltr", style: `--columns: ${end - start}` }, marked);
  });
}

/**
 * Where each strip starts and ends. What is too wide is parted at the gutter nearest its middle.
 * @type {(profile: string, start: number, end: number) => [number, number][]}
 */
function stripsIn(profile, start, end) {
  const first = Math.max(profile.indexOf("x", start), start);
  const part = profile.slice(first, end);
  const offCentre = (/** @type {RegExpExecArray} */ { 0: gap, index }) =>
    Math.abs(2 * index + gap.length - part.length);
  const [gutter] = [...part.matchAll(GUTTER)].sort((a, b) => offCentre(a) - offCentre(b));
  if (!gutter || part.length <= WIDEST_STRIP) return [[first, end]];
  const at = first + gutter.index;
  return [...stripsIn(profile, first, at), ...stripsIn(profile, at, end)];
}
