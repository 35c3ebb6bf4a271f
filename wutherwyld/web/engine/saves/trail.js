// What a game keeps of its moves as it plays, and how that becomes a record when it is saved.

import { Machine } from "../machine.js";
import { Spelling, Witness } from "./witness.js";
import { snapshot } from "./writing.js";

/** @import { StoryOption } from "../events.js" */
/** @import { Thing } from "../symbols.js" */
/** @import { GameRecord } from "./record.js" */
/** @import { Table } from "./tables.js" */
/** @import { Rolls } from "./witness.js" */
/**
 * @typedef {{ record: GameRecord, machine: Machine }} Recorded
 *
 * The moves since a record ends, the latest outermost. They may instead go back to a machine
 * that no moves explain, or that has not begun.
 * @typedef {{ earlier: Trail, what: StoryOption | Thing, rolls: Rolls }} Unrecorded
 * @typedef {Recorded | Machine | Unrecorded} Trail
 */

/**
 * The whole record. Only the moves since it was last worked out are made again.
 * @param {Trail} latest
 * @returns {Recorded}
 */
export function recorded(latest) {
  const moves = [];
  let trail = latest;
  for (; "earlier" in trail; trail = trail.earlier) moves.push(trail);
  let { record, machine } =
    trail instanceof Machine ? { record: fromSnapshot(trail), machine: trail } : trail;
  for (const { what, rolls } of moves.reverse()) {
    const witness = Witness.of(machine, what, rolls);
    [machine, record] = [witness.machine, extended(record, witness.move)];
  }
  return { record: /** @type {GameRecord} */ (record), machine };
}

/**
 * @param {GameRecord | null} before
 * @param {(spelling: Spelling) => Table} write
 * @returns {GameRecord}
 */
export function extended(before, write) {
  const spelling = new Spelling();
  const move = write(spelling);
  const named = before?.named ?? new Set();
  const isKnown = [...spelling.named].every((name) => named.has(name));
  return { before, move, named: isKnown ? named : new Set([...named, ...spelling.named]) };
}

/**
 * Null for a machine that has not begun.
 * @param {Machine} machine
 * @returns {GameRecord | null}
 */
function fromSnapshot(machine) {
  if (!machine.question && !machine.over) return null;
  return { before: null, move: { snapshot: snapshot(machine) }, named: new Set() };
}
