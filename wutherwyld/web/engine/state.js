// One game's state, and the simplest things done to it: rolling, showing and counting steps.

import { canShow, dieOf, faceAt, nextState } from "./dice.js";
import { lengthOf, unmarked } from "./emphasis.js";
import { Fault } from "./errors.js";
import { StoryEvent } from "./events.js";
import { CALLS, SHOWN, STEPS, withCommas } from "./limits.js";
import { tooDeep } from "./tracebacks.js";

/** @import { Vary } from "./bodies.js" */
/** @import { Value } from "./data.js" */
/** @import { Written } from "./bodies.js" */
/** @import { Offered } from "./events.js" */
/** @import { Marks, Step } from "./frames.js" */
/** @import { LinkedStory } from "./linked_story.js" */
/** @import { Routine, Thing } from "./symbols.js" */
/**
 * Asked for each roll, with the machine as it stands mid-choice. Null leaves it to the seed.
 * @typedef {(machine: State, count: number, sides: number) => number[] | null} Roller
 *
 * Dice that were rolled `openly`, `after` so many events.
 * @typedef {{ sides: number, faces: number[], after: number, purpose: string }} Rolled
 */

export class State {
  /**
   * @param {LinkedStory} story
   * @param {Value[]} values To start from.
   */
  constructor(story, seed = 0n, values = story.start) {
    this.story = story;
    this.values = values.slice();
    /** @type {Marks} Replaced rather than changed, so that forks share it. */
    this.marks = NO_MARKS;
    // The dice.
    this.seed = BigInt.asUintN(64, seed);
    this.diceState = this.seed;
    /** @type {number[]} */
    this.script = [];
    /** @type {Roller | null} */
    this.roller = null;
    /** @type {string[]} The purpose of each `openly` under way, innermost last. */
    this.openly = NOTHING;
    // Where play stands.
    /** @type {StoryEvent[]} */
    this.events = [];
    /** @type {Rolled[]} */
    this.rolls = [];
    /** @type {Offered} */
    this.options = [];
    /** @type {Step | null} Running it draws the open menu again. */
    this.question = null;
    /** So that drawing it again does not advance `vary`. */
    this.marksBeforeMenu = this.marks;
    this.over = false;
    /** @type {Thing | null} */
    this.ending = null;
    /** @type {Step | null} The stack at the `end` statement. */
    this.endedAt = null;
    // Only while running.
    /** @type {Value} */
    this.result = null;
    /** The place that the running block has got to; see `web/javascript.py`. */
    this.p = 0;
    this.steps = STEPS;
    this.room = SHOWN;
  }

  /**
   * A copy that has shown nothing, with a fresh allowance of steps. It may be of another class.
   * @template {State} [T=this]
   * @param {new (story: LinkedStory, seed: bigint, values: Value[]) => T} [asA]
   * @returns {T}
   */
  fork(asA = /** @type {any} */ (this.constructor)) {
    const other = new asA(this.story, this.seed, this.values);
    other.marks = this.marks;
    other.diceState = this.diceState;
    other.script = this.script;
    other.roller = this.roller;
    other.openly = this.openly;
    other.options = this.options;
    other.question = this.question;
    other.marksBeforeMenu = this.marksBeforeMenu;
    other.over = this.over;
    other.ending = this.ending;
    other.endedAt = this.endedAt;
    return other;
  }

  // Chance

  /**
   * A number from 1 to `among`. All that the seed decides is decided here.
   * @param {number} among
   */
  draw(among) {
    this.diceState = nextState(this.diceState);
    return faceAt(this.diceState, among);
  }

  /**
   * A face of one die, from the seed.
   * @param {number} sides
   */
  face(sides) {
    const { low, size } = dieOf(sides);
    return low - 1 + this.draw(size);
  }

  /** Whether a roll's faces are only the seed's, and nobody sees them. */
  get rollsPlainly() {
    return !this.script.length && !this.roller && !this.openly.length;
  }

  /**
   * The `dice` instruction. Unless faces are supplied or shown, the commonest rolls cost no steps.
   * @param {number} count
   * @param {number} sides
   */
  dice(count, sides) {
    if (count > 2 || !this.rollsPlainly) return this.total(count, sides, 0);
    return count === 2 ? this.draw(sides) + this.draw(sides) : this.draw(sides);
  }

  /**
   * Dice: those scripted, then the roller's, then the seed's.
   * @param {number} count
   * @param {number} sides
   */
  roll(count, sides) {
    const faces = this.supplied(count, sides);
    while (faces.length < count) faces.push(this.face(sides));
    this.spend(count);
    if (this.openly.length) {
      this.rolls.push({ sides, faces, after: this.events.length, purpose: this.purpose });
    }
    return faces;
  }

  /**
   * The faces of a roll that are not left to the seed.
   * @param {number} count
   * @param {number} sides
   */
  supplied(count, sides) {
    const faces = this.script.slice(0, count);
    this.script = this.script.slice(count);
    for (const face of faces) {
      if (!canShow(sides, face)) {
        throw new Fault(
          "bad-dice",
          `A ${dieOf(sides).name} is rolled here, and it cannot show ${face}.`,
        );
      }
    }
    if (this.roller && faces.length < count) {
      faces.push(...(this.roller(this, count - faces.length, sides) ?? []));
    }
    return faces;
  }

  /**
   * The sum of some dice: of the highest `keep`; below 0, of the lowest; with 0, of all.
   * @param {number} count
   * @param {number} sides
   * @param {number} keep
   */
  total(count, sides, keep) {
    return keptSum(this.roll(count, sides), keep);
  }

  /**
   * A story is reading something from a pool. Only the odds care.
   * @param {string} _read
   * @param {Value} value
   */
  noteRead(_read, value) {
    return value;
  }

  /**
   * Chance has chosen this from a list or a table. Only a game's record cares.
   * @param {Value} value
   */
  noteChosen(value) {
    return value;
  }

  /** @param {string | null} purpose */
  showDice(purpose) {
    this.openly = [...this.openly, purpose || this.purpose];
  }

  /** @param {Value} value */
  hideDice(value) {
    this.openly = this.openly.slice(0, -1);
    return value;
  }

  /** What the story says that the dice are for. */
  get purpose() {
    return unmarked(this.openly.at(-1) ?? "");
  }

  // Showing

  /**
   * @param {string} kind
   * @param {string} text
   * @param {Written} [written]
   */
  tell(kind, text, written) {
    if (text || kind === "line") {
      this.useRoom(lengthOf(text) + 1);
      this.events.push(new StoryEvent(kind, text, written));
    }
  }

  /**
   * @param {number} depth
   * @param {Routine} formula
   * @param {Thing | null} thing
   * @returns {string}
   */
  title(depth, formula, thing) {
    return formula.constant ?? formula.run(this, depth + 1, thing);
  }

  // Marks

  /**
   * @param {Vary} counter
   * @param {number} among
   */
  vary(counter, among) {
    const turn = (this.marks.get(counter) ?? 0) % among;
    this.mark(counter, (turn + 1) % among);
    return turn;
  }

  /**
   * @param {Vary} counter
   * @param {number} among
   */
  stages(counter, among) {
    const turn = Math.min(this.marks.get(counter) ?? 0, among - 1);
    this.mark(counter, Math.min(turn + 1, among - 1));
    return turn;
  }

  /**
   * @param {unknown} key
   * @param {number} count
   */
  mark(key, count) {
    this.marks = new Map(this.marks).set(key, count);
    this.steps -= this.marks.size >> 6;
  }

  // Limits

  /** @param {number} steps */
  spend(steps) {
    this.steps -= steps;
    if (this.steps < 0) this.overrun(0);
  }

  /**
   * On entering a routine that cannot wait.
   * @param {number} depth
   */
  checkCall(depth) {
    if (depth > CALLS || this.steps < 0) this.overrun(depth);
  }

  /** @param {number} characters */
  useRoom(characters) {
    this.room -= characters;
    if (this.room < 0) this.overrun(0);
  }

  /**
   * @param {number} depth
   * @returns {never}
   */
  overrun(depth) {
    if (depth > CALLS) throw tooDeep();
    if (this.room < 0) throw tooMuchShown();
    const message = `The story took over ${withCommas(STEPS)} steps without asking anything.`;
    throw new Fault("step-limit", message, "Look for a loop that has no way out.");
  }
}

/** @type {Marks} */
const NO_MARKS = new Map();
/** @type {string[]} */
const NOTHING = [];

/**
 * @param {number[]} faces
 * @param {number} keep
 */
export function keptSum(faces, keep) {
  const kept = keep ? [...faces].sort((a, b) => keep * (b - a)).slice(0, Math.abs(keep)) : faces;
  return kept.reduce((sum, face) => sum + face, 0);
}

export function tooMuchShown() {
  const message = `Over ${withCommas(SHOWN)} characters were shown with no question between.`;
  return new Fault("shown-limit", message);
}
