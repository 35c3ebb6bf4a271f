// The functions that every sentence of the interface passes through.
//
// Give them whole literal sentences with named placeholders, so that an extractor can find them.
// Call them when the sentence is shown.

import { withCommas } from "../engine/limits.js";

/** @import { Interface } from "../engine/data.js" */
/** @typedef {Record<string, string | number | bigint>} Values */

/** @type {Interface | null} */
let translation = null;

/** @param {Interface | null} words What the compiled story carries. */
export function setLanguage(words) {
  translation = words;
}

/**
 * What a player calls one of the story's panels.
 * @param {string} name
 */
export function trPanel(name) {
  return translation && Object.hasOwn(translation.panels, name) ? translation.panels[name] : name;
}

/**
 * @param {string} message
 * @param {Values} values
 */
export function tr(message, values = {}) {
  return filled(translation?.sentences[message] ?? message, values);
}

/**
 * The form for a number, which fills the placeholder `count`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} values
 */
export function trPlural(one, many, count, values = {}) {
  // As `languages.plural_form` does.
  const row = count < 100 ? count : 100 + (count % 100);
  const found = translation?.plurals[one]?.[translation.plural_table[row]];
  return filled(found || (count === 1 ? one : many), { count, ...values });
}

/**
 * @param {string} message
 * @param {Values} values
 */
function filled(message, values) {
  return message.replace(/\{(\w+)(:,)?\}/g, (whole, name, hasCommas) =>
    hasCommas ? withCommas(Number(values[name])) : String(values[name] ?? whole),
  );
}
