// Between the engine's places and a document's offsets.

/** @import { Text } from "@codemirror/state" */
/** @import { Place, Position } from "../types.js" */

/**
 * A place may be from before an edit, so it is held within the document.
 * @type {(doc: Text, position: Position) => number}
 */
export function offsetOf(doc, [number, column]) {
  const line = doc.line(Math.min(number, doc.lines));
  return Math.min(line.from + column, line.to);
}

/** @type {(doc: Text, place: Place) => { from: number, to: number }} */
export function rangeOf(doc, { from, to }) {
  return { from: offsetOf(doc, from), to: offsetOf(doc, to) };
}

/** @type {(doc: Text, offset: number) => Position} */
export function positionOf(doc, offset) {
  const line = doc.lineAt(offset);
  return [line.number, offset - line.from];
}
