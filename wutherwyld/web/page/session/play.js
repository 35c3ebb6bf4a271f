// The game in play: where it stands, how it moves on, and the way back. It touches no DOM.
//
// Only the player ever deletes an unfinished journey. That holds because a version of a journey is
// replaced only by the game that came from that very version, by a move or by undo.

import { asOneLine } from "../../engine/answers.js";
import { ChoiceError, SaveError } from "../../engine/errors.js";
import { tr } from "../translation.js";
import { addEnding } from "./endings.js";
import { History } from "./history.js";
import { isStart, made, resumed, retraced, shownBy } from "./moves.js";
import { newJourney } from "./saves.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Move } from "./history.js" */
/** @import { Position } from "./moves.js" */
/** @import { Journey, Opened, Saves } from "./saves.js" */
/** @import { Entry } from "./store.js" */
/**
 * A move that is waiting for the player's own dice.
 * @typedef {{ before: Position | null, move: Move, game: Game }} Rolling
 */

export class Play {
  /** @type {Position | null} */
  position = null;
  journey = newJourney();
  /** @type {Rolling | null} */
  rolling = null;
  /** @type {Error | null} What stopped the last move. The position is the one before it. */
  fault = null;
  /** Whether the game has just reached an ending for the first time. */
  isNewEnding = false;
  /** Whether the last autosave went nowhere that outlasts the tab. */
  isUnsaved = false;
  /** @type {string[]} What the player has yet to be told about saving. */
  #remarks = [];
  /** @type {{ position: Position, journey: Journey }[]} */
  #earlier = [];

  /**
   * @param {Saves} saves
   * @param {{ ownDice: boolean }} settings
   * @param {bigint | null} seed Until a restore, every game has it, and none saves itself.
   * @param {() => void} onChange
   */
  constructor(saves, settings, seed, onChange) {
    this.saves = saves;
    this.story = saves.story;
    this.settings = settings;
    this.seed = seed;
    this.onChange = onChange;
  }

  /** The game as the player sees it, which may be part of the way through a move. */
  get game() {
    return this.rolling?.game ?? this.position?.game ?? null;
  }

  takeRemarks() {
    return this.#remarks.splice(0);
  }

  // Moving on

  /** Begin a new journey, and leave any other as it is. */
  start() {
    const seed = this.seed ?? crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000;
    const { entry } = this.journey;
    if (entry && !entry.over && !this.isUnsaved && this.saves.store.has(entry)) {
      this.#remarks.push(tr("Your last journey is kept in Saves."));
    }
    this.#make(null, { verb: "play", what: String(seed) });
  }

  /** @param {number} index */
  choose(index) {
    this.#make(this.position, { verb: "choose", what: String(index) });
  }

  /**
   * Throws ChoiceError if the text is too long.
   * @param {"answer" | "note"} verb
   * @param {string} typed
   */
  write(verb, typed) {
    this.#make(this.position, { verb, what: asOneLine(typed) });
  }

  /** @param {number[] | null} faces Null leaves them to the seed. */
  roll(faces) {
    if (!this.rolling) return;
    const { before, move, game } = this.rolling;
    this.#attempt(before, { ...move, rolls: [...(move.rolls ?? []), faces] }, () => {
      game.roll(faces);
      return game;
    });
  }

  /**
   * @param {Position | null} before
   * @param {Move} move
   */
  #make(before, move) {
    this.#attempt(before, move, () => made(this.story, before?.game, move, this.settings.ownDice));
  }

  /**
   * @param {Position | null} before
   * @param {Move} move
   * @param {() => Game} run
   */
  #attempt(before, move, run) {
    try {
      const game = run();
      this.fault = null;
      this.rolling = game.wantsDice ? { before, move, game } : null;
      if (!this.rolling) {
        const step = { ...move, shown: shownBy(before?.game, move, game) };
        const history = (before?.history ?? new History()).with(step);
        this.#go({ game, history }, before ? this.journey : newJourney());
        // A journey is not saved until something is chosen in it.
        if (before) this.#keep();
      }
    } catch (error) {
      if (error instanceof ChoiceError || !(error instanceof Error)) throw error;
      this.fault = error;
      this.rolling = null;
    }
    this.onChange();
  }

  // Restoring

  /** @param {Opened} opened */
  restore(opened) {
    this.#resume(opened.position, this.#journeyAt(opened.entry) ?? this.saves.journeyFrom(opened));
  }

  /** @param {Game} game From a file. */
  import(game) {
    this.#resume(resumed(game, null), newJourney());
  }

  /**
   * If it is the journey in play, the next move stores that again.
   * @param {Entry} entry
   */
  delete(entry) {
    this.saves.store.delete(entry);
    const journey = this.#journeyAt(entry);
    if (journey) journey.entry = null;
  }

  /**
   * The journey that has been played in this tab, and that an entry is the latest version of.
   * @param {Entry} entry
   */
  #journeyAt({ key }) {
    const journeys = [this.journey, ...this.#earlier.map((each) => each.journey)];
    return journeys.find((journey) => journey.entry?.key === key);
  }

  /**
   * @param {Position} position
   * @param {Journey} journey
   */
  #resume(position, journey) {
    // To continue from the title page changes nothing, so a tab that is playing is not disturbed.
    const isLookingOnly = !this.position && journey.entry !== null;
    this.seed = null;
    this.#go(position, journey);
    if (!isLookingOnly) this.#keep();
    this.onChange();
  }

  // Going back

  get canUndo() {
    if (!this.position) return false;
    const isInMove = Boolean(this.rolling || this.fault);
    return isInMove || this.#earlier.length > 0 || !isStart(this.position.history.last);
  }

  undo() {
    if (!this.canUndo) return;
    if (this.rolling || this.fault) {
      this.rolling = null;
      this.fault = null;
    } else {
      const back = this.#earlier.pop() ?? this.#retrace();
      if (back) {
        this.position = back.position;
        this.journey = back.journey;
        this.isNewEnding = false;
        this.#keep();
      }
    }
    this.onChange();
  }

  /** Fill in the positions from before the journey was restored, and take the last. */
  #retrace() {
    const { position, journey } = this;
    try {
      const positions = position ? retraced(this.story, position.history) : [];
      this.#earlier = positions.map((each) => ({ position: each, journey }));
    } catch {
      this.#remarks.push(tr("Undo cannot go back any further."));
    }
    return this.#earlier.pop();
  }

  /**
   * @param {Position} position
   * @param {Journey} journey
   */
  #go(position, journey) {
    if (this.position) this.#earlier.push({ position: this.position, journey: this.journey });
    this.position = position;
    this.journey = journey;
    this.rolling = null;
    this.fault = null;
    this.isNewEnding = position.game.over && addEnding(position.game, this.saves.store);
  }

  #keep() {
    if (this.seed !== null || !this.position) return;
    const { store } = this.saves;
    const { entry } = this.journey;
    const isTaken = entry !== null && !store.has(entry);
    const why = this.#stored(this.position);
    if (why && !this.isUnsaved) {
      this.#remarks.push(tr("This game is not being saved, but you can play on. {why}", { why }));
    } else if (!why && this.isUnsaved) {
      this.#remarks.push(tr("This game is being saved again."));
    } else if (!why && isTaken) {
      this.#remarks.push(tr("Another tab has taken up this journey, so yours is now kept apart."));
    }
    this.isUnsaved = Boolean(why);
  }

  /**
   * Store a position as the journey's next version, and say why if it will not last.
   * @param {Position} position
   */
  #stored(position) {
    try {
      if (!this.saves.keep(this.journey, position)) return whyFull();
      return this.saves.store.isForbidden ? whyForbidden() : "";
    } catch (error) {
      if (error instanceof SaveError) return error.message;
      throw error;
    }
  }
}

export function whyFull() {
  return tr("The browser's storage is full. Export a save to keep it, or delete an old journey.");
}

export function whyForbidden() {
  return tr("The browser does not let this page store anything. Export a save to keep it.");
}
