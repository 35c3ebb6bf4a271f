// The story's `status` panel, with what has just changed marked.
//
// Two spaces or more part one item from the next. Lines that line up, as a small map does, keep
// their spacing, and may wrap only where a wide gap runs through them all.

import { unmarked } from "../../engine/emphasis.js";
import { panel, panelIfSound } from "../session/passages.js";
import { orFault } from "./blocks.js";
import { make } from "./dom.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Passage } from "../session/passages.js" */

const GAP = /( {2,})/;
const NUMBER = /-?\d+/g;
const GUTTER = 3;

/**
 * @param {Game} game
 * @param {Game | null} before
 */
export function statusBlocks(game, before) {
  return orFault(() => {
    const lines = linesOf(panel(game, "status"));
    const old = before ? linesOf(panelIfSound(before, "status")) : lines;
    const isDrawn = lines.length > 1 && lines.some((line) => /^ | {3,}\S|[|│]/.test(line));
    return isDrawn ? columns(lines, old) : items(lines, old);
  });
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
    const pieces = item.split(/([-+]?\d[\d/]*)/);
    const nodes = pieces.map((piece, index) => (index % 2 ? make("b", {}, piece) : piece));
    if (old.includes(item)) return make("div", { class: "item" }, nodes);
    return make("div", { class: "item" }, make("mark", { "data-by": changeIn(item, old) }, nodes));
  });
}

/**
 * Such as "+1", if an item is an old one with one number changed.
 * @param {string} item
 * @param {string[]} old
 */
function changeIn(item, old) {
  const alike = old.filter((each) => each.replace(NUMBER, "0") === item.replace(NUMBER, "0"));
  if (alike.length !== 1) return false;
  const [now, then] = [item, alike[0]].map((text) => (text.match(NUMBER) ?? []).map(BigInt));
  const [by, ...more] = now.map((number, index) => number - then[index]).filter(Boolean);
  if (!by || more.length) return false;
  return by > 0n ? `+${by}` : `−${-by}`;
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
  const strips = profile.matchAll(new RegExp(`x+(?: {1,${GUTTER - 1}}x+)*`, "g"));
  return [...strips].map(({ 0: strip, index }) => {
    const cut = (/** @type {string} */ line) =>
      [...line].slice(index, index + strip.length).join("");
    const marked = lines.flatMap((line, row) => {
      const had = cut(old[row] ?? "")
        .split(GAP)
        .map((piece) => piece.trim());
      const isNew = (/** @type {string} */ piece) => piece.trim() && !had.includes(piece.trim());
      const pieces = cut(line).trimEnd().split(GAP);
      return [row > 0 && "\n", ...pieces.map((p) => (isNew(p) ? make("mark", {}, p) : p))];
    });
    return make("pre", { dir: "ltr" }, marked);
  });
}
