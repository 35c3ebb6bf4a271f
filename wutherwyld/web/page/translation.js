// The functions that every sentence of the interface passes through.
//
// Give them whole literal sentences with named placeholders, so that an extractor can find them.
// Call them when the sentence is shown.

/**
 * Each translation by its English sentence; a plural's forms by its English singular.
 * @typedef {Record<string, string | string[]>} Messages
 * @typedef {Record<string, string | number | bigint>} Values
 */

/** @type {Map<string, string | string[]>} */
let translations = new Map();
/** @type {(count: number) => number} */
let formFor = () => 0;

/**
 * @param {Messages} messages
 * @param {(count: number) => number} pluralForm The index of the form for a number.
 */
export function setLanguage(messages, pluralForm) {
  translations = new Map(Object.entries(messages));
  formFor = pluralForm;
}

/**
 * @param {string} message
 * @param {Values} values
 */
export function tr(message, values = {}) {
  const found = translations.get(message);
  return filled(typeof found === "string" ? found : message, values);
}

/**
 * The form for a number, which fills the placeholder `count`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} values
 */
export function trPlural(one, many, count, values = {}) {
  const forms = translations.get(one);
  const found = Array.isArray(forms) && forms[formFor(count)];
  return filled(found || (count === 1 ? one : many), { count, ...values });
}

/**
 * @param {string} message
 * @param {Values} values
 */
function filled(message, values) {
  return message.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
