// Where a call goes on from, when its place is in doubt and it has too much to lose by going back.
//
// The scenes that it has played stay played, and any that is in play is finished first.

import { ARM, BRANCH, LOOP, OPTION, outlineHash, SHOW, WHILE } from "../outlines.js";

/** @import { Body } from "../bodies.js" */
/** @import { Block } from "../machine.js" */
/** @import { Path } from "../outlines.js" */
/** @import { Routine, Thing } from "../symbols.js" */
/** @import { Followed, Mapper } from "./mapper.js" */
/** @import { SavedTable } from "./tables.js" */

// What a saved routine's `resumes` may be. That of a `play` is the stage that it is in.
export const AT_START = "start";
export const AT_LINE = "line";
export const AT_END = "end";
const RETURN = outlineHash("return");
const ALTERNATIVES = [ARM, BRANCH, OPTION];

/** @type {Block} */
export function atStart(m, { back, routine, args }) {
  return m.call(back, /** @type {Routine} */ (routine), args);
}

/** @type {Block} */
export function atEnd(_, frame) {
  return frame.back;
}

/**
 * A thing that is gone may have been one.
 * @type {(thing: Thing | null, mapper: Mapper) => boolean}
 */
export function isScene(thing, { story }) {
  return !thing || thing.isA(story.builtInKind("scene"));
}

/**
 * Between its own start and that of the next call in.
 * @type {(call: SavedTable, mapper: Mapper) => boolean}
 */
export function hasFinishedAScene(call, mapper) {
  const played = call.table("entry").table("visits").entries;
  played.delete(call.string("play", ""));
  return [...played.keys()].some((name) => isScene(mapper.names.thing(name), mapper));
}

/**
 * Besides showing text, once the line that it waits at was done.
 * @type {(call: SavedTable, mapper: Mapper) => boolean}
 */
export function hadMoreToDo(call, mapper) {
  if (call.has("play")) return call.has("goto");
  if (call.has("resumes")) return call.string("resumes") !== AT_END;
  const { outline, path, item } = mapper.savedPlace(call, undefined);
  if (item.children.length) return true;
  for (const [depth, place] of [...path.entries()].reverse()) {
    const parent = outline.at(path.slice(0, depth));
    const following = parent.children.slice(place + 1).find((each) => each.sort !== SHOW);
    if (following && !ALTERNATIVES.includes(following.sort)) return following.code !== RETURN;
    if ([LOOP, WHILE].includes(parent.sort)) return true;
  }
  return false;
}

/**
 * Of the statements that play must have passed on its way to the line, the latest first.
 * @type {(call: SavedTable, mapper: Mapper) => Path[]}
 */
export function earlierPaths(call, mapper) {
  const { outline, path } = mapper.savedPlace(call, undefined);
  const paths = path.flatMap((last, depth) =>
    ALTERNATIVES.includes(outline.at(path.slice(0, depth + 1)).sort)
      ? []
      : Array.from({ length: last }, (_, place) => [...path.slice(0, depth), place]),
  );
  return paths.reverse();
}

/**
 * Where play goes on after an unchanged line, if that waits once and needs no result.
 * @param {Body} body
 * @param {Followed} place
 * @param {Mapper} mapper
 * @param {boolean} orMenu
 */
export function siteAfter(body, { old, now, number }, { story }, orMenu) {
  const sites = body.sites.filter(({ declared }) => declared.item === number);
  if (sites.length !== 1 || old.item.code !== now.item.code) return null;
  const awaited = sites[0].declared.waits_for;
  const callee = story.routines.find(({ declared }) => declared.family === awaited);
  const fits = callee
    ? !callee.declared.result && !now.item.children.length
    : awaited === "play" || (orMenu && awaited === "menu");
  return fits ? sites[0] : null;
}
