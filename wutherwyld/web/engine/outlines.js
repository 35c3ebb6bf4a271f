// Reads an outline (see `compiled/outlines.py`), whether a routine's own or one from a save.

import { NESTING } from "./limits.js";

export const SHOW = "p";
export const LINE = "l";
export const IF = "i";
export const BRANCH = "B";
export const ARM = "A";
export const LOOP = "f";
export const WHILE = "w";
export const MENU = "m";
export const OPTION = "O";

/** @typedef {number[]} Path */

/** A statement, a branch, an arm or an option. */
export class Item {
  /**
   * @param {string} sort
   * @param {string} code
   * @param {string} words Empty if it has none.
   * @param {Item[]} children
   */
  constructor(sort, code, words, children) {
    this.sort = sort;
    this.code = code;
    this.words = words;
    this.children = children;
    /** @type {string} */
    this.block = children.map((child) => child.written).join(" ");
    this.written = `${sort}${code}${words && `:${words}`}${this.block && `(${this.block})`}`;
    /** @type {Item[]} Itself and all inside it, each before its children. */
    this.all = [this, ...children.flatMap((child) => child.all)];
    this.allCode = this.all.filter((item) => item.sort !== SHOW).map((item) => item.code);
    this.allWords = this.all.map((item) => item.words).filter(Boolean);
  }

  /**
   * A path such as "2.0.1", if it leads to an item.
   * @param {string} written
   */
  path(written) {
    const path = written.split(".").map((step) => (/^[0-9]{1,9}$/.test(step) ? Number(step) : -1));
    return this.at(path) ? path : null;
  }

  /**
   * @param {Path} path
   * @returns {Item}
   */
  at(path) {
    return path.reduce((/** @type {Item} */ item, place) => item?.children[place], this);
  }

  /**
   * @param {Item} item One that is inside this.
   * @returns {Path}
   */
  pathTo(item) {
    const place = this.children.findIndex((child) => child.all.includes(item));
    return place < 0 ? [] : [place, ...this.children[place].pathTo(item)];
  }
}

/**
 * Null if it is damaged. A hash that is in `former` is brought up to date.
 * @param {string} written
 * @param {Record<string, string>} former
 */
export function parse(written, former = {}) {
  const pattern = /\s*(?:([A-Za-z])([0-9a-f]{6})(?::([0-9a-f]{6}))?(\()?|\))/y;
  /** @type {[string, string, string, Item[]][]} */
  const open = [[LINE, "", "", []]];
  while (pattern.lastIndex < written.length) {
    const match = pattern.exec(written);
    if (!match) return null;
    const [, sort, code, words = "", opens] = match;
    if (sort) open.push([sort, former[code] ?? code, former[words] ?? words, []]);
    if (open.length === 1 || (opens && open.length > 2 * NESTING + 2)) return null;
    const closed = opens ? undefined : open.pop();
    if (closed) open[open.length - 1][3].push(new Item(...closed));
  }
  const [[, , , items]] = open;
  return open.length === 1 && items.length === 1 ? items[0] : null;
}

/**
 * The low 24 bits of a text's CRC-32.
 * @param {string} text
 */
export function outlineHash(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit += 1) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc & 0xffffff).toString(16).padStart(6, "0");
}

/**
 * How many hashes two lists have in common, counting repeats.
 * @param {string[]} ours
 * @param {string[]} theirs
 */
export function shared(ours, theirs) {
  /** @type {Map<string, number>} */
  const left = new Map();
  for (const hash of theirs) left.set(hash, (left.get(hash) ?? 0) + 1);
  let total = 0;
  for (const hash of ours) {
    const count = left.get(hash) ?? 0;
    left.set(hash, count - 1);
    total += Number(count > 0);
  }
  return total;
}
