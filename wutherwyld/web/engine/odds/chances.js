// The chances of the roll that an option leads to. `runtime/odds` explains how they are found.

import { unmarked } from "../emphasis.js";
import { Fault, unless } from "../errors.js";
import { Thing } from "../symbols.js";
import { named, show } from "../wording.js";
import { estimatedChances } from "./estimate.js";
import { exactChances } from "./exact.js";
import { findRoll, resultsOf } from "./finding.js";
import { NoOdds } from "./trial.js";

/** @import { StoryOption } from "../events.js" */
/** @import { Machine } from "../machine.js" */
/**
 * One result. `title` is its name as prose, and `percent` is such as "42%" or "<1%".
 * @typedef {{
 *   name: string, title: string, numerator: bigint, denominator: bigint, percent: string,
 * }} Chance
 *
 * Unless they are `exact`, the chances are the shares of a sample, to be shown as "about".
 * @typedef {{ label: string, chances: Chance[], exact: boolean }} Odds
 */

/**
 * @param {Machine} machine
 * @param {StoryOption} option
 * @returns {Odds | null}
 */
export function oddsOf(machine, option) {
  if (option.written.declared.no_odds) return null;
  // A fault is for the player to meet by choosing, not by looking.
  const odds = unless([NoOdds, Fault], () => {
    const roll = findRoll(machine, option);
    if (!roll) return null;
    const exact = exactChances(roll);
    const found = exact ?? estimatedChances(roll);
    const things = roll.step.frame.args.filter((argument) => argument instanceof Thing);
    const members = resultsOf(machine.story, roll.step.frame).map((member) => member.name);
    const chances = [...new Set([...members, ...[...found.keys()].sort()])].map((name) => {
      const [numerator, denominator] = found.get(name) ?? [0n, 1n];
      const shown = percent(numerator, denominator, exact !== null);
      return {
        name,
        title: named(machine.story.words, name),
        numerator,
        denominator,
        percent: shown,
      };
    });
    const label = unmarked(things.map((thing) => show(roll.machine, 0, thing)).join(", "));
    return { label, chances, exact: exact !== null };
  });
  return odds ?? null;
}

/**
 * @param {bigint} numerator
 * @param {bigint} denominator
 * @param {boolean} exact
 */
function percent(numerator, denominator, exact) {
  const rounded = (200n * numerator + denominator) / (2n * denominator);
  // What can happen is never shown as 0%, nor what can fail as 100%.
  if (exact && numerator > 0n && numerator < denominator && rounded % 100n === 0n) {
    return rounded ? ">99%" : "<1%";
  }
  return `${rounded}%`;
}
