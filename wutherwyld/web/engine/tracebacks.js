// Gives a fault its place and its chain of calls.

import { Fault, PlayError, placeText } from "./errors.js";
import { stack } from "./frames.js";
import { CALLS } from "./limits.js";

/** @import { Site } from "./bodies.js" */
/** @import { Generated, Place } from "./data.js" */
/** @import { CallPlace } from "./errors.js" */
/** @import { Step } from "./frames.js" */

const LONGEST_CHAIN = 12;

export function tooDeep() {
  const hint = "Something calls or plays itself. To repeat, use `while`; to move on, use `goto`.";
  return new Fault("call-limit", `Calls are nested more than ${CALLS} deep.`, hint);
}

/**
 * What to throw for an error that came up while running `step`.
 * @param {unknown} error
 * @param {Step | null} step
 * @param {Map<Generated, Site>} sites
 * @param {Place} fallback
 */
export function located(error, step, sites, fallback) {
  if (!(error instanceof Fault)) return error;
  const calls = [...error.calls];
  for (const { block } of step ? stack(step).slice(1) : []) {
    const site = sites.get(block);
    if (site) calls.push(site.body.callPlace(site.declared.place));
  }
  const hint = [error.hint, ...chain(calls)].filter(Boolean).join("\n");
  return new PlayError(error.code, calls[0]?.place ?? fallback, error.message, hint);
}

/** @param {CallPlace[]} calls */
function chain(calls) {
  /** @type {{ line: string, times: number }[]} */
  const runs = [];
  for (const { label, place } of calls) {
    const line = `  in ${label}, at ${placeText(place)}`;
    const last = runs.at(-1);
    if (last?.line === line) last.times += 1;
    else runs.push({ line, times: 1 });
  }
  const lines = runs.map(({ line, times }) => (times === 1 ? line : `${line} (${times} times)`));
  if (lines.length <= LONGEST_CHAIN) return lines;
  return [...lines.slice(0, LONGEST_CHAIN - 4), "  ...", ...lines.slice(-3)];
}
