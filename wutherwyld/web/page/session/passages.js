// What a game has shown, as plain data that can be stored, drawn and written to the journal.

import { PlayError } from "../../engine/errors.js";

/** @import { StoryEvent } from "../../engine/events.js" */
/** @import { Game } from "../../engine/game.js" */
/**
 * @typedef {{ sides: number, faces: number[] }} Rolled
 *
 * A paragraph or a line, with its emphasis marks. Its kind is an event's, or one of these:
 *   asked    the question that was answered
 *   answer   the option that was picked
 *   written  the player's own words, in answer to a question
 *   noted    the player's own words, as a note
 *   dice     the `rolls` that were made with nothing shown between them
 * @typedef {{ kind: string, text: string, file?: string, rolls?: Rolled[] }} Passage
 */

// A story may roll thousands of dice in one move, and nobody would look at them.
const MOST_DICE = 60;

/**
 * @param {StoryEvent} event
 * @returns {Passage}
 */
export function passageOf({ kind, marked, file }) {
  return file ? { kind, text: marked, file } : { kind, text: marked };
}

/**
 * The words of the open question, if it has any.
 * @param {Game} game
 */
export function asked(game) {
  const last = game.events.at(-1);
  return game.options.length && last?.kind === "question" ? last.marked : "";
}

/**
 * What has happened since the last choice, up to the open question, with the dice where they fell.
 * @param {Game} game
 */
export function told(game) {
  const passages = (asked(game) ? game.events.slice(0, -1) : game.events).map(passageOf);
  /** @type {Map<number, Rolled[]>} */
  const rollsAfter = new Map();
  let room = MOST_DICE;
  for (const { sides, faces, after } of game.rolls) {
    if (faces.length > room) continue;
    room -= faces.length;
    rollsAfter.set(after, [...(rollsAfter.get(after) ?? []), { sides, faces }]);
  }
  for (const [after, rolls] of [...rollsAfter].reverse()) {
    passages.splice(after, 0, { kind: "dice", text: "", rolls });
  }
  return passages;
}

/**
 * What a panel shows, or nothing if the story has no such panel. Throws PlayError.
 * @param {Game} game
 * @param {string} name
 */
export function panel(game, name) {
  return game.panels.includes(name) ? game.panel(name).map(passageOf) : [];
}

/**
 * The same, or nothing, for where a fault in the panel must not stop play.
 * @param {Game} game
 * @param {string} name
 */
export function panelIfSound(game, name) {
  try {
    return panel(game, name);
  } catch (error) {
    if (error instanceof PlayError) return [];
    throw error;
  }
}

/**
 * Passages in runs of neighbours that belong together: lines, or notes and changes.
 * @param {Passage[]} passages
 */
export function runsOf(passages) {
  /** @type {{ kind: string, run: Passage[] }[]} */
  const runs = [];
  for (const passage of passages) {
    const kind = ["note", "change", "dice"].includes(passage.kind) ? "rules" : passage.kind;
    const last = runs.at(-1);
    if (last?.kind === kind && (kind === "rules" || kind === "line")) last.run.push(passage);
    else runs.push({ kind, run: [passage] });
  }
  return runs;
}
