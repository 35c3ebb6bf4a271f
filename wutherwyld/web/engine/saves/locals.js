// Gives a waiting call its locals, though the story may since have added or renamed some.

import { PlayError, unless } from "../errors.js";
import { outlineHash } from "../outlines.js";
import { LOOP_PLACE, localsOf, UNSET } from "./directory.js";
import { Unfit } from "./mapper.js";

/** @import { Site } from "../bodies.js" */
/** @import { LiveLocal, Value } from "../data.js" */
/** @import { Machine } from "../machine.js" */
/** @import { Followed, Mapper } from "./mapper.js" */
/** @typedef {Pick<Followed, "old" | "sameIgnoringRenames">} Former */

/**
 * A value for each local of a site. Throws Unfit if one that is needed is in doubt.
 * @param {Site} site
 * @param {Former} place
 * @param {Map<string, unknown>} given The saved ones.
 * @param {Value[]} args
 * @param {Machine} then It has the state with which play reached the site.
 * @param {Mapper} mapper
 */
export function localsAt(site, place, given, args, then, mapper) {
  const { names, stale = [], unread = [] } = site.declared;
  const lost = new Set([...given.keys()].filter((name) => !names.includes(name)));
  if ([...lost].some((name) => name.startsWith("("))) throw new Unfit();
  /** @type {Map<number, Value>} */
  const live = new Map();
  for (const [n, local] of localsOf(site).entries()) {
    const name = given.has(names[n]) ? names[n] : (formerName(local, lost, place) ?? names[n]);
    lost.delete(name);
    let value;
    if (local.name === LOOP_PLACE) value = 0;
    else if (given.has(name) && name !== "self") value = mapper.value(given.get(name), local.type);
    else if (stale.includes(local.number)) value = UNSET;
    else if (local.number < args.length) value = args[local.number];
    else value = workedOut(local, site, live, then);
    if (value === UNSET && !unread.includes(local.number)) throw new Unfit();
    live.set(local.number, value);
  }
  return [...live.values()];
}

/**
 * What the save calls a local that has been renamed, or has moved to another depth.
 * @param {LiveLocal} local
 * @param {Set<string>} lost
 * @param {Former} place
 */
function formerName({ name, code }, lost, place) {
  return [...lost].find((saved) => {
    const [bare] = saved.split(/[@#]/);
    if (code === undefined || (bare !== name && !place.sameIgnoringRenames)) return false;
    const tokens = code.split(" ").map((token) => (token === name ? bare : token));
    return place.old.outline.allCode.includes(outlineHash(tokens.join(" ")));
  });
}

/**
 * @param {LiveLocal} local
 * @param {Site} site
 * @param {Map<number, Value>} live
 * @param {Machine} then
 */
function workedOut({ probe }, { body }, live, then) {
  if (probe === undefined) return UNSET;
  const inputs = (body.compiled.probes?.[probe] ?? []).map((number) => live.get(number));
  if (inputs.includes(UNSET)) return UNSET;
  const value = unless([PlayError], () => then.peek(() => body.probes[probe](then, 1, ...inputs)));
  return value === undefined ? UNSET : value;
}
