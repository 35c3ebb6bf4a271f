// Runs part of a game for the odds: it shows nothing, and each question takes its first option.

import { stack } from "../frames.js";
import { Machine } from "../machine.js";

/** @import { Value } from "../data.js" */
/** @import { Step } from "../frames.js" */
/** @import { Cell, Thing } from "../symbols.js" */
/**
 * A call that returns an enum, and the game as it begins.
 * @typedef {{ machine: Machine, step: Step }} RollCall
 * @typedef {Map<string, [numerator: bigint, denominator: bigint]>} Chances
 */

const MOST_QUESTIONS = 100;
const STEPS_A_QUESTION = 10;

export class NoOdds {}

/** Play has left the roll without a result: by `end`, `goto` or `leave`. */
export class Escaped {
  /** @param {string} outcome */
  constructor(outcome) {
    this.outcome = outcome;
  }
}

export class Trial extends Machine {
  questions = 0;
  /** @type {Step | null} Where the roll in progress will return to. */
  afterRoll = null;

  /** @param {number} steps */
  allowed(steps) {
    this.script = [];
    this.roller = null;
    this.steps = steps;
    return this;
  }

  /**
   * Null at the game's end, at a question outside any roll, or after too many questions.
   * @param {Step} step
   * @returns {Step | null}
   */
  stepAfter({ block, frame, live }) {
    const following = block(this, frame, live);
    if (following) return following;
    this.questions += 1;
    this.steps -= STEPS_A_QUESTION;
    if (this.over || !this.afterRoll || this.questions > MOST_QUESTIONS) return null;
    return this.picked(this.options[0]);
  }

  /**
   * Run a roll, and name how it came out.
   * @param {Step} first
   * @returns {string}
   */
  outcome(first) {
    this.afterRoll = first.frame.back;
    try {
      for (let step = first; step !== this.afterRoll; ) {
        const following = this.stepAfter(step);
        if (!following) throw new NoOdds();
        step = following;
      }
    } catch (error) {
      if (error instanceof Escaped) return error.outcome;
      throw error;
    }
    return this.result.name;
  }

  tell() {}

  /**
   * @param {number} _depth
   * @param {Cell} cell
   * @param {Value} value
   */
  store(_depth, cell, value) {
    this.values[cell.slot] = value;
  }

  /**
   * @param {Step} _back
   * @param {Thing | null} ending
   * @returns {never}
   */
  end(_back, ending) {
    throw ending ? new Escaped(ending.name) : new NoOdds();
  }

  /** @type {Machine["goto"]} */
  goto(back, thing) {
    return this.#withinRoll(super.goto(back, thing), `${thing}`);
  }

  /** @type {Machine["leave"]} */
  leave(back, thing) {
    return this.#withinRoll(super.leave(back, thing), `leave ${thing}`);
  }

  /**
   * @param {Step} step
   * @param {string} outcome
   */
  #withinRoll(step, outcome) {
    if (this.afterRoll && !stack(step).some(({ frame }) => frame.back === this.afterRoll)) {
      throw new Escaped(outcome);
    }
    return step;
  }
}
