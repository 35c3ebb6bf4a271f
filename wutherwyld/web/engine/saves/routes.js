// Finds the way from one saved call to the next, when the line between them has changed.

import { outlineOf } from "./directory.js";
import { Unfit } from "./mapper.js";

/** @import { Body, Site } from "../bodies.js" */
/** @import { Saved } from "./calls.js" */
/** @import { Position, Mapper } from "./mapper.js" */

const PLAIN_CALL = /^[^\s(=]+[ (]([^()]*)\)?$/;
// Of new procedures between the two calls.
const LONGEST_ROUTE = 4;

/**
 * A site in `body`, then one in each procedure on the way to a call. Throws Unfit.
 * @type {(body: Body, saved: Position, goal: Saved, mapper: Mapper) => Site[]}
 */
export function onlyRoute(body, saved, goal, { story, directory }) {
  const procedures = [...directory.procedures.values()];
  /** @type {(sites: Site[], room: number) => Site[][]} */
  const routes = (sites, room) => {
    const found = [];
    for (const site of sites) {
      if (found.length > 1) break;
      const { waits_for: awaited, original } = site.declared;
      const callee = procedures.find((each) => each.declared.family === awaited);
      if (leadsTo(site, goal)) found.push([site]);
      else if (room && callee && original === undefined) {
        found.push(...routes(story.body(callee).sites, room - 1).map((rest) => [site, ...rest]));
      }
    }
    return found;
  };
  // A line that was there already, in another place, is not where this one has gone.
  const isFree = (/** @type {Site} */ site) => {
    const { code } = outlineOf(body).all[site.declared.item + 1];
    const count = saved.outline.allCode.filter((each) => each === code).length;
    return count <= Number(code === saved.item.code);
  };
  const found = routes(body.sites.filter(isFree), LONGEST_ROUTE);
  if (found.length !== 1) throw new Unfit();
  return found[0];
}

/** @type {(site: Site, goal: Saved) => boolean} */
function leadsTo({ declared }, goal) {
  if (!goal.routine) return declared.line === `play ${goal.args[0]}`;
  if (declared.original !== undefined || goal.table.has("original")) return false;
  return declared.waits_for === goal.routine.declared.family;
}

/**
 * Those of a new procedure: what it passes on to the goal, or a local's. Throws Unfit.
 * @type {(site: Site, goal: Saved, held: Map<string, unknown>, mapper: Mapper) => any[]}
 */
export function argumentsFor(site, goal, held, mapper) {
  const line = PLAIN_CALL.exec(site.declared.line ?? "");
  const passed = line && goal.routine && leadsTo(site, goal) ? line[1].split(", ") : [];
  const given = new Map(passed.slice(0, goal.args.length).map((name, n) => [name, goal.args[n]]));
  return site.body.routine.declared.parameters.map(({ name, type }) => {
    if (given.has(name) && mapper.directory.holdsAll(type, given.get(name))) {
      return given.get(name);
    }
    if (!held.has(name)) throw new Unfit();
    return mapper.value(held.get(name), type);
  });
}
