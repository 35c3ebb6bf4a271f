// Reads a saved state: variables, fields, visits, `[once]` marks, `vary` counts and dice.

import { shared } from "../outlines.js";
import { hasSelf, outlineOf } from "./directory.js";
import { short } from "./names.js";
import { ifFit } from "./translator.js";

/** @import { Body } from "../bodies.js" */
/** @import { Value } from "../data.js" */
/** @import { Marks } from "../frames.js" */
/** @import { Machine } from "../machine.js" */
/** @import { Cell, Thing } from "../symbols.js" */
/** @import { SavedTable } from "./tables.js" */
/** @import { Followed, Translator } from "./translator.js" */
/** @typedef {{ values: Value[], marks: Marks, diceState: bigint }} SavedState */

const INSERTION = /\{[^{}]*\}/g;

/**
 * @param {SavedState} state
 * @param {Machine} machine
 */
export function putIn({ values, marks, diceState }, machine) {
  return Object.assign(machine, { values: values.slice(), marks, diceState });
}

/**
 * A saved state laid over another: the declared one, or the one that it differs from.
 * @param {SavedTable} saved
 * @param {SavedState} over
 * @param {Translator} translator
 * @returns {SavedState}
 */
export function readState(saved, over, translator) {
  const values = over.values.slice();
  const filled = new Set();
  for (const { name, cell, value: given } of cellsIn(saved, translator)) {
    // A cell is filled twice if two names were `renamed` to one.
    if (!cell || filled.has(cell)) {
      translator.tell("save_dropped", { name });
      continue;
    }
    filled.add(cell);
    const value = ifFit(() => translator.value(given, cell.variable.type));
    values[cell.slot] = value === undefined ? translator.story.start[cell.slot] : value;
    if (value === undefined) translator.tell("save_reset", { name });
  }
  const marks = new Map(over.marks);
  const visits = saved.table("visits");
  for (const name of visits.entries.keys()) {
    const thing = translator.names.thing(name);
    if (thing) marks.set(thing, visits.count(name));
    else translator.dropped(name);
  }
  for (const once of saved.tables("once")) {
    const key = ifFit(() => onceKey(once, translator));
    if (key) marks.set(key, Number(once.flag("picked")));
    else translator.tell("save_once_reset", { label: once.string("label", "") });
  }
  for (const vary of saved.tables("vary")) {
    const key = counter(vary, translator);
    if (key) marks.set(key, vary.count("turn"));
  }
  const kept = new Map([...marks].filter(([, count]) => count));
  return { values, marks: kept, diceState: saved.unsigned("dice", 16) };
}

/**
 * Each has a name as a player would know it, and no `cell` if the story no longer has one.
 * @param {SavedTable} saved
 * @param {Translator} translator
 */
export function cellsIn(saved, translator) {
  const { names, directory } = translator;
  /** @type {{ name: string, owner?: Thing, cell?: Cell, value: unknown }[]} */
  const found = [];
  for (const [name, value] of saved.table("variables").entries) {
    found.push({ name: short(name), cell: directory.variables.get(names.current(name)), value });
  }
  const fields = saved.table("fields");
  for (const name of fields.entries.keys()) {
    const thing = names.thing(name);
    if (!thing) {
      translator.dropped(name);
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
 * @param {Translator} translator
 */
function counter(saved, translator) {
  const body = translator.body(saved.string("in"));
  const place = body && translator.follow(saved, body, { mark: true });
  if (place) {
    const number = saved.count("number", 1);
    const found = body.varies.find((each) => each.item === place.number && each.number === number);
    if (found) return found;
  }
  // Text that is simply gone needs no notice. But it may be here in other words, or elsewhere.
  const { outline, item } = translator.savedPlace(saved, body);
  const names = [...translator.directory.fingerprints.keys()];
  const isReworded = variedWords(body).some((words) => !outline.allWords.includes(words));
  if (isReworded || names.some((name) => variedWords(translator.body(name)).includes(item.words))) {
    translator.tell("save_text_reset");
  }
  return null;
}

/** @param {Body | undefined} body */
function variedWords(body) {
  return body?.varies.map(({ item }) => outlineOf(body).all[item + 1].words) ?? [];
}

/**
 * @param {SavedTable} saved
 * @param {Translator} translator
 */
function onceKey(saved, translator) {
  const body = translator.body(saved.string("in"));
  const place = body && translator.follow(saved, body, { mark: true });
  const option = place && body.options.find(({ declared }) => declared.item === place.number);
  if (!option || !option.declared.tags.some((tag) => tag.sort === "once")) return null;
  const { item_types: types, label } = option.declared;
  const items = saved.list("items");
  if (items.length !== types.length) return null;
  if (!isSameOption(saved.string("label", ""), label ?? "", place)) return null;
  const [own] = body.routine.declared.parameters;
  const owner = hasSelf(body.routine) ? translator.value(saved.string("self", ""), own.type) : null;
  const values = items.map((item, n) => translator.value(item, types[n]));
  return translator.story.onceKey([option, owner, ...values]);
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
  if (old.words === now.words || (sameLabel && place.sameButNames)) return true;
  const [before, after] = [old, now].map((each) => each.children.flatMap((c) => c.allWords));
  const halfKept = before.length > 0 && 2 * shared(before, after) >= before.length;
  return (old.block !== "" && old.block === now.block) || halfKept;
}
