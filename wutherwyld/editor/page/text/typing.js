// Small helps as a line is begun, so that a writer can type as they would anywhere. Each is an edit
// of its own, which one Undo takes back.

import { EditorView, isolateHistory } from "../libraries.js";
import { widthOf } from "./indents.js";

/** @import { Line, Text } from "@codemirror/state" */

// Code starts with a small letter.
export const PROSE_START = /^[\p{Lu}\p{Lo}"“‘«„¿¡—…]/u;
const LACKS_SPACE = /^\s+[*>?][\p{L}"“‘[]$/u;
const STARTS_OPTION = /^\s+\*[^*]$/u;
const STARTS_ELSE = /^\s+(else:|elif )$/;
const STARTS_DECLARATION =
  /^\s+((scene|ending|encounter|thread|foe|item|procedure) \w+( "|:)|test ")$/;
// After these, a line is a value: one of a list, or a branch of a match.
const BEFORE_VALUE = /^\s*(?![>!|?*#])(.*[,[(]\s*$|match\b|".*":)/;

export const typing = EditorView.inputHandler.of((view, from, to, _text, insert) => {
  const typed = insert();
  const line = typed.newDoc.lineAt(typed.newSelection.main.head);
  const isAtEnd = from === to && typed.newSelection.main.head === line.to;
  if (!isAtEnd || view.composing) return false;
  const [lead, indent] = [leadFor(line, linesAbove(typed.newDoc, line)), line.text.search(/\S/)];
  const changes = [];
  if (lead !== null && lead !== line.text.slice(0, indent)) {
    changes.push({ from: line.from, to: line.from + indent, insert: lead });
  }
  if (LACKS_SPACE.test(line.text)) changes.push({ from: line.from + indent + 1, insert: " " });
  if (!changes.length) return false;
  view.dispatch(typed);
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
  return true;
});

/**
 * What should stand before a line's words, if that is known.
 * @param {Line} line
 * @param {string[]} above The nearest first, back to the margin.
 */
function leadFor({ text }, above) {
  const width = widthOf(text);
  const around = enclosing(above, width);
  const spaces = (/** @type {string} */ line) => " ".repeat(widthOf(line));
  const previous = above.find((line) => line.trim()) ?? "";
  if (STARTS_DECLARATION.test(text)) return "";
  if (width && [...text.trimStart()].length === 1 && PROSE_START.test(text.trimStart())) {
    const parent = around.find((line) => widthOf(line) < width) ?? "";
    if ([previous, parent].some((line) => BEFORE_VALUE.test(line))) return null;
    // Lines of prose join, and Enter is meant to begin a paragraph.
    const follows = /^\s*> +\S/.test(above[0]) && widthOf(above[0]) === width;
    return `${follows ? `${spaces(text)}>\n` : ""}${spaces(text)}> `;
  }
  // An option that follows another's lines stands beside it. Tab puts it inside.
  const wanted = STARTS_OPTION.test(text) ? /^\s*\* / : STARTS_ELSE.test(text) && /^\s*(el)?if /;
  const isAsEnterLeftIt = width >= widthOf(previous) && !/^\s*\? /.test(previous);
  const beside = wanted && isAsEnterLeftIt && around.find((line) => wanted.test(line));
  return beside && !/:\s*$/.test(previous) ? spaces(beside) : null;
}

/** @type {(doc: Text, line: Line) => string[]} */
function linesAbove(doc, { number }) {
  const lines = [""];
  for (let n = number - 1; n > 0 && !/^[^\s#]/.test(lines.at(-1) ?? ""); n--) {
    lines.push(doc.line(n).text);
  }
  return lines.length > 1 ? lines.slice(1) : lines;
}

/**
 * The nearest line that is no further in than some width, and each that it is inside.
 * @type {(above: string[], width: number) => string[]}
 */
function enclosing(above, width) {
  /** @type {string[]} */
  const found = [];
  for (const line of above.filter((each) => each.trim())) {
    if (widthOf(line) < (found.length ? widthOf(found[found.length - 1]) : width + 1))
      found.push(line);
  }
  return found;
}
