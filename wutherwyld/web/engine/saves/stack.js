// Rebuilds the stack of calls. The first call whose place is in doubt starts again.

import { SaveError } from "../errors.js";
import { StoryEvent } from "../events.js";
import { onGround, STAGES } from "../frames.js";
import { CALLS } from "../limits.js";
import { Machine, playOn, startCall, startPlay } from "../machine.js";
import { BODY } from "../symbols.js";
import { surviving, withNewNames } from "./calls.js";
import { localsOf, outlineOf, sitesLike, stagesAround } from "./directory.js";
import { localsAt } from "./locals.js";
import { around, Moves } from "./moves.js";
import { changedNames } from "./names.js";
import { putIn, readState } from "./state.js";
import { ifFit, Unfit } from "./translator.js";

/** @import { Body, Site } from "../bodies.js" */
/** @import { Frame, Step } from "../frames.js" */
/** @import { Saved } from "./calls.js" */
/** @import { SavedRecord } from "./records.js" */
/** @import { SavedState } from "./state.js" */
/** @import { Translator } from "./translator.js" */

export class Stack {
  moves = new Moves();

  /**
   * @param {SavedRecord[]} records
   * @param {SavedState} state
   * @param {Translator} translator
   */
  constructor(records, state, translator) {
    this.story = translator.story;
    this.translator = translator;
    /** The state as each call began, and then as it was saved. */
    this.entries = [state];
    for (const record of [...records].reverse()) {
      this.entries.unshift(readState(record.record("entry"), this.entries[0], translator));
    }
    this.calls = surviving(records, this.entries, translator);
    this.allSurvive = this.calls.length === records.length;
    if (this.calls[0]?.routine !== null) {
      throw new SaveError("Nothing that was in play is left in the story.");
    }
  }

  /**
   * The step to go on with, and the text to show before it.
   * @param {Machine} machine
   * @param {Step} bottom
   * @param {StoryEvent[]} shown
   * @returns {[Step, StoryEvent[]]}
   */
  resume(machine, bottom, shown) {
    const steps = [bottom];
    ifFit(() => {
      for (const depth of this.calls.keys()) steps.push(this.#waiting(depth, steps[depth]));
    });
    const possible = this.#possibleMoves();
    // A move that is only possible is worth playing a scene again, but not a whole journey.
    // Nor is it worth that if each side has as many statements as before.
    const scene = this.#playAt(this.calls.length);
    const likely =
      scene && this.moves.gains().some(Boolean) ? possible.filter((n) => n >= scene) : [];
    const again = Math.min(steps.length - 1, ...new Set([...this.moves.certain(), ...likely]));
    if (possible.length && possible[0] < again) {
      const [thing] = this.calls[this.#playAt(possible[0])].args;
      this.translator.tell("save_rewritten", { name: machine.words(thing) });
    }
    putIn(this.entries[again], machine);
    if (again === this.calls.length) return [steps[again], shown];
    return this.#startAgain(machine, again, steps[again]);
  }

  #possibleMoves() {
    const then = this.translator.statements;
    return then === null ? [] : this.moves.possible(this.story.compiled.statements - then);
  }

  /**
   * The depth of the innermost `play` that is no deeper than this.
   * @param {number} depth
   */
  #playAt(depth) {
    const routines = this.calls.slice(0, depth + 1).map((call) => call.routine);
    return routines.lastIndexOf(null);
  }

  /**
   * @param {Machine} machine
   * @param {number} depth
   * @param {Step} back
   * @returns {[Step, StoryEvent[]]}
   */
  #startAgain(machine, depth, back) {
    const { routine, args, part } = this.calls[depth];
    const [thing] = this.calls[this.#playAt(depth)].args;
    const title = machine.words(thing);
    const label = routine && part !== BODY ? routine.declared.label : "";
    // A private name means nothing to a player.
    if (/(?:^|[. ])_/.test(label)) this.translator.tell("save_went_back_in", { name: title });
    else this.translator.tell("save_went_back", { name: label || title });
    if (!routine) return [onGround(startPlay, back, thing), []];
    const headings = part === BODY && thing.title ? [new StoryEvent("heading", title)] : [];
    return [onGround(startCall, back, routine, ...args), headings];
  }

  /**
   * Where a call waits for the next one in, or for the player. Throws Unfit.
   * @param {number} depth
   * @param {Step} back
   */
  #waiting(depth, back) {
    const { routine, args } = this.calls[depth];
    const inner = this.calls.at(depth + 1);
    if (!inner && !this.allSurvive) throw new Unfit();
    // A thing's stages are parts of its `play`, and no deeper than it.
    const nesting = Math.min(back.frame.depth + Number(back.block !== playOn), CALLS);
    const { values, marks, diceState } = this.entries[depth];
    const frame = { back, depth: nesting, routine, args, values, marks, diceState };
    if (!routine) return this.#inPlay(depth, frame, inner);
    return this.#inRoutine(depth, frame, inner, this.story.body(routine));
  }

  /**
   * @param {number} depth
   * @param {Frame} frame
   * @param {Saved | undefined} inner
   * @returns {Step}
   */
  #inPlay(depth, frame, inner) {
    const { translator } = this;
    const { record } = this.calls[depth];
    const [thing] = frame.args;
    const stage = STAGES.indexOf(inner?.part ?? "");
    if (stage < 0 || inner?.args[0] !== thing) throw new Unfit();
    const goal = record.has("goto") ? [translator.names.thing(record.string("goto"))] : [];
    if (goal.includes(null)) throw new Unfit();
    if (record.has("behind")) {
      const old = ["behind", "ahead"].map((side) =>
        record.strings(side).flatMap((name) => translator.outlineButNames(name).children),
      );
      const sides = stagesAround(thing, stage);
      const now = sides.map((side) =>
        side.flatMap((part) => outlineOf(this.story.body(part)).children),
      );
      this.moves.add(depth, old, now);
    }
    return { block: playOn, frame, live: [stage + 1, ...goal] };
  }

  /**
   * @param {number} depth
   * @param {Frame} frame
   * @param {Saved | undefined} inner
   * @param {Body} body
   * @returns {Step}
   */
  #inRoutine(depth, frame, inner, body) {
    const { record, parameters } = this.calls[depth];
    const place = this.translator.follow(record, body);
    if (!place) throw new Unfit();
    const callee = inner ? (inner.routine ?? "play") : "menu";
    const site = sitesLike(body.sites, place.number, callee).at(record.count("number", 1) - 1);
    if (!site) throw new Unfit();
    const { old, now } = place;
    if (old.item.code !== now.item.code && !this.#onlyRenamed(record, site)) throw new Unfit();
    const { original } = site.declared;
    if (original !== undefined && this.story.routines[original] !== callee) throw new Unfit();
    const given = withNewNames(record.record("locals").table, parameters);
    const then = putIn(this.entries[depth + 1], new Machine(this.story));
    const live = localsAt(site, place, given, frame.args, then, this.translator);
    if (this.translator.outlineButNames(record.string("in")) !== now.outline) {
      this.moves.add(depth, around(old), around(now));
    }
    return { block: body.blocks[site.declared.block], frame, live };
  }

  /**
   * Whether the waiting line differs only in names that the story no longer has.
   * @param {SavedRecord} record
   * @param {Site} site
   */
  #onlyRenamed(record, site) {
    const changed = changedNames(record.string("line", ""), site.declared.line ?? "");
    const live = localsOf(site).map((local) => local.name);
    const { names } = this.translator;
    return changed.length > 0 && !changed.some((n) => live.includes(n) || names.isStillDeclared(n));
  }
}
