// Notices a statement that was moved past the saved place, and would run twice or never.

import { ARM, BRANCH, LINE, MENU, OPTION } from "../outlines.js";

/** @import { Item } from "../outlines.js" */
/** @import { Position } from "./translator.js" */

/** Compares the calls in play as they were saved and as they are. */
export class Moves {
  /** @type {[depth: number, old: Item[][], now: Item[][]][]} */
  #calls = [];

  /**
   * Calls are added from the outermost in.
   * @param {number} depth
   * @param {Item[][]} old What is behind the saved place, and what is ahead of it.
   * @param {Item[][]} now
   */
  add(depth, old, now) {
    this.#calls.push([depth, old, now]);
  }

  /** The depths of the calls that lost a statement on one side and gained it on the other. */
  certain() {
    const changes = this.#changes(asWritten);
    const found = new Set(changes.map((c) => `${c.statement} ${c.side} ${c.gain > 0}`));
    return changes
      .filter((c) => found.has(`${c.statement} ${1 - c.side} ${c.gain < 0}`))
      .map((c) => c.depth);
  }

  /**
   * The depths of the calls where one may have moved, and been changed on the way.
   * @param {number} growth How many more statements the whole story has.
   */
  possible(growth) {
    const [changes, gains] = [this.#changes((item) => item.code), this.gains()];
    const elsewhere = growth - gains[0] - gains[1];
    const found = new Set(changes.map((c) => `${c.side} ${c.gain > 0}`));
    return changes
      .filter(
        ({ side, gain }) =>
          found.has(`${1 - side} ${gain < 0}`) || (gain * gains[side] > 0 && gain * elsewhere < 0),
      )
      .map((c) => c.depth);
  }

  /** How many more statements each side has. */
  gains() {
    const gains = [0, 0];
    for (const { side, gain } of this.#changes((item) => item.code)) gains[side] += gain;
    return gains;
  }

  /** @param {(item: Item) => string} key */
  #changes(key) {
    const changes = [];
    for (const [depth, old, now] of this.#calls) {
      for (const side of [0, 1]) {
        /** @type {Map<string, number>} */
        const gains = new Map();
        for (const each of statements(now[side]).map(key))
          gains.set(each, (gains.get(each) ?? 0) + 1);
        for (const each of statements(old[side]).map(key))
          gains.set(each, (gains.get(each) ?? 0) - 1);
        for (const [statement, gain] of gains) {
          if (gain) changes.push({ statement, depth, side, gain });
        }
      }
    }
    return changes;
  }
}

/**
 * The items behind a place and ahead of it. An alternative that was not taken is neither.
 * @param {Position} position
 */
export function around({ outline, path, item }) {
  /** @type {Item[][]} */
  let [behind, ahead] = [[], item.children];
  for (const [depth, place] of path.entries()) {
    const { children } = outline.at(path.slice(0, depth));
    if (![BRANCH, ARM, OPTION].includes(children[place].sort)) {
      behind = behind.concat(children.slice(0, place));
      ahead = ahead.concat(children.slice(place + 1));
    }
  }
  return [behind, ahead];
}

/**
 * What does something: each line of code, and each menu.
 * @param {Item[]} items
 */
function statements(items) {
  return items.flatMap((whole) => whole.all).filter(({ sort }) => sort === LINE || sort === MENU);
}

/** @param {Item} item A menu is known by its labels. */
function asWritten(item) {
  return item.sort === LINE ? item.written : item.children.map((each) => each.words).join();
}
