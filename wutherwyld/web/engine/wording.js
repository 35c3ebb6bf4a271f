// How values, prices and changes are put into words.

import { lengthOf } from "./emphasis.js";
import { Fault } from "./errors.js";
import { TEXT, withCommas } from "./limits.js";
import { chargeItems, equal, stepsFor } from "./operations.js";
import { Named, Table, Thing } from "./symbols.js";

/** @import { Integer, Value } from "./data.js" */
/** @import { State } from "./state.js" */
/** @import { Cell } from "./symbols.js" */

/**
 * @param {State} m
 * @param {string[]} pieces
 */
export function text(m, pieces) {
  roomFor(m, totalLength(pieces));
  return pieces.join("");
}

/** @param {string[]} texts */
function totalLength(texts) {
  let length = 0;
  for (const each of texts) length += lengthOf(each);
  return length;
}

/**
 * @param {State} m
 * @param {number} length
 */
function roomFor(m, length) {
  if (length > TEXT) {
    throw new Fault("text-limit", `A text holds at most ${withCommas(TEXT)} characters.`);
  }
  m.spend(stepsFor(length));
}

/**
 * @param {State} m
 * @param {number} depth
 * @param {Value} value
 * @returns {string}
 */
export function show(m, depth, value) {
  if (value instanceof Thing && value.title) return m.title(depth, value.title, value);
  if (value instanceof Table && value.title) return m.title(depth, value.title, null);
  if (value instanceof Named) return named(m.story.words, value.name);
  const { words } = m.story;
  if (Array.isArray(value)) {
    if (value.length < 2) return value.length ? show(m, depth, value[0]) : words.nothing;
    const most = join(m, depth, value.slice(0, -1), words.comma);
    return text(m, [most, words.and, show(m, depth, value.at(-1))]);
  }
  return value === null || typeof value === "boolean" ? words[`${value ?? "none"}`] : `${value}`;
}

/**
 * A name as prose. Copies of one thing are not told apart.
 * @param {string} name
 */
export function spaced(name) {
  return name.split("#")[0].replaceAll("_", " ").trim();
}

/**
 * A name as the player reads it.
 * @param {Record<string, string>} words
 * @param {string} name
 */
export function named(words, name) {
  return words[`name ${spaced(name)}`] ?? spaced(name);
}

/**
 * @param {State} m
 * @param {number} depth
 * @param {Value[]} items
 * @param {string} between
 */
export function join(m, depth, items, between) {
  const words = chargeItems(m, items).map((item) => show(m, depth, item));
  roomFor(m, totalLength(words) + lengthOf(between) * Math.max(words.length - 1, 0));
  return words.join(between);
}

/**
 * One of the story's `words`, with its placeholders filled.
 * @param {string} form
 * @param {Record<string, unknown>} values
 */
export function filled(form, values) {
  return form.replace(/\{\{|\}\}|\{(\w+)\}/g, (found, name) => `${name ? values[name] : found[0]}`);
}

/**
 * @param {State} m
 * @param {number} depth
 * @param {Cell} cell
 */
export function nameOf(m, depth, { variable, thing }) {
  return variable.title
    ? m.title(depth, variable.title, thing)
    : named(m.story.words, variable.name);
}

/**
 * @param {State} m
 * @param {number} depth
 * @param {[Cell, Integer][]} bill
 */
export function price(m, depth, bill) {
  const parts = bill
    .filter(([, amount]) => amount !== 0)
    .map(([cell, amount]) => {
      const words = filled(m.story.words.price, { amount, title: nameOf(m, depth, cell) });
      const note = cell.variable.priceNote;
      return note ? words + m.title(depth, note, cell.thing) : words;
    });
  return parts.length ? show(m, depth, parts) : "";
}

/**
 * The announcement of a change; empty if there is nothing to tell.
 * @param {State} m
 * @param {number} depth
 * @param {Cell} cell
 * @param {Value} old
 * @param {Value} value
 */
export function change(m, depth, cell, old, value) {
  const title = nameOf(m, depth, cell);
  const { words } = m.story;
  if (typeof value === "number" || typeof value === "bigint") {
    const by = `${value > old ? "+" : ""}${BigInt(value) - BigInt(old)}`;
    return title && filled(words.number_changed, { title, by, now: value });
  }
  let now = "";
  if (Array.isArray(value)) {
    now = Object.entries({ gained: surplus(value, old), lost: surplus(old, value) })
      .filter(([, items]) => items.length)
      .map(([verb, items]) => filled(words[verb], { items: show(m, depth, items) }))
      .join(words.semicolon);
    if (!now) return "";
  } else if (typeof value === "boolean") {
    now = value ? words.yes : words.no;
  } else {
    now = title && show(m, depth, value);
  }
  return title && filled(words.value_changed, { title, now });
}

/**
 * What one list has more of than another, with like items together, as Python's Counter gives it.
 * @param {Value[]} items
 * @param {Value[]} others
 */
function surplus(items, others) {
  /** @type {Map<Value, number>} */
  const counts = new Map();
  /** @type {Value[]} Equal lists must be one key. */
  const lists = [];
  const keyOf = (/** @type {Value} */ item) => {
    if (!Array.isArray(item)) return item;
    return lists.find((list) => equal(list, item)) ?? lists[lists.push(item) - 1];
  };
  for (const key of items.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) - 1);
  return [...counts].flatMap(([item, count]) => Array(Math.max(count, 0)).fill(item));
}
