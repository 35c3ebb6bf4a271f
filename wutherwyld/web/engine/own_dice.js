// Lets a game stop at a roll and wait for the player's faces.
//
// The machine cannot pause inside an expression. So the move is run again from its start each
// time, with the faces given so far, and is stopped at the first roll that has none.

import { canShow, dieOf } from "./dice.js";
import { ChoiceError } from "./errors.js";

/** @import { StoryOption } from "./events.js" */
/** @import { Machine } from "./machine.js" */
/** @import { Thing } from "./symbols.js" */
/**
 * @typedef {{ dice: number, sides: number }} Roll
 *
 * A choice, or the start of a game, with the rolls that have been answered in it.
 * A roll that was left to the seed has no faces.
 * @typedef {{ before: Machine, what: StoryOption | Thing, answers: number[][], wanted?: Roll }} Move
 */

/**
 * Faces from outside, if the roll can show them. Null leaves the roll to the seed.
 * @param {number[] | null} faces
 * @param {Roll} roll
 */
export function checkedFaces(faces, { dice, sides }) {
  if (faces && (faces.length !== dice || !faces.every((face) => canShow(sides, face)))) {
    throw new ChoiceError(`${dice}${dieOf(sides).name} cannot show [${faces.join(", ")}].`);
  }
  return faces ?? [];
}

class Unanswered {
  /** @param {Roll} roll */
  constructor(roll) {
    this.roll = roll;
  }
}

/**
 * The machine as far as a move gets, the move if it is unfinished, and the last faces rolled.
 * @param {Move} move
 */
export function attempt(move) {
  const machine = move.before.fork();
  /** @type {number[][]} */
  const rolled = [];
  /** @type {Move | null} */
  let unfinished = null;
  machine.roller = (m, dice, sides) => {
    if (rolled.length >= move.answers.length) throw new Unanswered({ dice, sides });
    const given = move.answers[rolled.length];
    rolled.push(given.length ? given : Array.from({ length: dice }, () => m.face(sides)));
    return rolled[rolled.length - 1];
  };
  try {
    machine.make(move.what);
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    machine.question = null;
    machine.options = [];
    unfinished = { ...move, wanted: error.roll };
  }
  machine.roller = move.before.roller;
  return { machine, unfinished, faces: rolled.at(-1) ?? [] };
}
