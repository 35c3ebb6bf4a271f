// What generated code calls to work on lists and things, with each limit enforced.

import { lengthOf } from "./emphasis.js";
import { Fault } from "./errors.js";
import { DICE, ITEMS, SIDES, withCommas } from "./limits.js";
import { add } from "./numbers.js";
import { EnumMember } from "./symbols.js";

/** @import { Integer, Value } from "./data.js" */
/** @import { State } from "./state.js" */
/** @import { Cell, Thing } from "./symbols.js" */

/**
 * Long text counts as steps too, or a loop could fill memory with it.
 * @param {number} characters
 */
export function stepsFor(characters) {
  return Math.floor(characters / 100);
}

/**
 * @param {Value} a
 * @param {Value} b
 * @returns {boolean}
 */
export function equal(a, b) {
  if (a === b || !Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, n) => equal(item, b[n]));
}

/**
 * @param {Value} item
 * @param {Value[]} items
 */
export function contains(item, items) {
  return Array.isArray(item) ? items.some((each) => equal(each, item)) : items.includes(item);
}

/**
 * Numbers and enum members, in order.
 * @param {Value} a
 * @param {Value} b
 */
export function compare(a, b) {
  return a instanceof EnumMember ? a.number - b.number : Number(a > b) - Number(a < b);
}

/** @param {Value[]} items */
export function least(items) {
  return items.reduce((best, item) => (compare(item, best) < 0 ? item : best));
}

/** @param {Value[]} items */
export function greatest(items) {
  return items.reduce((best, item) => (compare(item, best) > 0 ? item : best));
}

/**
 * Count a step for each item.
 * @param {State} m
 * @param {Value[]} items
 */
export function chargeItems(m, items) {
  m.spend(items.length);
  return items;
}

/**
 * Count a step for all that comparing these items could look at.
 * @param {State} m
 * @param {Value[]} items
 */
export function chargeDeeply(m, items) {
  m.steps -= items.length;
  if (Array.isArray(items[0])) for (const item of items) chargeDeeply(m, item);
  if (typeof items[0] === "string") for (const item of items) m.steps -= stepsFor(lengthOf(item));
  m.spend(0);
  return items;
}

/**
 * Count the steps of going through a text.
 * @param {State} m
 * @param {string} text
 */
export function chargeText(m, text) {
  m.spend(stepsFor(lengthOf(text)));
  return text;
}

/** @param {Integer} count */
function roomFor(count) {
  if (count > ITEMS) {
    throw new Fault("list-limit", `A list holds at most ${withCommas(ITEMS)} items.`);
  }
}

/**
 * A new list.
 * @param {State} m
 * @param {Value[]} items
 */
export function newList(m, items) {
  roomFor(items.length);
  return chargeItems(m, items);
}

/**
 * @param {State} m
 * @param {Integer} low
 * @param {Integer} high
 */
export function span(m, low, high) {
  const length = Number(BigInt(high) - BigInt(low)) + 1;
  roomFor(length);
  const numbers = [];
  for (let n = 0; n < length; n += 1) numbers.push(add(low, n));
  return chargeItems(m, numbers);
}

/**
 * @param {State} m
 * @param {Value[][]} lists
 */
export function concatenate(m, lists) {
  roomFor(lists.reduce((count, items) => count + items.length, 0));
  return newList(m, lists.flat());
}

/**
 * `+=`, which is charged for what it adds and a little for the copying.
 * @param {State} m
 * @param {Value[]} items
 * @param {Value[]} more
 */
export function append(m, items, more) {
  roomFor(items.length + more.length);
  m.steps -= items.length >> 7;
  return items.concat(chargeItems(m, more));
}

/**
 * @param {State} m
 * @param {Value[]} items
 * @param {Value} item
 */
export function index(m, items, item) {
  return chargeDeeply(m, items).findIndex((each) => equal(each, item)) + 1;
}

/**
 * @param {State} m
 * @param {Value[]} items
 * @param {Value} item
 */
export function remove(m, items, item) {
  const place = index(m, items, item);
  return place ? items.filter((_, n) => n !== place - 1) : items;
}

/**
 * @param {Value[]} items
 * @param {Integer} place
 */
export function itemAt(items, place) {
  if (place >= 1 && place <= items.length) return items[Number(place) - 1];
  const hint = place < 1 ? "Lists are counted from 1." : "";
  throw new Fault("bad-index", `There is no item ${place} in a list of ${items.length}.`, hint);
}

/**
 * A list with one item changed, however deep in it.
 * @param {State} m
 * @param {Value[]} items
 * @param {Integer[]} places
 * @param {Value} value
 * @returns {Value[]}
 */
export function replace(m, items, [place, ...deeper], value) {
  const old = itemAt(items, place);
  m.steps -= items.length >> 6;
  const changed = items.slice();
  changed[Number(place) - 1] = deeper.length ? replace(m, old, deeper, value) : value;
  return changed;
}

/**
 * @param {State} m
 * @param {Value[]} items
 * @param {string} user
 */
export function notEmpty(m, items, user) {
  if (!items.length) {
    throw new Fault("empty-list", `\`${user}\` was given an empty list.`, "Check its `len` first.");
  }
  return chargeItems(m, items);
}

/**
 * @param {string} user
 * @returns {never}
 */
export function missing(user) {
  throw new Fault("none", `${user} was given \`none\`.`, "Check `!= none` first.");
}

/**
 * @param {State} m
 * @param {Integer} dice
 * @param {Integer} sides
 */
export function pool(m, dice, sides) {
  if (dice < 0 || dice > DICE || sides < 1 || sides > SIDES) {
    const hint = `A pool is 0 to ${withCommas(DICE)} dice, of 1 to ${withCommas(SIDES)} sides.`;
    throw new Fault("bad-dice", `${dice} dice of ${sides} sides cannot be rolled.`, hint);
  }
  return dice ? m.roll(Number(dice), Number(sides)) : [];
}

/**
 * @param {State} m
 * @param {Value[]} items
 */
export function pick(m, items) {
  if (items.length > 1) return m.noteChosen(items[m.draw(items.length) - 1]);
  return notEmpty(m, items, "pick")[0];
}

/**
 * @param {State} m
 * @param {Value[]} items
 */
export function shuffle(m, items) {
  const shuffled = chargeItems(m, items).slice();
  for (let last = items.length - 1; last > 0; last -= 1) {
    const other = m.draw(last + 1) - 1;
    [shuffled[last], shuffled[other]] = [shuffled[other], shuffled[last]];
  }
  return m.noteChosen(shuffled);
}

/**
 * The thing before a dot.
 * @param {Thing | null} thing
 * @param {string} key
 */
export function dotted(thing, key) {
  if (thing) return thing;
  const name = key.replace(/^.*\.|^\+/, "");
  throw new Fault("none", `This is \`none\`, so it has no \`${name}\`.`, "Check `!= none` first.");
}

/**
 * @param {Thing | null} thing
 * @param {string} key
 */
export function field(thing, key) {
  return /** @type {Cell} */ (dotted(thing, key).fields.get(key));
}

/**
 * Call a thing's own formula or part, or read the var that replaced it.
 * @param {State} m
 * @param {number} depth
 * @param {string} key
 * @param {Value[]} given The thing comes first.
 */
export function dispatch(m, depth, key, given) {
  const routine = dotted(given[0], key).routine(key);
  return routine ? routine.run(m, depth, ...given) : m.values[field(given[0], key).slot];
}
