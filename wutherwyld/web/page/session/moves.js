// Makes a move in a game, and makes a history's moves again.

import { History } from "./history.js";
import { asked, told } from "./passages.js";

/** @import { Game, Story } from "../../engine/game.js" */
/** @import { Move } from "./history.js" */
/** @import { Passage } from "./passages.js" */
/**
 * A game, which is never changed, and the history that led to it.
 * @typedef {{ game: Game, history: History }} Position
 */

/**
 * The game after a move, or at the move's first roll if the dice are the player's own.
 * Throws PlayError, or ChoiceError for a move that cannot be made here.
 * @param {Story} story
 * @param {Game | undefined} before None for a `play` or a `resume`.
 * @param {Move} move
 * @param {boolean} ownDice
 */
export function made(story, before, { verb, what }, ownDice) {
  if (!before) return verb === "play" ? story.start(BigInt(what), { ownDice }) : story.loads(what);
  const game = before.fork();
  game.ownDice = ownDice;
  if (verb === "choose") game.choose(Number(what));
  if (verb === "answer") game.answer(what);
  return game;
}

/**
 * What a move shows: the question, the answer to it, and what came of that.
 * @param {Game | undefined} before
 * @param {Move} move
 * @param {Game} after
 * @returns {Passage[]}
 */
export function shownBy(before, { verb, what }, after) {
  if (!before) return told(after);
  if (verb === "note") return [{ kind: "noted", text: what }];
  const answer =
    verb === "choose"
      ? { kind: "answer", text: before.options[Number(what)].marked }
      : { kind: "written", text: what || before.options[0].label };
  const exchange = [{ kind: "asked", text: asked(before) }, answer];
  return [...exchange.filter((passage) => passage.text), ...told(after)];
}

/**
 * The position of a game that was restored where its history's moves cannot be made again.
 * @param {Game} game
 * @param {History | null} history
 * @returns {Position}
 */
export function resumed(game, history) {
  // A restored game shows its last text again, which a history already has.
  const seen = new Set(history?.steps.flatMap((step) => step.shown.map(({ text }) => text)));
  const isNew = (/** @type {Passage} */ { text }) => !seen.has(text) || game.notices.includes(text);
  const shown = told(game).filter(isNew);
  const step = { verb: "resume", what: game.dumps(), shown };
  return { game, history: (history ?? new History()).with(step) };
}

/**
 * Whether a move begins from nothing, so that undo cannot play up to it.
 * @param {Move} move
 */
export function isStart({ verb }) {
  return verb === "play" || verb === "resume";
}

/**
 * The positions that came before a history's last, back to its latest start.
 * @param {Story} story
 * @param {History} history
 */
export function retraced(story, history) {
  /** @type {History[]} */
  const histories = [];
  for (let each = history; !isStart(each.last); histories.push(each)) each = each.withoutLast();
  /** @type {Position[]} */
  const positions = [];
  for (const each of histories.reverse()) {
    const { rolls } = each.last;
    const game = made(story, positions.at(-1)?.game, each.last, Boolean(rolls));
    for (const faces of rolls ?? []) game.roll(faces);
    positions.push({ game, history: each });
  }
  return positions;
}
