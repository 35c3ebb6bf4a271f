// The engine's interface: a story, and a game of it. It follows the Python API (docs/python.md).

import { answerOption, wantsText } from "./answers.js";
import { ChoiceError, SaveError } from "./errors.js";
import { Notice } from "./events.js";
import { link } from "./linking.js";
import { Machine } from "./machine.js";
import { oddsOf } from "./odds/chances.js";
import { attempt, checkedFaces } from "./own_dice.js";
import { loads } from "./saves/reading.js";
import { dumps } from "./saves/writing.js";
import * as titles from "./titles.js";

/** @import { StoryScript } from "./data.js" */
/** @import { StoryOption } from "./events.js" */
/** @import { Move } from "./own_dice.js" */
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
    const game = new Game(this, machine, ownDice);
    game.move((fork) => fork.begin(/** @type {Thing} */ (this.linked.toPlay)));
    return game;
  }

  /**
   * The game in a save's JSON, fitted to the story as it now reads. Throws SaveError.
   * @param {string} text
   */
  loads(text, { ownDice = false } = {}) {
    return new Game(this, loads(this.linked, text), ownDice);
  }
}

/** One game: waiting for the player, or over. If a move fails, the game is as it was. */
export class Game {
  /** @type {Move | null} The move that is waiting for dice. */
  #unfinished = null;

  /**
   * @param {Story} story
   * @param {Machine} machine
   */
  constructor(story, machine, ownDice = false) {
    this.story = story;
    this.machine = machine;
    this.ownDice = ownDice;
  }

  /** What has happened since the last choice. Unlike Python's, it includes decoration. */
  get events() {
    return this.machine.events;
  }

  /** The dice rolled since the last choice, for the page to draw. Python has no twin of this. */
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
    this.#pick(this.#option(index));
  }

  /** @param {string} text */
  answer(text) {
    this.#pick(answerOption(this.machine, text));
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
    const other = new Game(this.story, this.machine, this.ownDice);
    other.#unfinished = this.#unfinished;
    return other;
  }

  /** The game as the JSON of a save. Throws SaveError. */
  dumps() {
    if (this.#unfinished) throw new SaveError("A game cannot be saved while it waits for dice.");
    return dumps(this.machine);
  }

  /**
   * For `Story`: run something on a fork of the machine, and go on from there.
   * @param {(fork: Machine) => void} run
   */
  move(run) {
    if (this.ownDice) {
      this.#attempt({ before: this.machine, run, answers: [] });
    } else {
      const fork = this.machine.fork();
      run(fork);
      this.machine = fork;
    }
  }

  /** @param {number} index */
  #option(index) {
    const option = this.machine.options[index];
    if (!option) throw new ChoiceError(`There is no option ${index}.`);
    return option;
  }

  /** @param {StoryOption} option */
  #pick(option) {
    const step = this.machine.picked(option);
    this.move((fork) => fork.run(step));
  }

  /** @param {Move} move */
  #attempt(move) {
    const { machine, unfinished, faces } = attempt(move);
    this.machine = machine;
    this.#unfinished = unfinished;
    return faces;
  }
}
