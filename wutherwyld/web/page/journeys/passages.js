// What a game has shown, as plain data that can be stored, drawn and written to the journal.

import { PlayError, unless } from "../../engine/errors.js";
import { areFaces, isCount, isTable, isText, listOf } from "../../engine/saves/record.js";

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
 *   dice     the `rolls` that were made with nothing shown between them; its text is their purpose
 * @typedef {{ kind: string, text: string, file?: string, rolls?: Rolled[] }} Passage
 */

export const EXCHANGE = ["asked", "answer", "written"];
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
  /** @type {{ after: number, text: string, rolls: Rolled[] }[]} */
  const runs = [];
  let room = MOST_DICE;
  for (const { sides, faces, after, purpose } of game.rolls) {
    if (faces.length > room) continue;
    room -= faces.length;
    const last = runs.at(-1);
    if (last?.after === after && last.text === purpose) last.rolls.push({ sides, faces });
    else runs.push({ after, text: purpose, rolls: [{ sides, faces }] });
  }
  for (const { after, ...dice } of runs.reverse()) {
    passages.splice(after, 0, { kind: "dice", ...dice });
  }
  return passages;
}

/**
 * Whether something read from a file or from storage can be used as a passage.
 * @param {any} passage
 */
export function isPassage(passage) {
  const areRolls = listOf((roll) => isTable(roll) && isCount(roll.sides) && areFaces(roll.faces));
  const fits = (/** @type {string} */ key) => (key === "rolls" ? areRolls : isText)(passage[key]);
  return isTable(passage) && ["kind", "text", ...Object.keys(passage)].every(fits);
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
  return unless([PlayError], () => panel(game, name)) ?? [];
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
