// Reads a table's rows, and rolls on it.

import { Fault } from "./errors.js";
import { chargeItems, missing, pick } from "./operations.js";
import { Routine } from "./symbols.js";

/** @import { Integer, Value } from "./data.js" */
/** @import { State } from "./state.js" */
/** @import { Table } from "./symbols.js" */

/**
 * @param {State} m
 * @param {number} depth
 * @param {Table | null} table
 * @param {Integer} number
 */
export function row(m, depth, table, number) {
  if (!table) return missing("`[...]`");
  const { rows } = table.declared;
  if (!rows.some(([low, high]) => low <= number && number <= high)) {
    const listed = rows.slice(0, 6).map(([low, high]) => `${low}..${high}`);
    const hint = `Its rows are ${listed.join(", ")}${rows.length > 6 ? "..." : ""}.`;
    throw new Fault("bad-index", `There is no row ${number} in \`${table}\`.`, hint);
  }
  return values(m, depth, table.inRow(Number(number)));
}

/**
 * @param {State} m
 * @param {number} depth
 * @param {Table | null} table
 */
export function every(m, depth, table) {
  return values(m, depth, (table ?? missing("`every`")).contents);
}

/**
 * @param {State} m
 * @param {number} depth
 * @param {Table | null} table
 */
export function roll(m, depth, table) {
  if (!table) return missing("`roll`");
  let number = table.declared.bonus;
  if (table.oneDie && m.rollsPlainly) {
    number = m.draw(table.oneDie);
  } else {
    for (const [times, count, sides, keep] of table.declared.dice) {
      number += times * m.total(count, sides, keep);
    }
  }
  const found = values(m, depth, table.inRow(number));
  return found.length === 1 ? m.noteChosen(found[0]) : pick(m, found);
}

/**
 * Things stand for themselves. Text and numbers are formulas, worked out as they are read.
 * @param {State} m
 * @param {number} depth
 * @param {Value[]} contents
 * @returns {Value[]}
 */
function values(m, depth, contents) {
  if (!(contents[0] instanceof Routine)) return contents;
  return chargeItems(m, contents).map((formula) => formula.run(m, depth + 1));
}
