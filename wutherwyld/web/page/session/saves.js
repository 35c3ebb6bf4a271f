// Turns a position into a stored journey or save, and back.

import { unmarked } from "../../engine/emphasis.js";
import { SaveError } from "../../engine/errors.js";
import { tr } from "../translation.js";
import { resumed } from "./moves.js";
import { panelIfSound } from "./passages.js";
import { entryAt } from "./store.js";

/** @import { Game, Story } from "../../engine/game.js" */
/** @import { Position } from "./moves.js" */
/** @import { Contents, Entry, Store } from "./store.js" */
/**
 * One line of play, and the version of it that is in the store.
 * @typedef {{ entry: Entry | null, beforeEdits: string[] }} Journey
 * @typedef {{ entry: Entry, contents: Contents, position: Position }} Opened
 */

// Each costs a load at the start.
const EDITS_REMEMBERED = 5;

/** @returns {Journey} */
export function newJourney() {
  return { entry: null, beforeEdits: [] };
}

export class Saves {
  /**
   * @param {Story} story
   * @param {Store} store
   * @param {string} edition Differs between two pages that might not play the same moves alike.
   */
  constructor(story, store, edition) {
    this.story = story;
    this.store = store;
    this.edition = edition;
  }

  /**
   * Throws SaveError.
   * @param {Entry} entry
   * @returns {Opened}
   */
  open(entry) {
    const contents = this.store.read(entry);
    const game = this.story.loads(contents.save);
    const history = this.store.history(entry);
    const isSame = history && contents.edition === this.edition && !game.notices.length;
    return { entry, contents, position: isSame ? { game, history } : resumed(game, history) };
  }

  /**
   * The journey that goes on from an entry. A named save, or a journey that had to change to fit
   * the story, is left as it is, and a new journey begins.
   * @param {Opened} opened
   * @returns {Journey}
   */
  journeyFrom({ entry, contents: { name, beforeEdits }, position }) {
    if (name) return newJourney();
    if (!position.game.notices.length) return { entry, beforeEdits };
    return { entry: null, beforeEdits: [entry.key, ...beforeEdits].slice(0, EDITS_REMEMBERED) };
  }

  /**
   * A journey that was left because of an edit, and that fits the story again.
   * @param {Opened} latest
   */
  beforeEdit(latest) {
    for (const key of [...latest.contents.beforeEdits].reverse()) {
      try {
        const earlier = this.open(entryAt(String(key)));
        if (!earlier.position.game.notices.length && !earlier.position.game.over) return earlier;
      } catch (error) {
        if (!(error instanceof SaveError)) throw error;
      }
    }
    return null;
  }

  /**
   * Store a journey's next version. False if there is no room.
   * @param {Journey} journey
   * @param {Position} position
   */
  keep(journey, { game, history }) {
    const contents = { ...this.#contents(game), beforeEdits: journey.beforeEdits };
    const about = { over: game.over, replacing: journey.entry };
    const entry = this.store.write("journey", contents, history, about);
    journey.entry = entry ?? journey.entry;
    return entry !== null;
  }

  /**
   * Add a named save. False if there is no room.
   * @param {string} name
   * @param {Position} position
   */
  add(name, { game, history }) {
    const contents = { ...this.#contents(game), name };
    return this.store.write("save", contents, history, { over: game.over }) !== null;
  }

  /**
   * @param {Game} game
   * @returns {Contents}
   */
  #contents(game) {
    const described = { name: "", place: placeOf(game), status: statusOf(game) };
    return { save: game.dumps(), edition: this.edition, ...described, beforeEdits: [] };
  }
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
