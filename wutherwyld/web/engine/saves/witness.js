// Makes a move again while noting what happens in it, to write it in a record.
//
// Play itself notes nothing, so that it stays quick.

import { wantsText } from "../answers.js";
import { canShow, dieOf } from "../dice.js";
import { Answer } from "../events.js";
import { Machine } from "../machine.js";
import { equal } from "../operations.js";
import { outlineHash } from "../outlines.js";
import { Named, Thing } from "../symbols.js";
import { outlineOf } from "./directory.js";

/** @import { Body, WrittenOption } from "../bodies.js" */
/** @import { Value } from "../data.js" */
/** @import { StoryOption } from "../events.js" */
/** @import { Step } from "../frames.js" */
/** @import { Table } from "./tables.js" */
/**
 * The faces given for each roll; none if it was left to the seed.
 * @typedef {number[][]} Rolls
 */

// Lists may be huge, and share one another.
const ITEMS_HASHED = 64;

/** Writes values to be hashed, under the names that they had in some save. */
export class Spelling {
  /** @type {Set<string>} */
  named = new Set();
  #former;

  /** @param {Map<string, string>} former */
  constructor(former = new Map()) {
    this.#former = former;
  }

  /** @param {string} qualified */
  name(qualified) {
    this.named.add(qualified);
    return this.#former.get(qualified) ?? qualified;
  }

  /** @type {(values: Value[], withText: boolean) => string} */
  hash(values, withText) {
    return outlineHash(values.map((value) => this.#spelt(value, withText)).join(" "));
  }

  /** @type {(value: Value, withText: boolean) => string} */
  #spelt(value, withText) {
    if (Array.isArray(value)) {
      const items = value.slice(0, ITEMS_HASHED).map((v) => (Array.isArray(v) ? v.length : v));
      return `[${this.hash(items, withText)}]`;
    }
    if (value instanceof Named) return this.name(value.qualified);
    if (typeof value === "string") return withText ? value : "";
    return value === null ? "none" : String(BigInt(value));
  }

  /**
   * The routine that asks, and a key for each option on offer.
   * @param {Machine} machine
   * @returns {Table}
   */
  question(machine) {
    const { menu } = machine;
    if (!menu) return {};
    const keys = machine.options.map(({ written, items }) =>
      items.length && !wantsText(machine)
        ? `${labelOf(written)}.${this.hash(items, true)}`
        : labelOf(written),
    );
    return { in: this.name(menu.body.routine.declared.name), menu: keys.join(" ") };
  }
}

/**
 * The hash of its label in the source, and so the same in every translation.
 * @param {WrittenOption} option
 */
export function labelOf({ body, declared }) {
  return wordsAt(body, declared.item) || outlineHash("");
}

/** @type {(body: Body, item: number) => string} */
function wordsAt(body, item) {
  return outlineOf(body).all[item + 1].words;
}

export class Witness extends Machine {
  /** @type {Value[]} */
  #happened = [];
  /** @type {Value[]} */
  #chosen = [];

  /**
   * The machine after an option is picked, or a thing begun; and what writes that move.
   * Throws PlayError.
   * @param {Machine} before
   * @param {StoryOption | Thing} what
   * @param {Rolls} rolls
   */
  static of(before, what, rolls) {
    const witness = before.fork(Witness);
    const given = [...rolls].reverse();
    witness.roller = rolls.length ? (_, ...roll) => fitting(given.pop() ?? [], ...roll) : null;
    witness.make(what);
    const { events, rolls: shown } = witness;
    return {
      machine: Object.assign(witness.fork(Machine), { events, rolls: shown, roller: null }),
      move: (/** @type {Spelling} */ spelling) => witness.#move(before, what, rolls, spelling),
    };
  }

  /** @param {number} among */
  draw(among) {
    const face = super.draw(among);
    this.#happened.push(among, face);
    return face;
  }

  /** @type {(count: number, sides: number) => number[]} */
  supplied(count, sides) {
    const faces = super.supplied(count, sides);
    const { low, size } = dieOf(sides);
    for (const face of faces) this.#happened.push(size, face - low + 1);
    return faces;
  }

  /** @param {Value} value */
  noteChosen(value) {
    this.#chosen.push(value);
    return value;
  }

  /** @type {(back: Step, thing: Thing) => Step} */
  enterPlay(back, thing) {
    this.#happened.push(thing);
    return super.enterPlay(back, thing);
  }

  /** @type {(before: Machine, what: StoryOption | Thing, rolls: Rolls, s: Spelling) => Table} */
  #move(before, what, rolls, spelling) {
    const read = this.events.flatMap(({ written }) => written.map((line) => wordsAt(...line)));
    const chosen = [...this.#chosen];
    /** @type {Table} */
    let move;
    if (what instanceof Thing) {
      move = { play: spelling.name(what.qualified) };
      if (before.script.length) move.dice = before.script;
    } else {
      move = choice(before, what, spelling);
      read.push(labelOf(what.written));
      chosen.push(...what.items);
    }
    // Rewording changes a text that was chosen, so that counts as read and not as happening.
    move.happened = spelling.hash([...this.#happened, ...chosen], false);
    move.read = spelling.hash([...read, ...chosen], true);
    const typed = rolls.slice(0, rolls.findLastIndex((faces) => faces.length) + 1);
    return typed.length ? { ...move, rolls: typed } : move;
  }
}

/** @type {(before: Machine, option: StoryOption, spelling: Spelling) => Table} */
function choice(before, option, spelling) {
  const { written, items } = option;
  const move = spelling.question(before);
  if (wantsText(before)) {
    Object.assign(move, { choose: 0, answer: option instanceof Answer ? option.marked : "" });
  } else {
    move.choose = before.options.findIndex((o) => o.written === written && equal(o.items, items));
  }
  if (written.declared.names) [move.name] = written.declared.names;
  const twins = written.body.options.filter((o) => labelOf(o) === labelOf(written)).length - 1;
  return twins ? { ...move, twins } : move;
}

/**
 * Recorded faces, if an edit has not changed the roll.
 * @type {(faces: number[], count: number, sides: number) => number[] | null}
 */
export function fitting(faces, count, sides) {
  return faces.length === count && faces.every((face) => canShow(sides, face)) ? faces : null;
}
