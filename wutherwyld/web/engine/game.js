// The engine's interface: a story, and a game of it. It follows the Python API (docs/python.md).

import { answerOption, wantsText } from "./answers.js";
import { ChoiceError, SaveError } from "./errors.js";
import { Notice } from "./events.js";
import { link } from "./linking.js";
import { Machine } from "./machine.js";
import { oddsOf } from "./odds/chances.js";
import { attempt, checkedFaces } from "./own_dice.js";
import { opened, parsed } from "./saves/reading.js";
import { movesOf } from "./saves/record.js";
import { recorded } from "./saves/trail.js";
import { textOf, withRecord } from "./saves/writing.js";
import * as titles from "./titles.js";

/** @import { StoryScript } from "./data.js" */
/** @import { StoryOption } from "./events.js" */
/** @import { Move } from "./own_dice.js" */
/** @import { Table } from "./saves/tables.js" */
/** @import { Trail } from "./saves/trail.js" */
/** @import { Thing } from "./symbols.js" */

export class Story {
  /** @param {StoryScript} script */
  constructor(script) {
    this.linked = link(script);
    this.name = this.linked.name;
    this.title = titles.storyTitle(this.linked);
    this.titlePage = titles.titlePage(this.linked);
  }

  /**
   * A new game, run to its first question. Throws PlayError.
   * @param {bigint} seed
   * @param {{ dice?: number[], ownDice?: boolean }} settings
   */
  start(seed, { dice = [], ownDice = false } = {}) {
    const machine = new Machine(this.linked, seed);
    machine.script = dice;
    const game = new Game(this, machine, machine, ownDice);
    game.move(/** @type {Thing} */ (this.linked.toPlay));
    return game;
  }

  /**
   * The game in a save's JSON, fitted to the story as it now reads. Throws SaveError.
   * @param {string} text
   */
  loads(text, { ownDice = false } = {}) {
    return new Game(this, ...opened(this.linked, parsed(text)), ownDice);
  }
}

/** One game: waiting for the player, or over. If a move fails, the game is as it was. */
export class Game {
  /** @type {Move | null} The move that is waiting for dice. */
  #unfinished = null;
  #trail;

  /**
   * @param {Story} story
   * @param {Machine} machine
   * @param {Trail} trail
   */
  constructor(story, machine, trail, ownDice = false) {
    this.#trail = trail;
    this.story = story;
    this.machine = machine;
    this.ownDice = ownDice;
  }

  /** What has happened since the last choice. Unlike Python's, it includes decoration. */
  get events() {
    return this.machine.events;
  }

  /** The dice that were rolled `openly` since the last choice. */
  get rolls() {
    return this.machine.rolls;
  }

  get text() {
    const shown = this.events.filter((event) => event.text || !event.file);
    return shown.map((event) => event.text).join("\n");
  }

  /** @returns {StoryOption[]} */
  get options() {
    return this.machine.options;
  }

  get locked() {
    return this.machine.options.locked ?? [];
  }

  get wantsText() {
    return wantsText(this.machine);
  }

  get routine() {
    return this.machine.menu?.declared.routine ?? false;
  }

  get wantsDice() {
    return this.#unfinished?.wanted ?? null;
  }

  get wantsDiceFor() {
    return this.#unfinished ? this.machine.purpose : "";
  }

  get notices() {
    return this.events.filter((event) => event instanceof Notice).map((event) => event.text);
  }

  get place() {
    return titles.place(this.machine);
  }

  get endings() {
    return titles.endings(this.machine);
  }

  get topics() {
    return titles.topics(this.machine);
  }

  get panels() {
    return [...this.machine.story.panels.keys()].filter((name) => !name.startsWith("_"));
  }

  /** @param {string} name */
  panel(name) {
    if (!this.panels.includes(name)) throw new ChoiceError(`There is no panel "${name}".`);
    return this.machine.panel(name);
  }

  get over() {
    return this.machine.over;
  }

  get ending() {
    return this.machine.ending?.name ?? null;
  }

  get seed() {
    return this.machine.seed;
  }

  /** @param {number} index */
  choose(index) {
    this.move(this.#option(index));
  }

  /** @param {string} text */
  answer(text) {
    this.move(answerOption(this.machine, text));
  }

  /**
   * Give the faces for `wantsDice`, or null to leave them to the seed. Returns them.
   * @param {number[] | null} faces
   */
  roll(faces = null) {
    const move = this.#unfinished;
    if (!move?.wanted) throw new ChoiceError("The game is not waiting for dice.");
    return this.#attempt({ ...move, answers: [...move.answers, checkedFaces(faces, move.wanted)] });
  }

  /** @param {number} index */
  odds(index) {
    return oddsOf(this.machine, this.#option(index));
  }

  /** An independent copy. It is cheap, since a move replaces the machine and never changes it. */
  fork() {
    const other = new Game(this.story, this.machine, this.#trail, this.ownDice);
    other.#unfinished = this.#unfinished;
    return other;
  }

  /** The game as the JSON of a save. Throws SaveError. */
  dumps() {
    return textOf(this.document({ moves: movesOf(this.record()) }));
  }

  /**
   * For the page: a save, with these keys in its record. Throws SaveError.
   * @param {Table} moves
   */
  document(moves) {
    return withRecord(this.machine, this.record(), moves);
  }

  /** For the page. Throws SaveError. */
  record() {
    if (this.#unfinished) throw new SaveError("A game cannot be saved while it waits for dice.");
    const now = recorded(this.#trail);
    this.#trail = now;
    return now.record;
  }

  /**
   * For `Story`: pick an option, or begin a thing.
   * @param {StoryOption | Thing} what
   */
  move(what) {
    if (this.ownDice) {
      this.#attempt({ before: this.machine, what, answers: [] });
    } else {
      const fork = this.machine.fork();
      fork.make(what);
      this.machine = fork;
      this.#trail = { earlier: this.#trail, what, rolls: [] };
    }
  }

  /** @param {number} index */
  #option(index) {
    const option = this.machine.options[index];
    if (!option) throw new ChoiceError(`There is no option ${index}.`);
    return option;
  }

  /** @param {Move} move */
  #attempt(move) {
    const { machine, unfinished, faces } = attempt(move);
    this.machine = machine;
    this.#unfinished = unfinished;
    if (!unfinished) this.#trail = { earlier: this.#trail, what: move.what, rolls: move.answers };
    return faces;
  }
}
