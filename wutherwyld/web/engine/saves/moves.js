// Notices a statement that was moved past the saved place, and would run twice or never.

import { ARM, BRANCH, LINE, MENU, OPTION } from "../outlines.js";

/** @import { Item } from "../outlines.js" */
/** @import { Position } from "./translator.js" */

/** Finds a statement that the calls in play have lost on one side and gained on the other. */
export class Moves {
  /** @type {{ statement: string, side: number, gained: boolean, depth: number }[]} */
  #changes = [];

  /**
   * Note what one call has behind it and ahead of it, as it was saved and as it is.
   * @param {number} depth
   * @param {Item[][]} old
   * @param {Item[][]} now
   */
  compare(depth, old, now) {
    for (const side of [0, 1]) {
      /** @type {Map<string, number>} */
      const counts = new Map();
      for (const each of statements(now[side])) counts.set(each, (counts.get(each) ?? 0) + 1);
      for (const each of statements(old[side])) counts.set(each, (counts.get(each) ?? 0) - 1);
      for (const [statement, count] of counts) {
        if (count) this.#changes.push({ statement, side, gained: count > 0, depth });
      }
    }
  }

  /** The depth of the outermost call that a statement has moved in, out of or into. */
  outermost() {
    const moved = this.#changes.find(({ statement, side, gained }) =>
      this.#changes.some(
        (c) => c.statement === statement && c.side !== side && c.gained !== gained,
      ),
    );
    return moved?.depth;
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
 * What does something: each line of code, and each menu, known by its labels.
 * @param {Item[]} items
 */
function statements(items) {
  return items
    .flatMap((whole) => whole.all)
    .filter((item) => item.sort === LINE || item.sort === MENU)
    .map((item) => (item.sort === LINE ? item.written : item.children.map((c) => c.words).join()));
}
