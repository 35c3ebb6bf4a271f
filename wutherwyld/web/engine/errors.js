// What can go wrong in play.

/** @import { Place } from "./data.js" */
/** @typedef {{ label: string, place: Place }} CallPlace */

/** A `PlayError` that does not know all its places yet; see `tracebacks.js`. */
export class Fault extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message, hint = "") {
    super(message);
    this.code = code;
    this.hint = hint;
    /** @type {CallPlace[]} Innermost first. Each generated function adds its own. */
    this.calls = [];
  }
}

/** A story went wrong in play. Its hint holds the chain of calls. */
export class PlayError extends Error {
  /**
   * @param {string} code
   * @param {Place} place
   * @param {string} message
   */
  constructor(code, place, message, hint = "") {
    super(message);
    this.code = code;
    this.place = place;
    this.hint = hint;
  }

  toString() {
    return `${placeText(this.place)}: error[${this.code}]: ${this.message} ${this.hint}`.trimEnd();
  }
}

/** A choice, an answer or a die's face that the game cannot take. */
export class ChoiceError extends Error {}

/** A save cannot be written or opened. */
export class SaveError extends Error {}

/** @param {Place} place */
export function placeText({ file, line, column }) {
  return `${file}:${line}:${column}`;
}

/**
 * What some work gives, or undefined if it throws one of these: Python's `suppress`.
 * @template Result
 * @param {(new (...given: any[]) => unknown)[]} kinds
 * @param {() => Result} work
 */
export function unless(kinds, work) {
  try {
    return work();
  } catch (error) {
    if (kinds.some((kind) => error instanceof kind)) return undefined;
    throw error;
  }
}
