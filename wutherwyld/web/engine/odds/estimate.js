// Estimates a roll's chances from a sample, with dice that are always the same.

import { lowestTerms } from "./exact.js";
import { NoOdds, Trial } from "./trial.js";

/** @import { Chances, RollCall } from "./trial.js" */

const MOST_ROLLS = 1_000;
const FEWEST_ROLLS = 100;
const STEPS = 120_000;

/**
 * Throws NoOdds if too few rolls fit in the budget to say anything.
 * @param {RollCall} roll
 * @returns {Chances}
 */
export function estimatedChances(roll) {
  /** @type {Map<string, bigint>} */
  const counts = new Map();
  let diceState = 0n;
  let rolls = 0;
  for (let steps = STEPS; rolls < MOST_ROLLS && steps >= 0; rolls += 1) {
    const m = Object.assign(roll.machine.fork(Trial).allowed(STEPS), { diceState });
    const outcome = m.outcome(roll.step);
    counts.set(outcome, (counts.get(outcome) ?? 0n) + 1n);
    diceState = m.diceState;
    steps -= STEPS - m.steps;
  }
  if (rolls < FEWEST_ROLLS) throw new NoOdds();
  return new Map([...counts].map(([name, count]) => [name, lowestTerms(count, BigInt(rolls))]));
}
