// Indents for the author: after Enter, and in what the Insert menu adds.

import { indentService, indentUnit, isolateHistory, snippet } from "../libraries.js";

/** @import { Text, Transaction } from "@codemirror/state" */
/** @import { EditorView } from "@codemirror/view" */

const UNIT = 4;
const FIELD = /\$\{/;
const OPTION = /^\s*\* /;
// An option, or code that ends in a colon.
const OPENS_BLOCK = /^\s*(\* |[^\s>!|?#][^#]*:\s*(#.*)?$)/;

/** @param {string} line */
export const widthOf = (line) => line.replaceAll("\t", " ".repeat(UNIT)).search(/\S|$/);

export const indents = [
  indentUnit.of(" ".repeat(UNIT)),
  indentService.of((context, at) => {
    const { text } = context.lineAt(at, -1);
    return widthOf(text) + (context.simulatedBreak !== null && OPENS_BLOCK.test(text) ? UNIT : 0);
  }),
];

/**
 * @param {EditorView} view
 * @param {{ here: string, end: string }} piece
 */
export function insertSnippet(view, { here, end }) {
  const { doc, selection } = view.state;
  const spot = here
    ? spotFor(doc, doc.lineAt(selection.main.head).number, OPTION.test(here))
    : null;
  if (here && !spot) throw new Error("First click in a scene's lines, where this is to go.");
  const last = doc.toString().trimEnd().length;
  const gap = last ? "\n\n" : "";
  const fillsHere = FIELD.test(here) || !FIELD.test(end);
  const lineStart = `\n${" ".repeat(spot?.width ?? 0)}`;
  const first = `${lineStart}${fillsHere ? "" : here.replaceAll("\n", lineStart)}`;
  const changes = [
    spot ? { from: spot.at, insert: first } : [],
    end ? { from: last, to: doc.length, insert: `${gap}${fillsHere ? end : ""}\n` } : [],
  ];
  const placed = view.state.changes(changes);
  const at = spot && fillsHere ? spot.at + first.length : placed.newLength - 1;
  const { state } = view.state.update({ changes: placed, selection: { anchor: at } });
  // To CodeMirror, a tab in a snippet is one indent more than the line that it goes in.
  const tabs = (/** @type {string} */ spaces) => "\t".repeat(spaces.length / UNIT);
  const template = `${(fillsHere ? here : end).replace(/^( {4})+/gm, tabs)}\${}`;
  // As one edit, so that one Undo takes it all back.
  const dispatch = (/** @type {Transaction} */ { changes: filled, selection: field, effects }) =>
    view.dispatch({
      changes: placed.compose(filled),
      selection: field,
      effects,
      annotations: isolateHistory.of("full"),
      scrollIntoView: true,
    });
  snippet(template)({ state, dispatch }, null, at, at);
  view.focus();
}

/**
 * Where a new line goes, and how far in: after the cursor's line or, for an option, after the option
 * that the cursor is in, or else after the next one.
 * @param {Text} doc
 * @param {number} cursor
 * @param {boolean} isOption
 */
function spotFor(doc, cursor, isOption) {
  const lines = ["", ...doc.iterLines()];
  const isWritten = (/** @type {string} */ line) => /^\s*[^\s#]/.test(line);
  const number = lines.findLastIndex((line, n) => n <= cursor && isWritten(line));
  if (number < 1 || !(widthOf(lines[number]) || OPENS_BLOCK.test(lines[number]))) return null;
  const endOf = (/** @type {number} */ first) => {
    const isOutside = (/** @type {string} */ line) => widthOf(line) <= widthOf(lines[first]);
    const next = lines.findIndex((line, n) => n > first && isWritten(line) && isOutside(line));
    return lines.findLastIndex((line, n) => (next < 0 || n < next) && isWritten(line));
  };
  const inner = widthOf(lines[number]) + (OPENS_BLOCK.test(lines[number]) ? UNIT : 0);
  if (!isOption) return { at: doc.line(number).to, width: inner };
  const top = lines.findLastIndex((line, n) => n <= number && /^[^\s#]/.test(line));
  const options = [...lines.keys()].filter(
    (n) => n > top && n <= endOf(top) && OPTION.test(lines[n]),
  );
  const around = options.findLast((n) => n <= number && number <= endOf(n));
  const beside = around ?? options.find((n) => n > number) ?? options.at(-1);
  if (beside) return { at: doc.line(endOf(beside)).to, width: widthOf(lines[beside]) };
  const part = lines.findIndex(
    (line, n) => n > top && n <= endOf(top) && /^ {4}on \w+.*:/.test(line),
  );
  return { at: doc.line(part > 0 ? part - 1 : endOf(top)).to, width: UNIT };
}
