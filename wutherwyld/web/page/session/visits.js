// The journeys that one tab has been in, so that undo can take back a restart or a restore.
// It follows `session/visits.py`.

import { canUndo, redone, undone } from "../journeys/retracing.js";

/** @import { Position } from "../journeys/steps.js" */
/** @import { Journey } from "./saves.js" */
/**
 * It was `entered`, and `left`, after so many of its moves.
 * @typedef {{ position: Position, journey: Journey, entered: number, left: number }} Visit
 */

export class Visits {
  /** @type {Visit | null} */
  now = null;
  /** @type {Visit[]} */
  #before = [];
  /** @type {Visit[]} */
  #undone = [];

  get journeys() {
    return [this.now, ...this.#before, ...this.#undone].map((visit) => visit?.journey);
  }

  /** @type {(position: Position, journey: Journey) => void} */
  enter(position, journey) {
    if (this.now) this.#before.push({ ...this.now, left: this.now.position.step.moves });
    this.now = { position, journey, entered: position.step.moves, left: 0 };
    this.#undone = [];
  }

  /** @param {Position} position */
  moveOn(position) {
    if (this.now) this.now.position = position;
    this.#undone = [];
  }

  get canUndo() {
    return this.now !== null && (this.#isAtEntrance(this.now) || canUndo(this.now.position));
  }

  get canRedo() {
    const { now } = this;
    return now !== null && (this.#isAtExit(now) || now.position.step !== now.position.last);
  }

  /** False if the earlier moves cannot be made again. */
  undo() {
    const now = /** @type {Visit} */ (this.now);
    if (this.#isAtEntrance(now)) {
      this.#undone.push(now);
      this.now = this.#before.pop() ?? now;
      return true;
    }
    const earlier = undone(now.position);
    now.position = earlier ?? now.position;
    return earlier !== null;
  }

  /** Throws PlayError, or ChoiceError if an edit has taken the option away. */
  redo() {
    const now = /** @type {Visit} */ (this.now);
    if (this.#isAtExit(now)) {
      this.#before.push(now);
      this.now = this.#undone.pop() ?? now;
    } else {
      now.position = redone(now.position);
    }
  }

  /** @param {Visit} visit */
  #isAtEntrance({ position, entered }) {
    return this.#before.length > 0 && position.step.moves <= entered;
  }

  /** @param {Visit} visit */
  #isAtExit({ position, left }) {
    return this.#undone.length > 0 && position.step.moves >= left;
  }
}
