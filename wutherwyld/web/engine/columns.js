// Turns what `web/columns.py` stored by column back into records.

/**
 * `present` has a 1 for each record with this key, unless all have it. A column of lists of
 * records has their `lengths`, and all their `records` together, in place of `values`. Where
 * values repeat, each is stored once, and `picks` says which of them each record has.
 * @typedef {{
 *   values?: unknown[], picks?: number[], lengths?: number[], records?: Columns, present?: string,
 * }} Column
 * @typedef {{ count: number, columns: Record<string, Column> }} Columns
 */

/**
 * @param {Columns} stored
 * @returns {any[]}
 */
export function recordsOf({ count, columns }) {
  /** @type {Record<string, unknown>[]} */
  const records = Array.from({ length: count }, () => ({}));
  for (const [key, column] of Object.entries(columns)) {
    const stored = column.values ?? listsOf(column);
    const values = column.picks?.map((pick) => stored[pick]) ?? stored;
    for (let n = 0, next = 0; n < count; n += 1) {
      if (column.present?.[n] !== "0") records[n][key] = values[next++];
    }
  }
  return records;
}

/** @param {Column} column */
function listsOf({ lengths = [], records }) {
  const all = records ? recordsOf(records) : [];
  let end = 0;
  return lengths.map((length) => {
    end += length;
    return all.slice(end - length, end);
  });
}
