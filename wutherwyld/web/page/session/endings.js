// The endings that a player has found.

import { Game } from "../../engine/game.js";
import { Machine } from "../../engine/machine.js";

/** @import { Story } from "../../engine/game.js" */
/** @import { Store } from "./store.js" */

/**
 * Those that the story still has, under its names for them now, in the order of finding.
 * @param {Game} game
 * @param {Store} store
 */
export function endingsFound(game, store) {
  const every = game.endings;
  const found = store
    .endings()
    .flatMap((key) => every.filter((each) => each.key === key || each.formerKeys.includes(key)));
  return [...new Set(found)];
}

/**
 * A game that has not begun, from which to read the titles of a story's endings.
 * @param {Story} story
 */
export function unplayed(story) {
  const machine = new Machine(story.linked, 0n);
  return new Game(story, machine, machine);
}

/**
 * Add a finished game's ending to those found. True if it is new.
 * @param {Game} game
 * @param {Store} store
 */
export function addEnding(game, store) {
  const reached = game.endings.find((ending) => ending.reached);
  if (!reached || endingsFound(game, store).some((ending) => ending.reached)) return false;
  store.addEnding(reached.key);
  return true;
}
