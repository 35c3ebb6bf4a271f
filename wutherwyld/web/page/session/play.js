// The game in play: where it stands, how it moves on, and the way back. It touches no DOM.
//
// Only the player ever deletes an unfinished journey. That holds because a version of a journey is
// replaced only by the game that came from that very version, by a move or by undo.

import { unmarked } from "../../engine/emphasis.js";
import { ChoiceError, SaveError } from "../../engine/errors.js";
import { textOf } from "../../engine/saves/writing.js";
import { holdsWords, report } from "../journeys/documents.js";
import { atItsRoll, entryOf, exchange, made, moveIn, unfinishedEntry } from "../journeys/moves.js";
import { allRedone, ifPlayable } from "../journeys/retracing.js";
import { Position, Step } from "../journeys/steps.js";
import { tr, trPlural } from "../translation.js";
import { addEnding } from "./endings.js";
import { newJourney } from "./saves.js";
import { Visits } from "./visits.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Move, Rolling, Start } from "../journeys/moves.js" */
/** @import { Passage } from "../journeys/passages.js" */
/** @import { Journey, Opened, Saves } from "./saves.js" */
/** @import { Entry } from "./store.js" */
/**
 * A move that is being made, and the game that it is made in.
 * @typedef {{ before: Game | Start, move: Move }} Attempt
 *
 * Something to tell the player, and whether an exported save would help.
 * @typedef {{ text: string, offersFile?: boolean }} Remark
 */

export class Play {
  /** @type {Rolling | null} */
  rolling = null;
  /** @type {(Attempt & { error: Error }) | null} What stopped the last move. */
  fault = null;
  /** Whether the game has just reached an ending for the first time. */
  isNewEnding = false;
  /** Whether the last autosave went nowhere that outlasts the tab. */
  isUnsaved = false;
  /** @type {Game | null} The one that the last move was made in, until the player goes elsewhere. */
  gameBefore = null;
  /** Whether the last thing done was an undo, so that the player has read the text on show. */
  hasGoneBack = false;
  /** @type {Remark[]} What the player has yet to be told. */
  #remarks = [];
  #visits = new Visits();
  #hasWarned = false;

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

  get position() {
    return this.#visits.now?.position ?? null;
  }

  get journey() {
    return this.#visits.now?.journey ?? newJourney();
  }

  /** The game as the player sees it, which may be part of the way through a move. */
  get game() {
    return this.rolling?.game ?? this.position?.game ?? null;
  }

  get hasRemarks() {
    return this.#remarks.length > 0;
  }

  takeRemarks() {
    if (this.seed !== null && this.game?.wantsText && !this.#hasWarned) {
      this.#hasWarned = true;
      this.#remark(whyUnsaved());
    }
    this.#tellOfPruning();
    return this.#remarks.splice(0);
  }

  /** @type {(text: string, offersFile?: boolean) => void} */
  #remark(text, offersFile = false) {
    this.#remarks.push({ text, offersFile });
  }

  #tellOfPruning() {
    const pruned = this.saves.takePruned();
    for (const entry of pruned) this.#forget(entry);
    if (!pruned.length) return;
    this.#remark(
      trPlural(
        "To make room, your oldest finished journey was deleted. Its ending is still found.",
        "To make room, your {count} oldest finished journeys were deleted. Their endings are still found.",
        pruned.length,
      ),
    );
  }

  // Drafts

  /**
   * The name of the box for the open question's answer, for a note, or for a roll, in this game.
   * @param {"answer" | "note" | "faces"} sort
   */
  boxFor(sort) {
    const { position, rolling } = this;
    if (sort === "faces") {
      const moves = rolling?.move.verb === "play" ? 0 : position?.step.moves;
      return `${rolling?.game.seed} ${moves} roll ${rolling?.move.rolls.length}`;
    }
    return `${position?.game.seed} ${sort === "note" ? sort : position?.step.moves}`;
  }

  /** @type {(box: string, text: string) => void} */
  setDraft(box, text) {
    const { store } = this.saves;
    store.setDraft(box, text);
    // A draft is found again through its journey, which may have had no move to save it.
    if (text && !this.isUnsaved && !(this.journey.entry && store.retry())) this.#keep();
    this.#tellOfPruning();
  }

  /** Forget the faces of a roll that has been made or given up. */
  #dropFaces() {
    if (this.rolling) this.saves.store.setDraft(this.boxFor("faces"), "");
  }

  // Moving on

  /** Begin a new journey, and leave any other as it is. */
  start() {
    const seed = this.seed ?? crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000;
    const { entry } = this.journey;
    if (this.isUnsaved) {
      this.#remark(
        tr("Your last journey could not be saved. It is held only until you leave this page."),
      );
    } else if (entry && !entry.over && this.saves.store.has(entry)) {
      this.#remark(tr("Your last journey is kept in Saves."));
    }
    if (this.rolling?.move.verb === "play") this.#dropFaces();
    const start = { story: this.story, seed: BigInt.asUintN(64, BigInt(seed)) };
    this.#make(start, { verb: "play", what: "", rolls: [] });
  }

  /**
   * Go on with a journey that was left at a roll before its first question.
   * @param {Rolling} rolling
   */
  resumeStart(rolling) {
    this.#attempt(rolling, () => rolling.game);
  }

  /** @param {number} index */
  choose(index) {
    if (!this.position) return;
    this.#make(this.position.game, { verb: "choose", what: String(index), rolls: [] });
  }

  /**
   * Throws ChoiceError if the text is too long.
   * @param {string} typed
   */
  answer(typed) {
    if (this.position) this.#make(this.position.game, { verb: "answer", what: typed, rolls: [] });
  }

  /**
   * Throws ChoiceError if the text is too long.
   * @param {string} typed
   */
  note(typed) {
    const visit = this.#visits.now;
    if (!visit) return;
    visit.position = visit.position.withNote(typed);
    this.#keep();
    this.#remark(tr("Your note is in the journal."));
    this.onChange();
  }

  /** @param {number[] | null} faces Null leaves them to the seed. */
  roll(faces) {
    if (!this.rolling) return;
    const { before, move, game } = this.rolling;
    const rolls = [...move.rolls, faces ?? []];
    this.#dropFaces();
    this.#attempt({ before, move: { ...move, rolls } }, () => {
      game.roll(faces);
      while (game.wantsDice && !this.settings.ownDice) {
        rolls.push([]);
        game.roll(null);
      }
      return game;
    });
  }

  /** @type {(before: Game | Start, move: Move) => void} */
  #make(before, move) {
    this.#attempt({ before, move }, () => made(before, move, this.settings.ownDice));
  }

  /** @type {(attempt: Attempt, run: () => Game) => void} */
  #attempt({ before, move }, run) {
    try {
      const game = run();
      this.fault = null;
      this.rolling = game.wantsDice ? { before, move, game } : null;
      if (!this.rolling) this.#finish({ before, move }, game);
    } catch (error) {
      if (error instanceof ChoiceError || !(error instanceof Error)) throw error;
      this.fault = { before, move, error };
      this.rolling = null;
    }
    this.hasGoneBack = false;
    this.gameBefore = "machine" in before && !this.fault ? before : null;
    // A move that waits for dice, or an answer that met a fault, is kept as if it had been undone.
    const { position } = this;
    if ((this.rolling || this.fault) && position && move.verb !== "play") {
      const entry = unfinishedEntry(before, move);
      if (this.rolling) entry.rolls = move.rolls;
      if (this.rolling || (entry.answer && entry.answer !== position.draft)) {
        this.#changeLine(position.withUndone(entry));
      }
    }
    if (this.rolling && move.verb === "play" && this.seed === null) {
      this.saves.store.setStart({ seed: String(this.rolling.game.seed), rolls: move.rolls });
    }
    this.onChange();
  }

  /** @type {(attempt: Attempt, game: Game) => void} */
  #finish({ before, move }, game) {
    const entry = entryOf(before, move, game);
    if (move.verb === "play" || !this.position) {
      // A journey is not saved until something is chosen or rolled in it.
      this.#visits.enter(Position.at(new Step(null, entry, game)), newJourney());
      if (move.rolls.some((faces) => faces.length)) this.#keep();
    } else {
      this.#changeLine(this.position.withMove(entry, game));
    }
    this.#arrive();
  }

  /**
   * Go on from here. If that drops an answer, the old line becomes a journey of its own.
   * @param {Position} position
   */
  #changeLine(position) {
    const visit = this.#visits.now;
    if (visit && this.seed === null && visit.position.losesWords(position)) {
      const kept = visit.journey;
      visit.journey = newJourney(kept.beforeEdits);
      if (!this.#stored(kept, allRedone(visit.position))) {
        this.#remark(tr("The words that you undid are kept in Saves, as another journey."));
      }
    }
    this.#visits.moveOn(position);
    this.#keep();
  }

  /**
   * The text of a file by which the author can meet the fault that is on show, and whether the
   * player's own words are in it. Throws SaveError.
   */
  report() {
    const { fault, position } = this;
    const before = fault && !("machine" in fault.before) ? fault.before : position;
    if (!before) return null;
    const document = report(before, fault && unfinishedEntry(fault.before, fault.move));
    return { text: textOf(document), hasWords: document.record.moves.some(holdsWords) };
  }

  // Restoring

  /** @param {Opened} opened */
  restore(opened) {
    const journey = this.#journeyAt(opened.entry) ?? this.saves.journeyFrom(opened);
    // Later moves of that journey may be waiting for room, and this must not take their place.
    this.#resume(opened.position, this.saves.owes(journey) ? newJourney() : journey);
  }

  /** @param {Position} position From a file. */
  import(position) {
    this.#resume(position, newJourney());
  }

  /**
   * If it is the journey in play, the next move stores that again.
   * @param {Entry} entry
   */
  delete(entry) {
    const isInPlay = entry.key === this.journey.entry?.key;
    this.saves.store.deleteWithDrafts(entry);
    this.#forget(entry);
    if (this.isUnsaved && !isInPlay) this.#keep();
  }

  /** @param {Entry} entry */
  #forget(entry) {
    const journey = this.#journeyAt(entry);
    if (!journey) return;
    journey.entry = null;
    this.saves.stopOwing(journey);
  }

  /**
   * The journey that has been played in this tab, and that an entry is the latest version of.
   * @param {Entry} entry
   */
  #journeyAt({ key }) {
    return this.#visits.journeys.find((journey) => journey?.entry?.key === key);
  }

  /**
   * @param {Position} position
   * @param {Journey} journey
   */
  #resume(position, journey) {
    // To continue from the title page changes nothing, so a tab that is playing is not disturbed.
    // Any other journey is stored again, to be the one that Continue offers.
    const { latest } = this.saves.store;
    const isLookingOnly = !this.position && latest && latest.key === journey.entry?.key;
    this.seed = null;
    this.#visits.enter(position, journey);
    this.#arrive();
    if (!isLookingOnly) this.#keep();
    this.onChange();
  }

  #arrive() {
    const { position } = this;
    const waiting = position?.waiting;
    if (this.seed === null) this.saves.store.setStart(null);
    this.rolling = waiting ? ifPlayable(() => atItsRoll(position.game, waiting)) : null;
    this.fault = null;
    this.gameBefore = null;
    this.hasGoneBack = false;
    this.isNewEnding = Boolean(position?.game.over && addEnding(position.game, this.saves.store));
  }

  // Going back and forth

  /** Even in a story with no undo, it is the way back from a fault. */
  get canUndo() {
    const isAllowed = this.story.titlePage.undo || Boolean(this.fault);
    return isAllowed && this.position !== null && (this.#isInMove || this.#visits.canUndo);
  }

  get canRedo() {
    return this.story.titlePage.undo && !this.#isInMove && this.#visits.canRedo;
  }

  get #isInMove() {
    return Boolean(this.rolling || this.fault);
  }

  undo() {
    if (!this.canUndo) return;
    const [unfinished, visit] = [this.rolling ?? this.fault, this.#visits.now];
    const shown = this.position?.step.lastMove().shown ?? [];
    if (unfinished) {
      this.#dropFaces();
      this.#remark(takenBack(exchange(unfinished.before, unfinished.move)));
      if (unfinished.move.verb !== "play" && visit?.position.waiting) {
        this.#changeLine(visit.position.withoutWaiting());
      }
    } else if (this.#visits.undo()) {
      this.#remark(takenBack(this.#visits.now === visit ? shown : []));
      this.#keep();
    } else {
      this.#remark(tr("Undo cannot go back any further."));
    }
    this.#arrive();
    this.hasGoneBack = true;
    this.onChange();
  }

  redo() {
    const { position } = this;
    if (!position || !this.canRedo) return;
    try {
      const [next] = position.undone;
      // An answer that was never finished still needs its dice.
      if (next && !("shown" in next.entry)) {
        return this.#make(position.game, { ...moveIn(next.entry, position.game), rolls: [] });
      }
      this.#visits.redo();
      this.#keep();
      this.#arrive();
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      this.#remark(error.message);
    }
    this.onChange();
  }

  #keep() {
    if (this.seed !== null || !this.position) return;
    const { store } = this.saves;
    const { entry } = this.journey;
    const isTaken = entry !== null && !store.has(entry);
    const why = this.#stored(this.journey, this.position);
    if (why && !this.isUnsaved) {
      this.#remark(tr("This game is not being saved, but you can play on. {why}", { why }), true);
    } else if (!why && this.isUnsaved) {
      this.#remark(tr("This game is being saved again."));
    } else if (!why && isTaken) {
      this.#remark(tr("Another tab has taken up this journey, so yours is now kept apart."));
    } else if (!why && store.isFleeting && store.isFirstWarning()) {
      this.#remark(whyFleeting(), true);
    }
    this.isUnsaved = Boolean(why);
  }

  /**
   * Store a position as the journey's next version, and say why if it will not last.
   * @param {Journey} journey
   * @param {Position} position
   */
  #stored(journey, position) {
    try {
      if (!this.saves.keep(journey, position)) return whyFull();
      return this.saves.store.isForbidden ? whyForbidden() : "";
    } catch (error) {
      if (error instanceof SaveError) return error.message;
      throw error;
    }
  }
}

/** @param {Passage[]} shown What the move showed. A restart or a restore showed nothing. */
function takenBack(shown) {
  const answer = shown.find(({ kind }) => kind === "answer");
  if (answer) return tr("Taken back: {choice}", { choice: unmarked(answer.text) });
  if (shown.length) return tr("Your last move is taken back.");
  return tr("You are back in the journey that you left.");
}

export function whyFleeting() {
  return tr(
    "Inside another site's page, this browser may forget your saves when it quits. Export a save to keep it.",
  );
}

export function whyFull() {
  return tr("The browser's storage is full. Export a save to keep it, or delete an old journey.");
}

export function whyForbidden() {
  return tr("The browser does not let this page store anything. Export a save to keep it.");
}

export function whyUnsaved() {
  return tr("This game does not save itself. To keep your words, use Saves.");
}
