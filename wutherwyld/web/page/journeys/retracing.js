// Plays a journey's steps again, to undo and to redo. It follows `journeys/retracing.py`.

import { ChoiceError, PlayError, SaveError, unless } from "../../engine/errors.js";
import { isChoice, isStart } from "../../engine/saves/record.js";
import { documentOf } from "../../engine/saves/writing.js";
import { again } from "./moves.js";
import { isSame, Position } from "./steps.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Table } from "../../engine/saves/tables.js" */
/** @import { Start } from "./moves.js" */
/** @import { Step } from "./steps.js" */

/**
 * What some moves give, or null if the story refuses them.
 * @template Result
 * @param {() => Result} play
 */
export function ifPlayable(play) {
  return unless([ChoiceError, PlayError, SaveError], play) ?? null;
}

/** @param {Position} position */
export function canUndo(position) {
  const step = position.step.lastMove();
  return step.before !== null && (isChoice(step.entry) || step.isRigging);
}

/**
 * The position before the last move, unless play began there or cannot be retraced.
 * @param {Position} position
 */
export function undone(position) {
  const { before } = position.step.lastMove();
  const isFound = before && canUndo(position) && retrace(before, position.game);
  return isFound ? new Position(before, position.last) : null;
}

/**
 * Give a game to each step up to this, from the last that has one.
 * @type {(goal: Step, start: Start) => boolean}
 */
function retrace(goal, { story, seed }) {
  const steps = [];
  for (const step of goal.backwards()) {
    steps.push(step);
    if (step.game || isStart(step.entry)) break;
  }
  /** @type {Game | Start} */
  let before = { story, seed };
  for (const step of steps.reverse()) {
    if (!step.game && step.isNote && "machine" in before) step.game = before;
    if (!step.game) {
      const made = ifPlayable(() => again(before, step.entry));
      if (!made || made[1].happened !== step.entry.happened) return false;
      [step.game] = made;
    }
    before = step.game;
  }
  return true;
}

/**
 * The position after the next undone move. Throws PlayError or ChoiceError.
 * @param {Position} position
 */
export function redone(position) {
  const [game, entry] = again(position.game, position.undone[0].entry);
  return position.redone(entry, game);
}

/**
 * As far as the undone moves go that were once finished, and can still be made.
 * @param {Position} position
 */
export function allRedone(position) {
  let { step } = position;
  for (const next of position.undone) {
    if (!(next.isNote || "shown" in next.entry) || !retrace(next, position.game)) break;
    step = next;
  }
  return new Position(step, position.last);
}

/**
 * But for the words that they show, which an edit may change.
 * @type {(one: Game, other: Game) => boolean}
 */
export function isSameState(one, other) {
  const [ours, theirs] = [one, other].map((game) => {
    const { state, calls = [] } = documentOf(game.machine);
    const places = calls.map((/** @type {Table} */ call) => [call.in, call.at]);
    // Visits are in the order of first playing, which a save does not keep.
    const visits = Object.entries(state.visits ?? {}).sort();
    return { calls, about: [{ ...state, visits }, places, game.ending] };
  });
  // A save that was fitted lacks any new local that nothing is going to read.
  const agrees = (/** @type {Table} */ { locals = {} }, /** @type {number} */ n) =>
    Object.entries(locals).every(([name, it]) => isSame(theirs.calls[n].locals[name] ?? it, it));
  return isSame(ours.about, theirs.about) && ours.calls.every(agrees);
}
