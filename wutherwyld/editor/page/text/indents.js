// Indents for the author: after Enter, in what is pasted, and in what the Insert menu adds.

import { EditorView, indentService, indentUnit, isolateHistory, snippet } from "../libraries.js";

/** @import { Text } from "@codemirror/state" */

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
  // No file that holds this character can be read as text.
  EditorView.clipboardInputFilter.of((text) => text.replaceAll("\0", "")),
  EditorView.domEventHandlers({ paste: dropOwnIndent }),
];

/**
 * Whole lines bring their own indents, so one that Enter made gives way to them.
 * @param {ClipboardEvent} event
 * @param {EditorView} view
 */
function dropOwnIndent(event, view) {
  const [first, ...rest] = (event.clipboardData?.getData("text/plain") ?? "").split(/\r?\n/);
  const line = view.state.doc.lineAt(view.state.selection.main.from);
  const second = rest.find((each) => each.trim());
  const isDeclaration = second && /^\w/.test(first) && widthOf(second) <= line.length;
  if (
    view.state.selection.main.empty &&
    !line.text.trim() &&
    (/^\s+\S/.test(first) || isDeclaration)
  ) {
    view.dispatch({ changes: { from: line.from, to: line.to } });
  }
  return false;
}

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
  view.dispatch({ changes, annotations: isolateHistory.of("before"), userEvent: "input" });
  const at = spot && fillsHere ? spot.at + first.length : view.state.doc.length - 1;
  // To CodeMirror, a tab in a snippet is one indent more than the line that it goes in.
  const tabs = (/** @type {string} */ spaces) => "\t".repeat(spaces.length / UNIT);
  view.dispatch({ selection: { anchor: at } });
  snippet(`${(fillsHere ? here : end).replace(/^( {4})+/gm, tabs)}\${}`)(view, null, at, at);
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
