// Turns what a save holds into a position, in the story as it now reads. It follows
// `journeys/opening.py`.

import { Game } from "../../engine/game.js";
import { opened, parsed } from "../../engine/saves/reading.js";
import { isChoice, isStart, isTable, MOVE_KEYS, movesOf } from "../../engine/saves/record.js";
import { again, entryOf, finished } from "./moves.js";
import { EXCHANGE, told } from "./passages.js";
import { ifPlayable, isSameState } from "./retracing.js";
import { isSame, lineOf, Position, Step } from "./steps.js";

/** @import { Story } from "../../engine/game.js" */
/** @import { Table } from "../../engine/saves/tables.js" */
/** @import { Contents } from "./documents.js" */
/** @import { Move, Start } from "./moves.js" */
/** @import { OldStep } from "./old_histories.js" */
/** @import { Passage } from "./passages.js" */

/**
 * Its game's `notices` say how it had to change. Throws SaveError.
 * @type {(story: Story, contents: Contents) => Position}
 */
export function positionIn(story, { save, last, undone: count, oldHistory = [] }) {
  const migrated = oldHistory.length > 0 && ifPlayable(() => replayed(story, save, oldHistory));
  if (migrated) return migrated;
  const steps = (last ?? journalOf(oldHistory))?.since() ?? [];
  const [done, undone] = [steps.slice(0, steps.length - count), steps.slice(steps.length - count)];
  const moves = done.map(({ entry }) => entry);
  const record = isTable(save.record) ? { ...save.record, moves, undone: 0 } : undefined;
  const [machine, trail] = opened(story.linked, { ...save, record });
  const game = new Game(story, machine, trail);
  const step = done.at(-1) ?? null;
  if (!step || !("record" in trail)) return resumed(game, step, undone);
  if (save.edition !== story.linked.compiled.edition) return withNewRecord(game, done, undone);
  for (const each of done.slice(step.lastMove().number - 1)) each.game = game;
  const position = new Position(step, steps[steps.length - 1]);
  return "shown" in step.lastMove().entry ? position : withText(position);
}

/**
 * No moves explain the game, so its record starts again, and only the journal is kept.
 * @type {(game: Game, before: Step | null, undone: Step[]) => Position}
 */
function resumed(game, before, undone) {
  // A save shows its last text again.
  const seen = before?.lastMove().shown ?? [];
  const shown = told(game).filter((passage) => !seen.some((each) => isSame(each, passage)));
  return Position.at(new Step(before, { ...game.record().move, shown }, game), undone);
}

/**
 * The journal stays as it was read, but for the last text, which is what is on show.
 * @type {(game: Game, done: Step[], undone: Step[]) => Position}
 */
function withNewRecord(game, done, undone) {
  const [entries, record] = [done.map(({ entry }) => entry), movesOf(game.record())];
  const places = [...entries.keys()].filter((n) => isStart(entries[n]) || isChoice(entries[n]));
  for (const [n, place] of places.slice(-record.length).entries()) {
    const others = Object.entries(entries[place]).filter(([key]) => !(key in MOVE_KEYS));
    entries[place] = { ...record[n], ...Object.fromEntries(others) };
  }
  const place = places[places.length - 1];
  const latest = entries[place];
  const isAnswer = (/** @type {Passage} */ { kind }) => EXCHANGE.includes(kind);
  latest.shown &&= [...latest.shown.filter(isAnswer), ...told(game)];
  const step = new Step(lineOf(entries.slice(0, place)), latest, game);
  const position = Position.at(step, [...done.slice(place + 1), ...undone]);
  return latest.shown ? position : withText(position);
}

/**
 * A save that a program made has no journal, but its record can give one.
 * @param {Position} position
 */
function withText({ game, step: last, undone }) {
  const step = ifPlayable(() =>
    last.since().reduce((/** @type {Step | null} */ before, old) => {
      const from = before?.game ?? { story: game.story, seed: game.seed };
      if (old.isNote) return new Step(before, old.entry, before?.game);
      const [after, entry] = again(from, old.entry);
      return new Step(before, { shown: told(after), ...entry }, after);
    }, null),
  );
  if (!step?.game || !isSameState(step.game, game)) {
    return resumed(new Game(game.story, game.machine, game.machine), null, []);
  }
  step.game = game;
  return Position.at(step, undone);
}

/**
 * A history from before saves had records, if its moves still lead to its save.
 * @type {(story: Story, save: Table, history: OldStep[]) => Position | null}
 */
function replayed(story, save, history) {
  const vouchedFor = (/** @type {Table} */ it) =>
    new Game(story, ...opened(story.linked, it, true));
  const saved = vouchedFor(save);
  const first = history.findLastIndex(({ verb }) => verb === "play" || verb === "resume");
  let step = journalOf(history.slice(0, Math.max(first, 0)));
  /** @type {Game | Start} */
  let game = { story, seed: saved.seed };
  for (const { verb, what, rolls = [], shown } of first < 0 ? [] : history.slice(first)) {
    if (verb === "note" && "machine" in game) {
      step = new Step(step, { note: what }, game);
    } else if (verb === "resume") {
      const taken = vouchedFor(parsed(what));
      [step, game] = [new Step(step, { ...taken.record().move, shown }, taken), taken];
    } else {
      const move = /** @type {Move} */ ({ verb, what, rolls: rolls.map((faces) => faces ?? []) });
      const after = finished(game, move);
      step = new Step(step, { ...entryOf(game, move, after), shown }, after);
      game = after;
    }
  }
  const fits = step?.game && !saved.notices.length && isSameState(step.game, saved);
  return step && fits ? Position.at(step) : null;
}

/** @param {OldStep[]} history */
function journalOf(history) {
  return lineOf(
    history.map(({ verb, what, shown }) => (verb === "note" ? { note: what } : { shown })),
  );
}
