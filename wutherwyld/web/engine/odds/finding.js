// Finds the roll that an option leads to, by following it with every die showing 1.

import { Machine } from "../machine.js";
import { Escaped, Trial } from "./trial.js";

/** @import { StoryOption } from "../events.js" */
/** @import { Frame, Step } from "../frames.js" */
/** @import { LinkedStory } from "../linked_story.js" */
/** @import { RollCall } from "./trial.js" */

const STEPS = 120_000;
const MOST_DICE = 2_000; // a roll that rerolls its ones would never finish here

class Endless {}

class Ones extends Trial {
  drawn = 0;

  draw() {
    this.drawn += 1;
    if (this.drawn > MOST_DICE) throw new Endless();
    return 1;
  }
}

/**
 * The first call to finish that returns an enum and uses chance, or null. Python raises NoOdds for
 * null, but most options have no roll, and a page's first `throw` is slow. Rarer cases still throw.
 * @param {Machine} machine
 * @param {StoryOption} option
 */
export function findRoll(machine, option) {
  const m = machine.fork(Ones).allowed(STEPS);
  /** @type {{ back: Step, drawn: number, roll: RollCall | null }[]} Innermost first. */
  const begun = [];
  try {
    for (let step = machine.picked(option); begun.length || !m.drawn; ) {
      const { block, frame } = step;
      if (block === frame.routine?.run && resultsOf(m.story, frame).length) {
        const roll = m.drawn || m.questions ? null : { machine: m.fork(Machine), step };
        begun.unshift({ back: frame.back, drawn: m.drawn, roll });
      }
      m.afterRoll = begun[0]?.back ?? null;
      const following = m.stepAfter(step);
      if (!following) return null;
      step = following;
      if (step === begun[0]?.back) {
        if (m.drawn > begun[0].drawn) break;
        begun.shift();
      }
    }
  } catch (error) {
    if (!(error instanceof Escaped || error instanceof Endless)) throw error;
    while (m.drawn === begun[0]?.drawn) begun.shift();
  }
  return begun[0]?.roll ?? null;
}

/**
 * The members of the enum that a call returns, if it returns one.
 * @param {LinkedStory} story
 * @param {Frame} frame
 */
export function resultsOf(story, { routine }) {
  const result = routine?.declared.result;
  const members = result?.[0] === "enum" ? story.compiled.enums[result[1]].members : [];
  return members.map((number) => story.members[number]);
}
