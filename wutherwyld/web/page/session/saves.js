// Turns a position into a stored journey or save, and back.

import { unmarked } from "../../engine/emphasis.js";
import { SaveError } from "../../engine/errors.js";
import { parsed } from "../../engine/saves/reading.js";
import { textOf } from "../../engine/saves/writing.js";
import { contentsOf, whole } from "../journeys/documents.js";
import { positionIn } from "../journeys/opening.js";
import { panelIfSound } from "../journeys/passages.js";
import { tr } from "../translation.js";
import { entryAt } from "./store.js";

/** @import { Game, Story } from "../../engine/game.js" */
/** @import { Contents } from "../journeys/documents.js" */
/** @import { Position } from "../journeys/steps.js" */
/** @import { About, Entry, Store, Version } from "./store.js" */
/**
 * One line of play, and the version of it that is in the store.
 * @typedef {Version & { beforeEdits: string[] }} Journey
 * @typedef {{ entry: Entry, about: About, contents: Contents, position: Position }} Opened
 */

// Each costs a load at the start.
const EDITS_REMEMBERED = 5;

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
    return textOf(whole(position, aboutOf(position.game)));
  }

  /**
   * The journey that goes on from an entry. A named save, or a journey that had to change to fit
   * the story, is left as it is, and a new journey begins.
   * @param {Opened} opened
   * @returns {Journey}
   */
  journeyFrom({ entry, about: { name, before_edits: beforeEdits }, contents, position }) {
    if (name) return newJourney();
    const isWhole = contents.isWhole && !position.game.notices.length;
    if (isWhole) return { entry, stored: contents.last, beforeEdits };
    return newJourney([entry.key, ...beforeEdits].slice(0, EDITS_REMEMBERED));
  }

  /**
   * A journey that was left because of an edit, and that fits the story again.
   * @param {Opened} latest
   */
  beforeEdit(latest) {
    for (const key of [...latest.about.before_edits].reverse()) {
      try {
        const earlier = this.open(entryAt(key));
        if (!earlier.position.game.notices.length && !earlier.position.game.over) return earlier;
      } catch (error) {
        if (!(error instanceof SaveError)) throw error;
      }
    }
    return null;
  }

  /**
   * Store a journey's next version, after any that is still owed. False if there is no room.
   * @param {Journey} journey
   * @param {Position} position
   */
  keep(journey, position) {
    this.#owed.delete(journey);
    for (const [each, at] of this.#owed.set(journey, position)) {
      const about = { ...aboutOf(at.game), before_edits: each.beforeEdits };
      const entry = this.store.write("journey", at, about, each);
      if (!entry) return false;
      Object.assign(each, { entry, stored: at.last });
      this.#owed.delete(each);
    }
    return true;
  }

  /**
   * Add a named save. False if there is no room.
   * @param {string} name
   * @param {Position} position
   */
  add(name, position) {
    return this.store.write("save", position, { name, ...aboutOf(position.game) }) !== null;
  }
}

/**
 * @param {Game} game
 * @returns {About}
 */
function aboutOf(game) {
  return { place: placeOf(game), status: statusOf(game), before_edits: [] };
}

/** @param {Game} game */
export function placeOf(game) {
  return game.place || (game.over ? tr("the end") : tr("where you left off"));
}

/** @param {Game} game */
function statusOf(game) {
  const lines = panelIfSound(game, "status").map((line) => unmarked(line.text).trim());
  return lines.join("  ");
}
