// Makes a move in a game, and turns it into a step's entry and back. It follows `journeys/moves.py`.

import { asParagraphs } from "../../engine/answers.js";
import { unmarked } from "../../engine/emphasis.js";
import { ChoiceError } from "../../engine/errors.js";
import { optionOf } from "../../engine/saves/replay.js";
import { fitting, Spelling } from "../../engine/saves/witness.js";
import { tr } from "../translation.js";
import { asked, told } from "./passages.js";

/** @import { Game, Story } from "../../engine/game.js" */
/** @import { Table } from "../../engine/saves/tables.js" */
/** @import { Passage } from "./passages.js" */
/**
 * Something that the player did: `play`, `choose` with an option's index, or `answer` with text.
 * `rolls` holds the player's own dice, with no faces for a roll that was left to the seed.
 * @typedef {{ verb: "play" | "choose" | "answer", what: string, rolls: number[][] }} Move
 *
 * A move that is waiting for the player's own dice, and its game at that roll.
 * @typedef {{ before: Game | Start, move: Move, game: Game }} Rolling
 *
 * Where a game's first move is made from.
 * @typedef {{ story: Story, seed: bigint, dice?: number[] }} Start
 */

/**
 * The game after a move, or at the move's first roll if the dice are the player's own.
 * Throws PlayError, or ChoiceError for a move that cannot be made here.
 * @type {(before: Game | Start, move: Move, ownDice: boolean) => Game}
 */
export function made(before, { verb, what }, ownDice) {
  if (!("machine" in before)) return before.story.start(before.seed, { ...before, ownDice });
  const game = before.fork();
  game.ownDice = ownDice;
  if (verb === "answer") game.answer(what);
  else game.choose(Number(what));
  return game;
}

/**
 * The game after a whole move. Faces that no longer fit their roll are left to the seed.
 * @type {(before: Game | Start, move: Move) => Game}
 */
export function finished(before, move) {
  const game = made(before, move, move.rolls.length > 0);
  for (let n = 0; game.wantsDice; n += 1) {
    game.roll(fitting(move.rolls[n] ?? [], game.wantsDice.dice, game.wantsDice.sides));
  }
  return game;
}

/**
 * The move of an entry that was left at a roll, and its game there, if it still gets that far.
 * Throws PlayError or ChoiceError.
 * @type {(before: Game | Start, entry: Table) => Rolling | null}
 */
export function atItsRoll(before, entry) {
  const move = moveIn(entry, before);
  const game = made(before, move, true);
  for (const faces of move.rolls) game.roll(faces.length ? faces : null);
  return game.wantsDice && { before, move, game };
}

/**
 * What a move shows: the question, the answer to it, and what came of that.
 * @type {(before: Game | Start, move: Move, after: Game) => Passage[]}
 */
export function shownBy(before, move, after) {
  return [...exchange(before, move), ...told(after)];
}

/** @type {(before: Game | Start, move: Move) => Passage[]} */
export function exchange(before, { verb, what }) {
  if (!("machine" in before)) return [];
  const answer =
    verb === "choose"
      ? { kind: "answer", text: before.options[Number(what)].marked }
      : { kind: "written", text: asParagraphs(what) || before.options[0].label };
  return [{ kind: "asked", text: asked(before) }, answer].filter((passage) => passage.text);
}

/** @type {(before: Game | Start, move: Move, after: Game) => Table} */
export function entryOf(before, move, after) {
  return { ...after.record().move, shown: shownBy(before, move, after) };
}

/**
 * For a move that waits for dice, or that met a fault.
 * @type {(before: Game | Start, move: Move) => Table}
 */
export function unfinishedEntry(before, { verb, what, rolls }) {
  const given = rolls.length ? { rolls } : {};
  if (!("machine" in before)) return { play: before.story.linked.toPlay?.qualified, ...given };
  const choice = verb === "answer" ? { choose: 0, answer: asParagraphs(what) } : { choose: +what };
  return { ...new Spelling().question(before.machine), ...choice, ...given };
}

/**
 * The move that an entry stands for, as the story now reads. Throws ChoiceError.
 * @type {(entry: Table, before: Game | Start) => Move}
 */
export function moveIn(entry, before) {
  const { rolls = [], answer, shown = [] } = entry;
  if (!("machine" in before)) return { verb: "play", what: "", rolls };
  const index = "choose" in entry ? optionOf(entry, before.machine, new Spelling()) : null;
  if (index !== null && answer !== undefined) return { verb: "answer", what: answer, rolls };
  if (index !== null) return { verb: "choose", what: String(index), rolls };
  const picked = shown.find((/** @type {Passage} */ p) => ["answer", "written"].includes(p.kind));
  const label = unmarked(picked?.text ?? "");
  throw new ChoiceError(tr("“{label}” is no longer on offer here.", { label }));
}

/**
 * Make an entry's move, and give its game and its entry now. Throws PlayError or ChoiceError.
 * @type {(before: Game | Start, entry: Table) => [Game, Table]}
 */
export function again(before, entry) {
  // Only the terminal can make an author's moves, but each has a snapshot.
  if ("snapshot" in entry) return [before.story.loads(entry.snapshot), entry];
  const from = "machine" in before ? before : { ...before, dice: entry.dice };
  const move = moveIn(entry, from);
  const game = finished(from, move);
  return [game, entryOf(from, move, game)];
}
