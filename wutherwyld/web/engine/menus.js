// What generated code calls while it draws a menu.

import { lengthOf, spansOf, unmarked } from "./emphasis.js";
import { Fault } from "./errors.js";
import { StoryOption } from "./events.js";

/** @import { Body, WrittenOption } from "./bodies.js" */
/** @import { Integer, Value } from "./data.js" */
/** @import { Offered } from "./events.js" */
/** @import { State } from "./state.js" */
/** @import { Cell } from "./symbols.js" */

/** @type {Record<string, string>} */
const WHY_HIDDEN = {
  if: "does not hold",
  needs: "does not hold",
  once: "has been picked",
  pay: "cannot be afforded",
  for: "has no items",
};

/**
 * Whether the last price on a bill can be paid as well as those before it.
 * @param {State} m
 * @param {number} depth
 * @param {[Cell, Integer][]} bill
 */
export function affords(m, depth, bill) {
  const [cell, amount] = bill[bill.length - 1];
  if (amount < 0) {
    throw new Fault("bad-price", `This price is ${amount}.`, "A price cannot be below 0.");
  }
  if (amount === 0) return true;
  const spendable = cell.variable.spendable?.run(m, depth + 1, cell.thing) ?? m.values[cell.slot];
  const due = bill.filter(([purse]) => purse === cell);
  return due.reduce((total, [, each]) => total + BigInt(each), 0n) <= spendable;
}

/**
 * @param {State} m
 * @param {WrittenOption} written
 * @param {string} label
 * @param {Value[]} items
 * @param {string} price
 */
export function offer(m, written, label, items, price) {
  m.useRoom(lengthOf(label));
  return new StoryOption(written, written.body.blocks[written.declared.block], label, items, price);
}

/**
 * @param {State} m
 * @param {Offered} offered
 * @param {string} label
 * @param {string} reason
 */
export function lock(m, offered, label, reason) {
  m.useRoom(lengthOf(label) + lengthOf(reason));
  const words = { label: unmarked(label), reason: unmarked(reason), spans: spansOf(label) };
  offered.locked?.push({ ...words, after: offered.length, anytime: false });
}

/**
 * @param {Body} body
 * @param {number[]} options
 * @param {number[]} hiddenBy The probes of the tags that hid them.
 */
export function emptyMenu(body, options, hiddenBy) {
  const reasons = options.map((number) => {
    const { tags, label } = body.options[number].declared;
    const [tag] = [
      ...tags.filter(({ probe }) => hiddenBy.includes(probe)),
      ...tags.filter(({ sort }) => sort === "for"),
    ];
    return `  "${label}" is hidden: ${tag.written} ${WHY_HIDDEN[tag.sort]}`;
  });
  const advice = "Add an `else:` block after the last option, or an option with no tags.";
  throw new Fault("empty-menu", "This menu has nothing on offer.", [advice, ...reasons].join("\n"));
}
