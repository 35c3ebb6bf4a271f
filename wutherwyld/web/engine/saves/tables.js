// Reads the tables of a save, trusting none of them.

import { SaveError } from "../errors.js";

/** @typedef {Record<string, any>} Table */

/** @param {string} detail */
export function damaged(detail) {
  return new SaveError(`This save is damaged: ${detail}.`);
}

/** A table of a save. Asking it for the wrong type of thing is a SaveError. */
export class SavedTable {
  #where;

  /**
   * @param {unknown} table
   * @param {string} where
   */
  constructor(table, where) {
    if (typeof table !== "object" || table === null || Array.isArray(table)) {
      throw damaged(`\`${where}\` should be a table`);
    }
    /** @type {Map<string, unknown>} */
    this.entries = new Map(Object.entries(table));
    this.#where = where;
  }

  /** @param {string} key */
  has(key) {
    return this.entries.has(key);
  }

  /**
   * @param {string} key
   * @param {unknown} otherwise
   * @param {(value: unknown) => boolean} fits
   * @param {string} noun
   * @returns {any}
   */
  #get(key, otherwise, fits, noun) {
    const value = this.has(key) ? this.entries.get(key) : otherwise;
    if (fits(value)) return value;
    const isMissing = value === undefined || value === null;
    throw damaged(`\`${this.#name(key)}\` ${isMissing ? "is missing" : `should be ${noun}`}`);
  }

  /** @type {(key: string, otherwise?: string) => string} */
  string(key, otherwise) {
    return this.#get(key, otherwise, (value) => typeof value === "string", "a string");
  }

  /** @type {(key: string, otherwise?: boolean) => boolean} */
  flag(key, otherwise) {
    return this.#get(key, otherwise, (value) => typeof value === "boolean", "true or false");
  }

  /** @type {(key: string) => unknown[]} */
  list(key) {
    return this.#get(key, [], Array.isArray, "a list");
  }

  /** @type {(key: string, least?: number) => number} */
  count(key, least = 0) {
    const number = this.#get(key, undefined, Number.isInteger, "a number");
    if (number >= least && Number.isSafeInteger(number)) return number;
    throw damaged(`\`${this.#name(key)}\` is out of range`);
  }

  /** @type {(key: string, base: 10 | 16) => bigint} */
  unsigned(key, base) {
    const digits = (base === 16 ? "0x" : "") + this.string(key);
    const isNumber = (base === 16 ? /^0x[0-9a-fA-F]{1,16}$/ : /^[0-9]{1,20}$/).test(digits);
    if (isNumber && BigInt(digits) < 2n ** 64n) return BigInt(digits);
    throw damaged(`\`${this.#name(key)}\` is not a 64-bit number`);
  }

  /** @param {string} key */
  table(key) {
    return new SavedTable(this.has(key) ? this.entries.get(key) : {}, this.#name(key));
  }

  /** @param {string} key */
  tables(key) {
    return this.list(key).map((table) => new SavedTable(table, this.#name(key)));
  }

  /** @param {string} key */
  strings(key) {
    const items = this.list(key);
    if (items.every((each) => typeof each === "string")) return items;
    throw damaged(`\`${this.#name(key)}\` should hold strings`);
  }

  /** @param {string} key */
  #name(key) {
    return this.#where ? `${this.#where}.${key}` : key;
  }
}
