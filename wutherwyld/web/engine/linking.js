// Links a compiled story, and works out its declared values.

import { LinkedStory } from "./linked_story.js";
import { Machine } from "./machine.js";
import { OPERATIONS } from "./operation_table.js";

/** @import { StoryScript } from "./data.js" */

class NotKnownYet {
  /** @param {number} slot */
  constructor(slot) {
    this.slot = slot;
  }
}

/**
 * Python has linked the story before it is published, so its values have no circle or fault.
 * @param {StoryScript} script
 */
export function link(script) {
  const story = new LinkedStory(script, OPERATIONS);
  const known = story.cells.map((cell) => cell.variable.initial.constant);
  const machine = new Machine(story);
  // Which fields a value reads shows only by running it, so a miss is the signal to go there.
  machine.values = new Proxy(known, {
    get(_, slot) {
      if (known[Number(slot)] === undefined) throw new NotKnownYet(Number(slot));
      return known[Number(slot)];
    },
  });
  const waiting = story.cells.filter((cell) => known[cell.slot] === undefined).reverse();
  for (let cell = waiting.pop(); cell; cell = waiting.pop()) {
    try {
      known[cell.slot] = machine.look(cell.variable.initial, ...cell.owner);
    } catch (error) {
      if (!(error instanceof NotKnownYet)) throw error;
      waiting.push(cell, story.cells[error.slot]);
    }
  }
  story.start = known;
  return story;
}
