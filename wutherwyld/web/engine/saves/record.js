// A game's record: each move as a table, from the seed or from a snapshot. See docs/saves.md.

/** @import { Table } from "./tables.js" */
/**
 * The last move. Games that began alike share the moves before it. `named` is all that its hashes
 * name, so that a save has their fingerprints.
 * @typedef {{ before: GameRecord | null, move: Table, named: Set<string> }} GameRecord
 * @typedef {(value: any) => boolean} Test
 */

/** @param {GameRecord} record */
export function movesOf(record) {
  const moves = [record.move];
  for (let each = record.before; each; each = each.before) moves.push(each.move);
  return moves.reverse();
}

/**
 * @param {Table[]} moves
 * @param {Set<string>} named
 */
export function linked(moves, named) {
  /** @type {GameRecord | null} */
  let record = null;
  for (const move of moves) record = { before: record, move, named };
  return record;
}

/** @param {Table} move */
export function isStart(move) {
  return "play" in move || "snapshot" in move;
}

/** @param {Table} move */
export function isChoice(move) {
  return "choose" in move;
}

/** @type {Test} */
export const isText = (value) => typeof value === "string";
/** @type {Test} */
export const isCount = (value) => Number.isInteger(value) && value >= 0 && value < 2 ** 31;
/** @type {Test} */
export const isTable = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(holds: Test) => Test} */
export const listOf = (holds) => (value) => Array.isArray(value) && value.every(holds);
export const areFaces = listOf((face) => Number.isInteger(face) && Math.abs(face) < 2 ** 31);

/** @type {Record<string, Test>} */
export const MOVE_KEYS = {
  play: isText,
  dice: areFaces,
  snapshot: isText,
  in: isText,
  menu: isText,
  choose: isCount,
  name: isText,
  twins: isCount,
  answer: isText,
  rolls: listOf(areFaces),
  happened: isText,
  read: isText,
};

/**
 * An entry of a record, without what a front end keeps beside it.
 * @param {Table} entry
 */
export function moveIn(entry) {
  return Object.fromEntries(Object.entries(entry).filter(([key]) => Object.hasOwn(MOVE_KEYS, key)));
}

/**
 * The moves that lead to a save's state, from the last start. None, if they are damaged.
 * @param {Table} record
 */
export function movesIn({ moves: entries, undone = 0 }) {
  if (!listOf(isTable)(entries) || !isCount(undone)) return [];
  /** @type {Table[]} */
  let moves = [];
  for (const move of entries.slice(0, Math.max(entries.length - undone, 0)).map(moveIn)) {
    if (!Object.entries(move).every(([key, value]) => MOVE_KEYS[key](value))) return [];
    if (isStart(move)) moves = [move];
    else if (moves.length && isChoice(move)) moves.push(move);
  }
  return moves;
}
