// A run of `|` lines: either a drawing or a table, whose columns must line up, or else verse.

import { lengthOf, unmarked } from "../../engine/emphasis.js";
import { tr } from "../translation.js";
import { make } from "./dom.js";
import { verbatim, words } from "./text.js";

/** @param {string[]} marked */
export function linesBlock(marked) {
  const lines = marked.map((line) => unmarked(line).trimEnd());
  const width = lines.reduce((most, line) => Math.max(most, lengthOf(line)), 1);
  if (hasColumns(lines)) {
    const rows = marked.flatMap((line, index) => [index > 0 && "\n", ...verbatim(line)]);
    const name = { role: "group", "aria-label": tr("Map or table") };
    const pre = make("pre", { tabindex: 0, dir: "ltr", ...name }, rows);
    return make("div", { class: "columns", style: `--columns: ${width}` }, pre);
  }
  const indents = lines.map((line) => line.length - line.trimStart().length);
  const least = indents.reduce((low, n, index) => (lines[index] ? Math.min(low, n) : low), width);
  const rows = marked.map((line, index) => {
    const indent = Math.max(indents[index] - least, 0);
    return make("p", { style: `--indent: ${indent}` }, words(line.replace(/^ +/, "")));
  });
  return make("div", { class: "verse", style: `--columns: ${width}` }, rows);
}

/**
 * A gap inside a line, or few letters that make words, shows that the places of things matter.
 * @param {string[]} lines
 */
function hasColumns(lines) {
  const text = lines.join("\n");
  const inWords = (text.match(/[\p{L}\p{M}]{2,}/gu) ?? []).join("").length;
  const isGrid = lines.length > 2 && lines.every((line) => line.length === lines[0].length);
  return isGrid || /\S {2,}\S/.test(text) || inWords < 0.6 * text.replace(/\s/g, "").length;
}
