// A compiled story's declarations as objects. All compare by identity.

/** @import { Generated, RoutineData, TableData, Type, Value } from "./data.js" */

export const BODY = ":body";
/** Ends the name and the key of the variable that counts the picks of an option with a name. */
export const PICKS = " (picks)";

export class Routine {
  /**
   * @param {number} number
   * @param {RoutineData} declared
   * @param {(routine: Routine) => Generated} build
   */
  constructor(number, declared, build) {
    this.number = number;
    this.declared = declared;
    this.mayWait = declared.family !== undefined;
    this.arity = declared.arity ?? declared.parameters?.length;
    declared.label ??= declared.name?.replace(/^[^.]*\.| .*$/g, "");
    /** @type {Value} Its value if that takes no working out; else undefined. */
    this.constant = undefined;
    /** @type {Generated} Its first block. Until it is first run, this builds it. */
    this.run = (...given) => build(this)(...given);
  }
}

export class Named {
  /**
   * @param {string} name
   * @param {string} story
   */
  constructor(name, story) {
    this.name = name;
    this.qualified = `${story}.${name}`;
  }

  toString() {
    return this.name;
  }
}

/** A kind or a thing: what has fields and parts. */
export class Shape extends Named {
  /** @type {Shape | null} */
  parent = null;
  /** @type {Map<string, Routine | null>} Its own, by key; null for a stored field. */
  members = new Map();

  /** @returns {Shape[]} */
  lineage() {
    return [this, ...(this.parent?.lineage() ?? [])];
  }

  /**
   * @param {Shape} other
   * @returns {boolean}
   */
  isA(other) {
    return this === other || (this.parent?.isA(other) ?? false);
  }

  /**
   * Its formula or part with this key, whether its own or inherited.
   * @param {string} key
   * @returns {Routine | null}
   */
  routine(key) {
    const own = this.members.get(key);
    return own === undefined ? (this.parent?.routine(key) ?? null) : own;
  }

  /**
   * Its part with this key, unless that does nothing.
   * @param {string} key
   */
  part(key) {
    const routine = this.routine(key);
    return routine?.declared.empty ? null : routine;
  }
}

export class Thing extends Shape {
  number = 0;
  /** @type {Routine | null} */
  title = null;
  /** @type {Map<string, Cell>} */
  fields = new Map();
}

export class EnumMember extends Named {
  /** Members of one enum are numbered in their declared order. */
  number = 0;
}

export class Table extends Named {
  /** @type {Map<number, (Thing | Routine)[]>} */
  #rows = new Map();

  /**
   * @param {string} story
   * @param {TableData} declared
   * @param {Routine | null} title
   * @param {[number, number, Thing | Routine][]} entries
   */
  constructor(story, declared, title, entries) {
    super(declared.name, story);
    this.declared = declared;
    this.title = title;
    this.entries = entries;
    this.contents = [...new Set(entries.map(([, , content]) => content))];
    const [[times, count, sides, keep] = [], ...others] = declared.dice;
    const isPlain = times === 1 && count === 1 && !keep && !others.length && !declared.bonus;
    /** Its sides, if it is rolled with one plain die; else 0. */
    this.oneDie = isPlain ? Number(sides) : 0;
  }

  /** @param {number} row */
  inRow(row) {
    let found = this.#rows.get(row);
    if (!found) {
      const entries = this.entries.filter(([low, high]) => low <= row && row <= high);
      found = [...new Set(entries.map(([, , content]) => content))];
      this.#rows.set(row, found);
      found.sort((a, b) => a.number - b.number);
    }
    return found;
  }
}

/**
 * A `var`, or a stored field as some kind or thing declares it.
 * @typedef {{
 *   name: string, qualified: string, key: string, type: Type, assigned: boolean, initial: Routine,
 *   title: Routine | null, spendable: Routine | null, priceNote: Routine | null,
 *   onChange: Routine | null,
 * }} Variable
 *
 * One place in a game's state. `owner` is the `self` argument of its variable's routines, if any.
 * @typedef {{ slot: number, variable: Variable, thing: Thing | null, owner: Thing[] }} Cell
 */
