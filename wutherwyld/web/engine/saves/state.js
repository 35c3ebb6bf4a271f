// Reads a saved state: variables, fields, visits, `[once]` marks, `vary` counts and dice.

import { add } from "../numbers.js";
import { shared } from "../outlines.js";
import { hasSelf, outlineOf } from "./directory.js";
import { ifFit } from "./mapper.js";
import { short } from "./names.js";

/** @import { Body } from "../bodies.js" */
/** @import { Value } from "../data.js" */
/** @import { Marks } from "../frames.js" */
/** @import { Machine } from "../machine.js" */
/** @import { Cell, Thing } from "../symbols.js" */
/** @import { SavedTable } from "./tables.js" */
/** @import { Followed, Mapper } from "./mapper.js" */
/**
 * `lostMarks` has the notice for each mark that was not recognised. Only a state that play takes up
 * gives them.
 * @typedef {{
 *   values: Value[], marks: Marks, diceState: bigint,
 *   lostMarks?: Map<string, [string, Record<string, string>]>,
 * }} Snapshot
 */

const INSERTION = /\{[^{}]*\}/g;

/** @param {SavedTable} once */
const labelOf = (once) => once.string("label", "").replace(INSERTION, "…");

/**
 * @param {Snapshot} state
 * @param {Machine} machine
 */
export function putIn({ values, marks, diceState }, machine) {
  return Object.assign(machine, { values: values.slice(), marks, diceState });
}

/**
 * A saved state laid over another: the declared one, or the one that it differs from.
 * @param {SavedTable} saved
 * @param {Snapshot} over
 * @param {Mapper} mapper
 * @returns {Snapshot}
 */
export function readState(saved, over, mapper) {
  const values = over.values.slice();
  const filled = new Set();
  for (const { name, cell, value: given } of cellsIn(saved, mapper)) {
    // A cell is filled twice if two names were `renamed` to one.
    if (!cell || filled.has(cell)) {
      mapper.tell("save_dropped", { name });
      continue;
    }
    filled.add(cell);
    const value = ifFit(() => mapper.value(given, cell.variable.type));
    values[cell.slot] = value === undefined ? mapper.story.start[cell.slot] : value;
    if (value === undefined) mapper.tell("save_reset", { name });
  }
  const [marks, lost] = [new Map(over.marks), new Map(over.lostMarks)];
  const visits = saved.table("visits");
  for (const name of visits.entries.keys()) {
    const thing = mapper.names.thing(name);
    if (thing) marks.set(thing, visits.count(name));
    else mapper.dropped(name);
  }
  for (const once of saved.tables("once")) {
    const key = ifFit(() => onceKey(once, mapper));
    if (!key) {
      if (!once.flag("picked")) lost.delete(markName(once));
      else lost.set(markName(once), ["save_once_reset", { label: labelOf(once) }]);
      continue;
    }
    const [was, now] = [marks.get(key) ?? 0, Number(once.flag("picked"))];
    marks.set(key, now);
    // An option that has been given its name since the save has no count but its marks.
    const [option, owner] = key;
    const count = (owner?.fields ?? mapper.directory.variables).get(option.declared.picks);
    if (count && !filled.has(count)) values[count.slot] = add(values[count.slot], now - was);
  }
  for (const vary of saved.tables("vary")) {
    const key = counter(vary, mapper);
    if (key) marks.set(key, vary.count("turn"));
    else if (!vary.count("turn")) lost.delete(markName(vary));
    else if (mayBeElsewhere(vary, mapper)) lost.set(markName(vary), ["save_text_reset", {}]);
  }
  const kept = new Map([...marks].filter(([, count]) => count));
  return { values, marks: kept, diceState: saved.unsigned("dice", 16), lostMarks: lost };
}

/** @param {SavedTable} saved */
function markName({ entries }) {
  return JSON.stringify(["in", "at", "number", "self", "items"].map((key) => entries.get(key)));
}

/**
 * Each has a name as a player would know it, and no `cell` if the story no longer has one.
 * @param {SavedTable} saved
 * @param {Mapper} mapper
 */
export function cellsIn(saved, mapper) {
  const { names, directory } = mapper;
  /** @type {{ name: string, owner?: Thing, cell?: Cell, value: unknown }[]} */
  const found = [];
  for (const [name, value] of saved.table("variables").entries) {
    found.push({ name: short(name), cell: directory.variables.get(names.current(name)), value });
  }
  const fields = saved.table("fields");
  for (const name of fields.entries.keys()) {
    const thing = names.thing(name);
    if (!thing) {
      mapper.dropped(name);
      continue;
    }
    for (const [key, value] of fields.table(name).entries) {
      const cell = thing.fields.get(names.key(thing, key));
      found.push({ name: `${thing}.${short(key)}`, owner: thing, cell, value });
    }
  }
  return found;
}

/**
 * @param {SavedTable} saved
 * @param {Mapper} mapper
 */
function counter(saved, mapper) {
  const body = mapper.body(saved.string("in"));
  const place = body && mapper.follow(saved, body, { mark: true });
  if (place) {
    const number = saved.count("number", 1);
    const found = body.varies.find((each) => each.item === place.number && each.number === number);
    if (found) return found;
  }
  return null;
}

/**
 * Text that is simply gone needs no notice. But it may be here in other words, or elsewhere.
 * @type {(saved: SavedTable, mapper: Mapper) => boolean}
 */
function mayBeElsewhere(saved, mapper) {
  const body = mapper.body(saved.string("in"));
  const { outline, item } = mapper.savedPlace(saved, body);
  const names = [...mapper.directory.fingerprints.keys()];
  const isReworded = variedWords(body).some((words) => !outline.allWords.includes(words));
  return isReworded || names.some((name) => variedWords(mapper.body(name)).includes(item.words));
}

/** @param {Body | undefined} body */
function variedWords(body) {
  return body?.varies.map(({ item }) => outlineOf(body).all[item + 1].words) ?? [];
}

/**
 * @param {SavedTable} saved
 * @param {Mapper} mapper
 */
function onceKey(saved, mapper) {
  const body = mapper.body(saved.string("in"));
  const option = body && markedOption(saved, body, mapper);
  if (!option || !option.declared.tags.some((tag) => tag.sort === "once")) return null;
  const types = option.declared.item_types;
  const items = saved.list("items");
  if (items.length !== types.length) return null;
  const [own] = body.routine.declared.parameters;
  const owner = hasSelf(body.routine) ? mapper.value(saved.string("self", ""), own.type) : null;
  const values = items.map((item, n) => mapper.value(item, types[n]));
  return mapper.story.onceKey([option, owner, ...values]);
}

/**
 * By its name, or else by its place.
 * @param {SavedTable} saved
 * @param {Body} body
 * @param {Mapper} mapper
 */
function markedOption(saved, body, mapper) {
  const name = saved.string("name", "");
  const { story } = mapper;
  const others = story.anytime.includes(body.routine) ? story.anytime : [];
  const options = [body, ...others.map((each) => story.body(each))].flatMap((each) => each.options);
  const named = options.find(({ declared }) => declared.names?.includes(name));
  if (named) return named;
  const place = mapper.follow(saved, body, { mark: true });
  const option = place && body.options.find(({ declared }) => declared.item === place.number);
  if (!option) return null;
  return isSameOption(saved.string("label", ""), option.declared.label ?? "", place)
    ? option
    : null;
}

/**
 * Its label must be the same, or its block, or half of the words in its block.
 * @param {string} oldLabel
 * @param {string} newLabel
 * @param {Followed} place
 */
function isSameOption(oldLabel, newLabel, place) {
  const [old, now] = [place.old.item, place.now.item];
  const sameLabel = oldLabel.replace(INSERTION, "{}") === newLabel.replace(INSERTION, "{}");
  if (old.words === now.words || (sameLabel && place.sameIgnoringRenames)) return true;
  const [before, after] = [old, now].map((each) => each.children.flatMap((c) => c.allWords));
  const halfKept = before.length > 0 && 2 * shared(before, after) >= before.length;
  return (old.block !== "" && old.block === now.block) || halfKept;
}
