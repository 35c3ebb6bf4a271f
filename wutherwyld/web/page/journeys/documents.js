// A position as a save, and what a save holds. It follows `journeys/documents.py`.
//
// A file holds every step. What is in the browser's storage holds only its latest, and names the
// stored part that has those before them, so that a move writes a bounded amount.

import { FORMAT } from "../../engine/saves/directory.js";
import { isCount, isTable, isText, listOf, MOVE_KEYS } from "../../engine/saves/record.js";
import { isPassage } from "./passages.js";
import { lineOf } from "./steps.js";

/** @import { Table } from "../../engine/saves/tables.js" */
/** @import { Start } from "./moves.js" */
/** @import { OldStep } from "./old_histories.js" */
/** @import { Position, Step } from "./steps.js" */
/**
 * `last` is the end of its line, with no games yet, and `undone` is how many steps are. It is not
 * whole if some of its steps are damaged or missing.
 * @typedef {{
 *   save: Table, last: Step | null, undone: number, isWhole: boolean, oldHistory?: OldStep[],
 * }} Contents
 * @typedef {(name: string) => unknown} ReadPart
 */

const STEPS_IN_PART = 16;
/** @type {Record<string, (value: unknown) => boolean>} */
const ENTRY_KEYS = {
  ...MOVE_KEYS,
  ...Object.fromEntries(["note", "set", "force", "at"].map((key) => [key, isText])),
  shown: listOf(isPassage),
};

/**
 * Throws SaveError.
 * @type {(position: Position, about: Table) => Table}
 */
export function whole(position, about) {
  return documentWith(position, position.last.since(), about);
}

/**
 * Once each of `partEnds` has its `part`. Throws SaveError.
 * @type {(position: Position, about: Table) => Table}
 */
export function head(position, about) {
  const [end] = partEnds(position.last);
  return documentWith(position, position.last.since(end), about, end?.part);
}

/** @type {(position: Position, steps: Step[], about: Table, earlier?: string) => Table} */
function documentWith({ game, step, last }, steps, about, earlier) {
  const moves = steps.map(({ entry }) => entry);
  const { end, ...save } = game.document({ earlier, undone: last.number - step.number, moves });
  return { ...save, journey: about, end };
}

/**
 * What leads to a fault, without the player's notes, and then any move that met it.
 * @type {(before: Position | Start, failed: Table | null) => Table}
 */
export function report(before, failed) {
  const steps = "step" in before ? before.step.since().filter((step) => !step.isNote) : [];
  const moves = [...steps.map(({ entry }) => entry), ...(failed ? [failed] : [])];
  const record = { undone: Number(Boolean(failed)), moves };
  const save =
    "step" in before
      ? before.game.document(record)
      : { format: FORMAT, story: before.story.name, seed: String(before.seed), record };
  const { end = { whole: true }, ...rest } = /** @type {Table} */ (save);
  return { ...rest, journey: { report: true }, end };
}

/**
 * Whether the player typed anything in a step.
 * @param {Table} entry
 */
export function holdsWords({ note, answer, shown = [] }) {
  return Boolean(
    note || answer || shown.some((/** @type {Table} */ { kind }) => kind === "written"),
  );
}

/**
 * The last step of each full part before a step, the latest first.
 * @param {Step} last
 */
export function* partEnds(last) {
  for (const step of last.before?.backwards() ?? []) {
    if (step.number % STEPS_IN_PART === 0) yield step;
  }
}

/**
 * Once the part before it has a name.
 * @param {Step} end
 */
export function partOf(end) {
  const [earlier] = partEnds(end);
  return { earlier: earlier?.part ?? "", moves: end.since(earlier).map(({ entry }) => entry) };
}

/** @type {(save: Table, readPart: ReadPart) => Contents} */
export function contentsOf(save, readPart) {
  const { parts, isWhole } = partsOf(save, readPart);
  /** @type {Step | null} */
  let last = null;
  for (const [name, entries] of [...parts].reverse()) {
    last = lineOf(entries, last);
    // Only a line with no gap has its parts where `partEnds` looks for them.
    if (last && isWhole && entries.length === STEPS_IN_PART) last.part = name;
  }
  const undone = save.record?.undone ?? 0;
  const fits = isCount(undone) && undone <= (last?.number ?? 0);
  return { save, last, undone: fits ? undone : 0, isWhole: isWhole && fits };
}

/**
 * The entries of a save's record and of each part before it, by name; and whether none is missing.
 * @param {Table} save
 * @param {ReadPart} readPart
 */
export function partsOf(save, readPart) {
  /** @type {Map<string, Table[]>} */
  const parts = new Map();
  let [name, part] = ["", save.record ?? {}];
  while (!parts.has(name) && isTable(part) && listOf(isEntry)(part.moves ?? [])) {
    parts.set(name, part.moves ?? []);
    name = String(part.earlier ?? "");
    if (!name) return { parts, isWhole: true };
    part = readPart(name);
  }
  return { parts, isWhole: false };
}

/** @param {any} entry */
function isEntry(entry) {
  const fits = (/** @type {string} */ key) =>
    Object.hasOwn(ENTRY_KEYS, key) && ENTRY_KEYS[key](entry[key]);
  return isTable(entry) && Object.keys(entry).every(fits);
}
