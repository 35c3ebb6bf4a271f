// Runs a roll once for each way that its dice can fall, as far as the roll can tell them apart.
// `runtime/odds/exact.py` explains how.

import { dieOf } from "../dice.js";
import { poolGroups, TooMany, totalGroups } from "./groups.js";
import { Trial } from "./trial.js";

/** @import { Value } from "../data.js" */
/** @import { Readings } from "./groups.js" */
/** @import { Chances, RollCall } from "./trial.js" */

const MOST_RUNS = 12_000;
const MOST_STEPS = 600_000;
const MOST_FORKS = 100;
const STEPS_A_RUN = 120_000;
const RUNS_TO_JUDGE_BY = 1_500;
const WHOLE_TREE = 2 ** 32;

class ReadsMore {
  /** @param {Readings} readings */
  constructor(readings) {
    this.readings = readings;
  }
}

/** Takes the outcomes in `path` wherever chance decides, and after those the first. */
class Explorer extends Trial {
  /** @type {number[]} */
  path = [];
  /** @type {Readings} */
  readings = { reads: [], cuts: [] };
  /** @type {number[]} How many outcomes there were at each fork so far. */
  sizes = [];
  ways = 1n;
  ofWays = 1n;
  grouped = false;

  get rollsPlainly() {
    return false; // so that it is asked for totals, and not for each die
  }

  /** @param {number} size */
  #forkAt(size) {
    if (this.sizes.length >= MOST_FORKS) throw new TooMany();
    return this.path[this.sizes.push(size) - 1] ?? 0;
  }

  /**
   * @template T
   * @param {[T, bigint][]} groups
   * @param {number} count
   * @param {number} sides
   */
  #oneOf(groups, count, sides) {
    const [outcome, ways] = groups[this.#forkAt(groups.length)];
    this.ways *= ways;
    this.ofWays *= BigInt(dieOf(sides).size) ** BigInt(count);
    this.steps -= count;
    return outcome;
  }

  /** @param {number} among */
  draw(among) {
    this.ofWays *= BigInt(among);
    return 1 + this.#forkAt(among);
  }

  /** @type {Trial["total"]} */
  total(count, sides, keep) {
    return this.#oneOf(totalGroups(count, sides, keep), count, sides);
  }

  /** @type {Trial["roll"]} */
  roll(count, sides) {
    if (this.readings.reads.includes("order")) {
      return Array.from({ length: count }, () => this.draw(sides));
    }
    this.grouped = true;
    return this.#oneOf(poolGroups(count, sides, this.readings), count, sides);
  }

  /**
   * @param {string} read
   * @param {Value} value
   */
  noteRead(read, value) {
    const { reads, cuts } = this.readings;
    if (reads.includes("faces") && read !== "order") return value;
    if (read === "cut" && !cuts.includes(value)) {
      throw new ReadsMore({ reads, cuts: [...cuts, value] });
    }
    if (read !== "cut" && !reads.includes(read) && this.grouped) {
      throw new ReadsMore({ reads: [...reads, read], cuts });
    }
    return value;
  }
}

/**
 * Null if they are out of reach.
 * @param {RollCall} roll
 */
export function exactChances(roll) {
  const spent = { runs: 0, steps: 0 };
  /** @type {Readings} */
  let readings = { reads: [], cuts: [] };
  for (;;) {
    try {
      return everyWay(roll, readings, spent);
    } catch (error) {
      if (error instanceof TooMany) return null;
      if (!(error instanceof ReadsMore)) throw error;
      readings = error.readings;
      if (readings.cuts.length > 3) readings = { reads: [...readings.reads, "faces"], cuts: [] };
    }
  }
}

/**
 * @param {RollCall} roll
 * @param {Readings} readings
 * @param {{ runs: number, steps: number }} spent
 */
function everyWay(roll, readings, spent) {
  /** @type {Chances} */
  const chances = new Map();
  /** @type {number[][]} */
  const paths = [[]];
  let done = 0;
  let covered = 0; // how much of the tree of forks, if each divides it evenly
  for (let path = paths.pop(); path; path = paths.pop()) {
    const m = Object.assign(roll.machine.fork(Explorer).allowed(STEPS_A_RUN), { path, readings });
    const outcome = m.outcome(roll.step);
    const [ways, ofWays] = chances.get(outcome) ?? [0n, 1n];
    chances.set(outcome, lowestTerms(ways * m.ofWays + m.ways * ofWays, ofWays * m.ofWays));
    spent.runs += 1;
    spent.steps += STEPS_A_RUN - m.steps;
    done += 1;
    covered += Math.floor(WHOLE_TREE / m.sizes.reduce((product, size) => product * size, 1));
    if (done > RUNS_TO_JUDGE_BY && covered * MOST_RUNS < done * WHOLE_TREE) throw new TooMany();
    // Each fork past the path took its first outcome; the others are still to follow.
    const untried = m.sizes.slice(path.length);
    const runs = untried.reduce((count, size) => count + size - 1, spent.runs + paths.length);
    const tooDear = spent.steps > STEPS_A_RUN && spent.steps * runs > MOST_STEPS * spent.runs;
    if (runs > MOST_RUNS || tooDear) throw new TooMany();
    for (const [skipped, size] of untried.entries()) {
      const before = [...path, ...Array(skipped).fill(0)];
      for (let other = 1; other < size; other += 1) paths.push([...before, other]);
    }
  }
  return chances;
}

/**
 * @param {bigint} numerator
 * @param {bigint} denominator
 * @returns {[bigint, bigint]}
 */
export function lowestTerms(numerator, denominator) {
  let [divisor, rest] = [denominator, numerator];
  while (rest) [divisor, rest] = [rest, divisor % rest];
  return [numerator / divisor, denominator / divisor];
}
