// What generated code knows as `O`.

import { offerAnytime } from "./anytime.js";
import { lengthOf, unmarked } from "./emphasis.js";
import * as menus from "./menus.js";
import * as numbers from "./numbers.js";
import * as operations from "./operations.js";
import * as prose from "./prose.js";
import * as tables from "./tables.js";
import * as typedWords from "./typed_words.js";
import * as wording from "./wording.js";

/** @import { Generated, Value } from "./data.js" */
/** @import { Machine } from "./machine.js" */

const { equal, notEmpty, chargeDeeply, chargeItems } = operations;

/**
 * One for each `Operation` in `compiled/instructions.py`, and for the rows of `check/builtins.py`.
 * @type {Record<string, (m: Machine, ...given: Value[]) => Value>}
 */
export const NAMED_OPERATIONS = {
  // Numbers
  abs: (_, number) => (number < 0 ? numbers.subtract(0, number) : number),
  divide: (_, number, by) => numbers.divide(number, by),
  remainder: (_, number, by) => numbers.remainder(number, by),
  fold: (_, chain) => numbers.fold(chain),
  least: (_, items) => operations.least(items),
  greatest: (_, items) => operations.greatest(items),
  // Lists
  size: (_, items) => items.length,
  sum: (m, items) => numbers.sum(chargeItems(m, items)),
  sorted: (m, items) => chargeItems(m, items).slice().sort(operations.compare),
  any: (m, items) => chargeItems(m, items).includes(true),
  all: (m, items) => !chargeItems(m, items).includes(false),
  first: (_, items) => items[0] ?? null,
  count: (m, items, item) => chargeDeeply(m, items).filter((each) => equal(each, item)).length,
  index: operations.index,
  item_at: (_, items, place) => operations.itemAt(items, place),
  new_list: operations.newList,
  span: operations.span,
  concatenate: operations.concatenate,
  append: operations.append,
  remove: operations.remove,
  replace: operations.replace,
  min: (m, items) => operations.least(notEmpty(m, items, "min")),
  max: (m, items) => operations.greatest(notEmpty(m, items, "max")),
  reordered: (_, order, written) => order.map((/** @type {number} */ place) => written[place]),
  // Counting the steps that a value costs
  charge_items: chargeItems,
  charge_deeply: chargeDeeply,
  charge_text: operations.chargeText,
  // Things and tables
  visits: (m, thing) => m.marks.get(thing ?? operations.missing("`visits`")) ?? 0,
  every: tables.every,
  row: tables.row,
  // Chance
  pool: operations.pool,
  total: (m, count, sides, keep) => m.total(count, sides, keep),
  note_read: (m, read, value) => m.noteRead(read, value),
  roll: tables.roll,
  pick: operations.pick,
  shuffle: operations.shuffle,
  show_dice: (m, purpose) => m.showDice(purpose),
  hide_dice: (m, _shown, value) => m.hideDice(value),
  // Text
  digits: (_, number) => `${number}`,
  show: wording.show,
  length: (m, words) => lengthOf(unmarked(operations.chargeText(m, words))),
  title: wording.nameOf,
  join: wording.join,
  join_texts: wording.text,
  vary: (m, counter, among) => m.vary(counter, among),
  stages: (m, counter, among) => m.stages(counter, among),
  capital: prose.capital,
  an: prose.withArticle,
  plural: (_, number, one, other) => (number === 1 || number === -1 ? one : other),
  alike: typedWords.alike,
  mentions: typedWords.mentions,
  number: typedWords.number,
  show_media: prose.showMedia,
  // Menus
  affords: menus.affords,
  price: wording.price,
  is_unpicked: (m, once) => !m.marks.has(m.story.onceKey(once)),
  mark_picked: (m, once) => m.mark(m.story.onceKey(once), 1),
  // Changing the state
  store: (m, depth, cell, value) => m.store(depth, cell, value),
  assign_now: (m, depth, cell, value) => m.assignNow(depth, cell, value),
  reset: (m, thing) => m.reset(thing),
};

/**
 * Those, and what the other instructions need.
 * @type {Record<string, Generated>}
 */
export const OPERATIONS = {
  ...NAMED_OPERATIONS,
  add: numbers.add,
  subtract: numbers.subtract,
  multiply: numbers.multiply,
  between: (number, low, high) => low <= number && number <= high,
  equal,
  contains: operations.contains,
  field: operations.field,
  dispatch: operations.dispatch,
  prose: prose.prose,
  more: prose.more,
  offer: menus.offer,
  lock: menus.lock,
  emptyMenu: menus.emptyMenu,
  offerAnytime,
};
