// The call stack, made of objects that never change, so that forks share it.
//
// A block is called as `block(machine, frame, live)` and returns the next step, or null when the
// game waits or ends. A step is all that is left of a game to run.

import { BODY } from "./symbols.js";

/** @import { Generated, Value } from "./data.js" */
/** @import { Routine } from "./symbols.js" */
/**
 * Visits by Thing, counts by Vary, and `[once]` marks by `LinkedStory.onceKey`.
 * @typedef {Map<any, number>} Marks
 * @typedef {{ block: Generated, frame: Frame, live: Value[] }} Step
 *
 * One call or `play` in progress, and the state it began with, for a save to fall back on.
 * A `play` has no routine, and its one argument is the thing.
 * @typedef {{
 *   back: Step, depth: number, routine: Routine | null, args: Value[],
 *   values: Value[], marks: Marks, diceState: bigint,
 * }} Frame
 */

/** What `play` runs, in order. */
export const STAGES = ["enter", BODY, "exit"];

/** @type {Frame} What lies under the first call. Nothing returns from it. */
export const GROUND = {
  back: /** @type {any} */ (null),
  depth: 0,
  routine: null,
  args: [],
  values: [],
  marks: new Map(),
  diceState: 0n,
};

/**
 * @param {Generated} block
 * @param {Frame} frame
 * @param {Value[]} live
 * @returns {Step}
 */
export function stepOf(block, frame, live) {
  return { block, frame, live };
}

/**
 * A step for one of the blocks that no story writes.
 * @param {Generated} block
 * @param {Value[]} live
 * @returns {Step}
 */
export function onGround(block, ...live) {
  return { block, frame: GROUND, live };
}

/**
 * A step, then the step that each call under it will return to.
 * @param {Step} step
 */
export function stack(step) {
  const steps = [step];
  for (let { frame } = step; frame !== GROUND; frame = frame.back.frame) steps.push(frame.back);
  return steps;
}
