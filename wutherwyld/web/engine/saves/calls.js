// Reads which calls a save was in the middle of, as far as the story can still make them.

import { Machine } from "../machine.js";
import { Thing } from "../symbols.js";
import { hasFinishedAScene, isScene } from "./detours.js";
import { hasSelf } from "./directory.js";
import { ifFit, Unfit } from "./mapper.js";
import { putIn } from "./state.js";

/** @import { Value } from "../data.js" */
/** @import { Routine } from "../symbols.js" */
/** @import { SavedTable } from "./tables.js" */
/** @import { Snapshot } from "./state.js" */
/** @import { Mapper } from "./mapper.js" */
/**
 * A saved call that the story can still make, and its `place` among those saved. A `play` has no
 * routine. `part` is its key, if it is a thing's body or part.
 * @typedef {{
 *   table: SavedTable, place: number, routine: Routine | null, args: Value[], part: string,
 *   parameters: Map<string, string>,
 * }} Saved
 */

/**
 * From the outermost, less any that is gone.
 * @param {SavedTable[]} savedCalls
 * @param {Snapshot[]} entries
 * @param {Mapper} mapper
 */
export function surviving(savedCalls, entries, mapper) {
  return savedCalls.flatMap((table, n) => ifFit(() => call(table, n, entries[n], mapper)) ?? []);
}

/**
 * The place of the outermost call that can start again and take back no scene but its own.
 * @type {(savedCalls: SavedTable[], calls: Saved[], mapper: Mapper) => number}
 */
export function earliestRestart(savedCalls, calls, mapper) {
  const inPlay = calls.filter(({ routine, args }) => !routine && isScene(args[0], mapper));
  const finished = savedCalls.map((call, n) => (hasFinishedAScene(call, mapper) ? n + 1 : 0));
  return Math.max(...inPlay.map(({ place }) => place), ...finished);
}

/**
 * A call's locals, with the new name of each parameter that was renamed.
 * @param {Saved} saved
 */
export function savedLocals({ table, parameters }) {
  return withNewNames(table.table("locals").entries, parameters);
}

/**
 * @param {SavedTable} table
 * @param {number} place
 * @param {Snapshot} entry
 * @param {Mapper} mapper
 * @returns {Saved}
 */
function call(table, place, entry, mapper) {
  if (table.has("play")) {
    const thing = mapper.names.thing(table.string("play"));
    if (!thing) throw new Unfit();
    return { table, place, routine: null, args: [thing], part: "", parameters: new Map() };
  }
  const saved = table.table("arguments").entries;
  const owner = saved.has("self") ? mapper.value(saved.get("self"), "any") : null;
  if (owner !== null && !(owner instanceof Thing)) throw new Unfit();
  saved.delete("self");
  const routine = callee(table, owner, mapper);
  // One that can no longer wait has no place on the stack.
  if (!routine?.declared.saved_as || hasSelf(routine) !== Boolean(owner)) throw new Unfit();
  const parameters = routine.declared.parameters.slice(owner ? 1 : 0);
  // A renamed parameter is known by its place; otherwise each goes by its name.
  const names = parameters.map(({ name }) => name);
  /** @type {[string, string][]} */
  const pairs =
    saved.size === names.length ? [...saved.keys()].map((old, n) => [old, names[n]]) : [];
  const renamed = new Map(pairs.filter(([old, now]) => !names.includes(old) && !saved.has(now)));
  const given = withNewNames(saved, renamed);
  const { story } = mapper;
  const args = parameters.map(({ name, type, default: formula }) => {
    if (given.has(name)) return mapper.value(given.get(name), type);
    if (formula === undefined) throw new Unfit();
    return putIn(entry, new Machine(story)).look(story.routines[formula]);
  });
  const [sort, key] = routine.declared.saved_as;
  const part = sort === "part" ? key : "";
  return {
    table,
    place,
    routine,
    args: owner ? [owner, ...args] : args,
    part,
    parameters: renamed,
  };
}

/**
 * @param {Map<string, unknown>} values
 * @param {Map<string, string>} renamed
 */
function withNewNames(values, renamed) {
  return new Map([...values].map(([name, value]) => [renamed.get(name) ?? name, value]));
}

/**
 * @param {SavedTable} table
 * @param {Thing | null} owner
 * @param {Mapper} mapper
 */
function callee(table, owner, { names, directory }) {
  const sort =
    ["procedure", "change", "original", "anytime"].find((each) => table.has(each)) ?? "part";
  const saved = table.string(sort);
  const name = owner && sort !== "original" ? names.key(owner, saved) : names.current(saved);
  const routine = directory.callee(sort, name, owner);
  if (routine) return routine;
  // A part, or a variable with an `on change`, may have been renamed with no `renamed` line.
  const savedAs = names.routine(table.string("in"))?.declared.saved_as;
  return savedAs && directory.callee(...savedAs, owner);
}
