// Turns a position into a stored journey or save, and back.
//
// When the storage is full, room is made from finished journeys that hold no typed words. What
// still does not fit is owed, and is tried again with every later write.

import { unmarked } from "../../engine/emphasis.js";
import { SaveError, unless } from "../../engine/errors.js";
import { pattern } from "../../engine/patterns.js";
import { parsed } from "../../engine/saves/reading.js";
import { textOf } from "../../engine/saves/writing.js";
import { contentsOf, holdsWords, whole } from "../journeys/documents.js";
import { atItsRoll } from "../journeys/moves.js";
import { positionIn } from "../journeys/opening.js";
import { panelIfSound } from "../journeys/passages.js";
import { ifPlayable } from "../journeys/retracing.js";
import { tr } from "../translation.js";
import { entryAt } from "./store.js";

/** @import { Game, Story } from "../../engine/game.js" */
/** @import { Contents } from "../journeys/documents.js" */
/** @import { Position, Step } from "../journeys/steps.js" */
/** @import { About, Entry, Store, Version } from "./store.js" */
/**
 * One line of play, and the version of it that is in the store.
 * @typedef {Version & { beforeEdits: string[], number?: number }} Journey
 * @typedef {{ entry: Entry, about: About, contents: Contents, position: Position }} Opened
 */

// Each costs a load at the start.
const EDITS_REMEMBERED = 5;
// For a heading, at every move.
const STEPS_SEARCHED = 60;

/**
 * @param {string[]} beforeEdits
 * @returns {Journey}
 */
export function newJourney(beforeEdits = []) {
  return { entry: null, stored: null, beforeEdits };
}

export class Saves {
  /** @type {Map<Journey, Position>} What there was no room for, the latest last. */
  #owed = new Map();
  /** @type {Entry[]} Deleted to make room, and the player has not been told. */
  #pruned = [];
  /** @type {Set<string>} The keys of finished journeys that may not be, so that each is read once. */
  #spared = new Set();

  /**
   * @param {Story} story
   * @param {Store} store
   */
  constructor(story, store) {
    this.story = story;
    this.store = store;
  }

  /**
   * Throws SaveError.
   * @param {Entry} entry
   * @returns {Opened}
   */
  open(entry) {
    const contents = this.store.contents(entry);
    const about = this.store.about(entry);
    return { entry, about, contents, position: positionIn(this.story, contents) };
  }

  /** The journey that was left at a roll before its first question, if it still gets that far. */
  earlyStart() {
    const { start } = this.store;
    return (
      start && ifPlayable(() => atItsRoll({ story: this.story, seed: BigInt(start.seed) }, start))
    );
  }

  /**
   * The position in a file. Throws SaveError.
   * @param {string} text
   */
  imported(text) {
    return positionIn(
      this.story,
      contentsOf(parsed(text), () => null),
    );
  }

  /**
   * The text of a file. Throws SaveError.
   * @param {Position} position
   */
  exported(position) {
    return textOf(whole(position, aboutOf(position)));
  }

  /**
   * The journey that goes on from an entry. A named save, or a journey that had to change to fit
   * the story, is left as it is, and a new journey begins.
   * @param {Opened} opened
   * @returns {Journey}
   */
  journeyFrom({ entry, about, contents, position }) {
    const { name, number, before_edits: beforeEdits } = about;
    if (name) return newJourney();
    const isWhole = contents.isWhole && !position.game.notices.length;
    if (isWhole) return { entry, stored: contents.last, beforeEdits, number };
    return newJourney([entry.key, ...beforeEdits].slice(0, EDITS_REMEMBERED));
  }

  /**
   * A journey that was left because of an edit, and that fits the story again.
   * @param {Opened} latest
   */
  beforeEdit(latest) {
    for (const key of [...latest.about.before_edits].reverse()) {
      const earlier = unless([SaveError], () => this.open(entryAt(key)));
      if (earlier && !earlier.position.game.notices.length && !earlier.position.game.over) {
        return earlier;
      }
    }
    return null;
  }

  /**
   * Store a journey's next version, and all else that is owed. False if there is no room.
   * Throws SaveError.
   * @param {Journey} journey
   * @param {Position} position
   */
  keep(journey, position) {
    this.#owed.delete(journey);
    this.#owed.set(journey, position);
    return this.retry();
  }

  /** Store all that is owed. False if there is no room. Throws SaveError. */
  retry() {
    const isAllWritten = () => [...this.#owed].every(([journey, at]) => this.#write(journey, at));
    return this.#withRoom(() => this.store.retry() && isAllWritten());
  }

  /**
   * Add a named save. False if there is no room. Throws SaveError.
   * @param {string} name
   * @param {Position} position
   */
  add(name, position) {
    const about = { name, ...aboutOf(position) };
    return this.#withRoom(() => this.store.write("save", position, about) !== null);
  }

  /** @param {Journey} journey */
  owes(journey) {
    return this.#owed.has(journey);
  }

  /** @param {Journey} journey */
  stopOwing(journey) {
    this.#owed.delete(journey);
  }

  takePruned() {
    return this.#pruned.splice(0);
  }

  /** @type {(journey: Journey, position: Position) => boolean} */
  #write(journey, position) {
    const number =
      (journey.entry && this.store.has(journey.entry) && journey.number) || this.#nextNumber();
    const about = { ...aboutOf(position), number, before_edits: journey.beforeEdits };
    // One that cannot be saved at all throws, and so is not owed.
    this.#owed.delete(journey);
    const entry = this.store.write("journey", position, about, journey);
    if (entry) Object.assign(journey, { entry, stored: position.last, number });
    else this.#owed = new Map([[journey, position], ...this.#owed]);
    return entry !== null;
  }

  #nextNumber() {
    const numbers = this.store
      .list("journey")
      .map((e) => unless([SaveError], () => this.store.about(e))?.number);
    return Math.max(0, ...numbers.map((number) => number ?? 0)) + 1;
  }

  /** @param {() => boolean} write */
  #withRoom(write) {
    while (!write()) {
      const oldest = this.store.list("journey").findLast((entry) => this.#mayPrune(entry));
      if (!oldest) return false;
      this.store.delete(oldest);
      this.#pruned.push(oldest);
    }
    return true;
  }

  /** @param {Entry} entry */
  #mayPrune(entry) {
    const isOwed = [...this.#owed.keys()].some((journey) => journey.entry?.key === entry.key);
    if (!entry.over || isOwed || this.#spared.has(entry.key)) return false;
    const { isWhole, last, undone } = unless([SaveError], () => this.store.contents(entry)) ?? {};
    // A snapshot may hold words that no move shows.
    const isPlain = (/** @type {Step} */ step) => !holdsWords(step.entry) && !step.entry.snapshot;
    if (isWhole && !undone && last?.since().every(isPlain) && !this.store.draftsOf(entry).length) {
      return true;
    }
    this.#spared.add(entry.key);
    return false;
  }
}

/**
 * @param {Position} position
 * @returns {About}
 */
function aboutOf(position) {
  const { game, step } = position;
  const choices = step.moves - 1;
  return { place: placeOf(position), status: statusOf(game), choices, before_edits: [] };
}

/**
 * Where a game stands, after the latest heading with a number in it: "Day 2, The Ford".
 * @param {Position} position
 */
export function placeOf({ game, step }) {
  const place = game.place || (game.over ? tr("the end") : tr("where you left off"));
  const when = game.over ? "" : numberedHeading(step);
  if (!when || when === place || when === game.story.title) return place;
  return place === game.story.title ? when : tr("{when}, {place}", { when, place });
}

/** @param {Step} last */
function numberedHeading(last) {
  for (const { number, shown } of last.backwards()) {
    if (last.number - number > STEPS_SEARCHED) break;
    const found = shown.findLast(
      ({ kind, text }) => kind === "heading" && pattern("\\p{Nd}").test(text),
    );
    if (found) return unmarked(found.text);
  }
  return "";
}

/** @param {Game} game */
function statusOf(game) {
  const lines = panelIfSound(game, "status").map((line) => unmarked(line.text).trim());
  return lines.join("  ");
}
