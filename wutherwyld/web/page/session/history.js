// A journey's history: each move, and what it showed.
//
// The text is for the journal, which therefore outlives any edit to the story. The moves are for
// playing the journey again, which is how undo reaches back past a reload.

/** @import { Passage } from "./passages.js" */
/**
 * Something that the player did. The verbs, and `what` goes with each:
 *   play    the seed
 *   resume  a save, which was imported or was made with another edition of the page
 *   choose  an option's index
 *   answer  the text that was asked for
 *   note    text for the journal
 * `rolls` holds the player's own dice, with null for a roll that was left to the seed.
 * @typedef {{ verb: string, what: string, rolls?: (number[] | null)[] }} Move
 * @typedef {Move & { shown: Passage[] }} Step
 *
 * A run of steps that never changes, and so is stored only once.
 * @typedef {{ id: string, steps: Step[] }} Chunk
 */

const STEPS_IN_CHUNK = 16;

/** A name that no other tab will pick. */
export function uniqueId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** Never changed, so histories that begin alike share their chunks. */
export class History {
  /**
   * @param {Chunk[]} chunks
   * @param {Step[]} recent The steps after them. Only an empty history has none.
   */
  constructor(chunks = [], recent = []) {
    this.chunks = chunks;
    this.recent = recent;
  }

  /** @param {Step} step */
  with(step) {
    const { chunks, recent } = this;
    if (recent.length < STEPS_IN_CHUNK) return new History(chunks, [...recent, step]);
    return new History([...chunks, { id: uniqueId(), steps: recent }], [step]);
  }

  withoutLast() {
    const { chunks, recent } = this;
    if (recent.length > 1) return new History(chunks, recent.slice(0, -1));
    return new History(chunks.slice(0, -1), chunks.at(-1)?.steps);
  }

  get last() {
    return this.recent[this.recent.length - 1];
  }

  get steps() {
    return [...this.chunks.flatMap((chunk) => chunk.steps), ...this.recent];
  }
}

/**
 * Whether something read from storage can be used as steps.
 * @param {any} steps
 * @returns {steps is Step[]}
 */
export function areSteps(steps) {
  /** @type {(list: any, test: (item: any) => boolean) => boolean} */
  const all = (list, test) => Array.isArray(list) && list.every((item) => item && test(item));
  const isText = (/** @type {any} */ value) => typeof value === "string";
  const isRolled = (/** @type {any} */ rolled) =>
    Array.isArray(rolled.faces) && rolled.faces.every(Number.isInteger);
  const isPassage = (/** @type {any} */ passage) =>
    isText(passage.kind) && isText(passage.text) && all(passage.rolls ?? [], isRolled);
  return all(steps, (step) => isText(step.what) && all(step.shown, isPassage)) && steps.length > 0;
}
