// A journey as a line of steps, and a position on it. It follows `journeys/steps.py`.
//
// A step's entry is a move of the game's record with the passages that it `shown`, or else a
// `note`. Undo only moves the position, so what was undone is still on the line.

import { asParagraphs } from "../../engine/answers.js";
import { isChoice } from "../../engine/saves/record.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Table } from "../../engine/saves/tables.js" */
/** @import { Passage } from "./passages.js" */

/** The last of some steps. Lines that begin alike share their earlier ones. */
export class Step {
  /** The name of the stored part that ends here, if one does. */
  part = "";

  /**
   * @param {Step | null} before
   * @param {Table} entry
   * @param {Game | null} game Never changed. A step that was read has none until it is needed.
   */
  constructor(before, entry, game = null) {
    this.before = before;
    this.entry = entry;
    this.game = game;
    /** @type {number} */
    this.number = (before?.number ?? 0) + 1;
    /** @type {number} */
    this.moves = (before?.moves ?? 0) + Number(!this.isNote);
  }

  get isNote() {
    return "note" in this.entry;
  }

  get isRigging() {
    return "set" in this.entry || "force" in this.entry;
  }

  /** Whether play was taken up here from a save that the earlier steps do not explain. */
  get isResume() {
    return "snapshot" in this.entry && !this.isRigging && !("at" in this.entry);
  }

  /** @returns {Passage[]} */
  get shown() {
    return this.isNote ? [{ kind: "noted", text: this.entry.note }] : (this.entry.shown ?? []);
  }

  /**
   * What the player typed.
   * @returns {string}
   */
  get words() {
    return this.entry.note ?? this.entry.answer ?? "";
  }

  /**
   * The steps after an earlier one, or else all of them, up to this.
   * @param {Step | null} earlier
   */
  since(earlier = null) {
    const steps = [];
    for (const step of this.backwards()) {
      if (step === earlier) break;
      steps.push(step);
    }
    return steps.reverse();
  }

  /** @returns {Generator<Step>} */
  *backwards() {
    for (let step = /** @type {Step | null} */ (this); step; step = step.before) yield step;
  }

  lastMove() {
    for (const step of this.backwards()) if (!step.isNote) return step;
    return this;
  }
}

/** @type {(entries: Table[], before?: Step | null) => Step | null} */
export function lineOf(entries, before = null) {
  return entries.reduce((/** @type {Step | null} */ last, entry) => new Step(last, entry), before);
}

export class Position {
  /**
   * @param {Step} step
   * @param {Step} last Of the line. Those after `step` have been undone.
   */
  constructor(step, last) {
    this.step = step;
    this.last = last;
  }

  /**
   * At a new step. Notes are never undone, so it takes in any that come next.
   * @param {Step} first
   * @param {Step[]} undone
   */
  static at(first, undone = []) {
    let [step, last] = [first, first];
    for (const { entry, isNote } of undone) {
      const isNext = last === step && isNote;
      last = new Step(last, entry, isNext ? step.game : null);
      if (isNext) step = last;
    }
    return new Position(step, last);
  }

  get game() {
    return /** @type {Game} */ (this.step.game);
  }

  get undone() {
    return this.last.since(this.step);
  }

  /** The answer that was undone here, if one was. */
  get draft() {
    return (this.game.wantsText && this.undone[0]?.words) || "";
  }

  /** The entry of a move that was left here at a roll of the player's own dice, if one was. */
  get waiting() {
    const entry = this.undone[0]?.entry;
    return entry?.rolls && !entry.shown ? entry : null;
  }

  /** What the journal holds, the latest first. */
  *backwards() {
    yield* this.undone.filter((step) => step.isNote).reverse();
    yield* this.step.backwards();
  }

  steps() {
    return [...this.backwards()].reverse();
  }

  /**
   * Throws ChoiceError if it is too long.
   * @param {string} text
   */
  withNote(text) {
    const moves = this.undone.filter((step) => !step.isNote);
    return Position.at(new Step(this.#withNotes(), { note: asParagraphs(text) }, this.game), moves);
  }

  /**
   * What was undone is dropped, unless this very move was the next of it.
   * @type {(entry: Table, game: Game) => Position}
   */
  withMove(entry, game) {
    if (isSame(this.undone[0]?.entry, entry)) return this.redone(entry, game);
    return Position.at(new Step(this.#withNotes(), entry, game));
  }

  /**
   * After the next undone move, which an edit may have given another entry.
   * @type {(entry: Table, game: Game) => Position}
   */
  redone(entry, game) {
    const [next, ...rest] = this.undone;
    if (!isSame(next.entry, entry)) return Position.at(new Step(this.step, entry, game), rest);
    let step = Object.assign(next, { game });
    for (const each of rest) {
      if (!each.isNote) break;
      step = Object.assign(each, { game });
    }
    return new Position(step, this.last);
  }

  /**
   * With a move that could not be finished in place of what was undone.
   * @param {Table} entry
   */
  withUndone(entry) {
    const step = this.#withNotes();
    return new Position(step, new Step(step, entry));
  }

  /** With the move that was left at a roll taken back. Only its words are kept. */
  withoutWaiting() {
    const { rolls, ...entry } = this.last.entry;
    return entry.answer ? this.withUndone(entry) : Position.at(this.step);
  }

  /**
   * Whether an answer that was undone here is not on a later position's line.
   * @param {Position} later
   */
  losesWords(later) {
    if (later.last === this.last) return false;
    const answers = (/** @type {Step[]} */ steps) =>
      steps.filter((step) => step.words && isChoice(step.entry)).map((step) => step.words);
    const kept = answers(later.last.since(this.step));
    return answers(this.undone).some((words) => !kept.includes(words));
  }

  #withNotes() {
    const notes = this.undone.filter((step) => step.isNote);
    return notes.reduce((step, { entry }) => new Step(step, entry, this.game), this.step);
  }
}

/** @type {(one: unknown, other: unknown) => boolean} */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
