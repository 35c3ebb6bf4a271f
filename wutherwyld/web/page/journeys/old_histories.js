// Reads what the browser's storage held in its format 1: a save with no record, and a history.

import { parsed } from "../../engine/saves/reading.js";
import { areFaces, isTable, isText, listOf } from "../../engine/saves/record.js";
import { isPassage } from "./passages.js";

/** @import { Table } from "../../engine/saves/tables.js" */
/** @import { Passage } from "./passages.js" */
/**
 * Beside a move's verbs it has `note`, and `resume` with the text of a save. A `play` has its seed.
 * @typedef {{ verb: string, what: string, rolls?: (number[] | null)[], shown: Passage[] }} OldStep
 */

/** @param {Table} stored */
export function isOld(stored) {
  return stored.format === 1 && isText(stored.save);
}

/**
 * The keys of the runs of steps that come before its `recent` ones.
 * @param {Table} stored
 * @returns {string[]}
 */
export function chunksOf({ chunks }) {
  return Array.isArray(chunks) ? chunks.map((id) => `chunk ${id}`) : [];
}

/**
 * Throws SaveError.
 * @param {Table} stored
 * @param {(key: string) => any} read
 */
export function oldContents(stored, read) {
  const runs = [...chunksOf(stored).map(read), stored.recent];
  const isWhole = runs.every(listOf(isStep));
  const oldHistory = isWhole ? runs.flat() : [];
  return { save: parsed(stored.save), last: null, undone: 0, isWhole, oldHistory };
}

/** @param {any} step */
function isStep(step) {
  const areRolls = listOf((faces) => faces === null || areFaces(faces));
  return (
    isTable(step) &&
    isText(step.what) &&
    areRolls(step.rolls ?? []) &&
    listOf(isPassage)(step.shown)
  );
}
