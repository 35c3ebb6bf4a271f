// Rebuilds the stack of calls. The first call whose place is in doubt starts again.

import { SaveError } from "../errors.js";
import { StoryEvent } from "../events.js";
import { onGround, STAGES } from "../frames.js";
import { CALLS } from "../limits.js";
import { Machine, playOn, startCall, startPlay } from "../machine.js";
import { BODY } from "../symbols.js";
import { savedLocals, surviving } from "./calls.js";
import { localsOf, sitesLike } from "./directory.js";
import { localsAt } from "./locals.js";
import { ifFit, PRIVATE, Unfit } from "./mapper.js";
import { changedNames } from "./names.js";
import { argumentsFor, onlyRoute } from "./routes.js";
import { putIn, readState } from "./state.js";

/** @import { Body, Site } from "../bodies.js" */
/** @import { Value } from "../data.js" */
/** @import { Frame, Step } from "../frames.js" */
/** @import { Routine } from "../symbols.js" */
/** @import { Saved } from "./calls.js" */
/** @import { Former } from "./locals.js" */
/** @import { Snapshot } from "./state.js" */
/** @import { SavedTable } from "./tables.js" */
/** @import { Mapper } from "./mapper.js" */

export class Stack {
  /**
   * @param {SavedTable[]} savedCalls
   * @param {Snapshot} state
   * @param {Mapper} mapper
   */
  constructor(savedCalls, state, mapper) {
    this.story = mapper.story;
    this.mapper = mapper;
    this.saved = savedCalls;
    /** The state as each saved call began, and then as it was saved. */
    this.entries = [state];
    for (const table of [...savedCalls].reverse()) {
      this.entries.unshift(readState(table.table("entry"), this.entries[0], mapper));
    }
    this.calls = surviving(savedCalls, this.entries, mapper);
    if (this.calls[0]?.routine !== null) {
      throw new SaveError("Nothing that was in play is left in the story.");
    }
    // With an `anytime` block gone, the game is at the question where its option was picked.
    const gone = this.calls[this.calls.length - 1].place + 1;
    this.lostAnytime = savedCalls.at(gone)?.has("anytime") ?? false;
    if (this.lostAnytime) this.entries.splice(gone + 1);
  }

  /**
   * The step to go on with, and whether play has had to go back.
   * @param {Machine} machine
   * @param {Step} bottom
   * @returns {[Step, boolean]}
   */
  resume(machine, bottom) {
    let step = bottom;
    for (const [depth, saved] of this.calls.entries()) {
      const waiting = ifFit(() => this.#waiting(depth, step));
      if (!waiting) {
        putIn(this.entries[saved.place], machine);
        return [this.#startAgain(machine, depth, step), true];
      }
      step = waiting;
    }
    if (this.lostAnytime) {
      putIn(this.entries[this.entries.length - 1], machine);
      const [thing] = this.calls[this.#playAt(this.calls.length)].args;
      this.mapper.tell("save_went_back_in", { name: machine.words(thing) });
    }
    return [step, this.lostAnytime];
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
   */
  #startAgain(machine, depth, back) {
    const { routine, args, part } = this.calls[depth];
    const [thing] = this.calls[this.#playAt(depth)].args;
    const title = machine.words(thing);
    if (routine?.declared.role === "anytime") {
      this.mapper.tell("save_went_back_in", { name: title });
      return back;
    }
    const label = routine && part !== BODY ? routine.declared.label : "";
    // A private name means nothing to a player.
    if (PRIVATE.test(label)) this.mapper.tell("save_went_back_in", { name: title });
    else this.mapper.tell("save_went_back", { name: label || title });
    if (!routine) return onGround(startPlay, back, thing);
    machine.events = part === BODY && thing.title ? [new StoryEvent("heading", title)] : [];
    return onGround(startCall, back, routine, ...args);
  }

  /**
   * Where a call waits for the next one in, or for the player. Throws Unfit.
   * @param {number} depth
   * @param {Step} back
   */
  #waiting(depth, back) {
    const saved = this.calls[depth];
    const inner = this.calls.at(depth + 1);
    const isWhole = (inner?.place ?? this.entries.length - 1) === saved.place + 1;
    const frame = this.#frame(back, saved.routine, saved.args, this.entries[saved.place]);
    const body = saved.routine && this.story.body(saved.routine);
    const asSaved = () =>
      body ? this.#inRoutine(saved, frame, inner, body) : this.#inPlay(saved, frame, inner);
    const step = isWhole && ifFit(asSaved);
    if (step) return step;
    if (!body || !inner) throw new Unfit();
    return this.#byAnotherRoute(saved, frame, inner, body);
  }

  /** @type {(back: Step, routine: Routine | null, args: Value[], entry: Snapshot) => Frame} */
  #frame(back, routine, args, { values, marks, diceState }) {
    // A thing's stages are parts of its `play`, and no deeper than it.
    const depth = Math.min(back.frame.depth + Number(back.block !== playOn), CALLS);
    return { back, depth, routine, args, values, marks, diceState };
  }

  /** @type {(saved: Saved, frame: Frame, inner: Saved | undefined) => Step} */
  #inPlay({ table }, frame, inner) {
    const stage = STAGES.indexOf(inner?.part ?? "");
    if (stage < 0 || inner?.args[0] !== frame.args[0]) throw new Unfit();
    const goal = table.has("goto") ? [this.mapper.names.thing(table.string("goto"))] : [];
    if (goal.includes(null)) throw new Unfit();
    return { block: playOn, frame, live: [stage + 1, ...goal] };
  }

  /** @type {(saved: Saved, frame: Frame, inner: Saved | undefined, body: Body) => Step} */
  #inRoutine(saved, frame, inner, body) {
    const { table } = saved;
    const place = this.mapper.follow(table, body);
    if (!place) throw new Unfit();
    const callee = inner ? (inner.routine ?? "play") : "menu";
    const site = sitesLike(body.sites, place.number, callee).at(table.count("number", 1) - 1);
    if (!site) throw new Unfit();
    const { old, now } = place;
    if (old.item.code !== now.item.code && !this.#onlyRenamed(table, site)) throw new Unfit();
    const { original } = site.declared;
    if (original !== undefined && this.story.routines[original] !== callee) throw new Unfit();
    return this.#at(site, frame, place, savedLocals(saved), this.entries[saved.place + 1]);
  }

  /**
   * For a line that has changed, if the story has one way from there to the next call.
   * @type {(saved: Saved, frame: Frame, inner: Saved, body: Body) => Step}
   */
  #byAnotherRoute(saved, frame, inner, body) {
    const old = this.mapper.savedPlace(saved.table, body);
    const route = onlyRoute(body, old, inner, this.mapper);
    // A local may have moved, with its line, to another depth or another procedure.
    const bare = (/** @type {string} */ name) => name.replace(/@[0-9]+/g, "");
    const gone = this.saved.slice(saved.place + 1, inner.place).reverse();
    const every = [
      ...gone.flatMap((each) => [...each.table("locals").entries]),
      ...savedLocals(saved),
    ];
    const held = new Map(every.map(([name, value]) => [bare(name), value]));
    const unnamed = every.map(([name]) => name).filter((name) => name.startsWith("("));
    const names = route.flatMap((site) => site.declared.names.map(bare));
    const isLost = (/** @type {string} */ name) =>
      [names, unnamed].some((list) => list.filter((each) => each === name).length !== 1);
    if (unnamed.some(isLost)) throw new Unfit();
    const state = this.entries[saved.place + 1];
    return route.reduce((back, site, n) => {
      const args = n ? argumentsFor(site, inner, held, this.mapper) : [];
      const call = n ? this.#frame(back, site.body.routine, args, state) : frame;
      const found = site.declared.names.filter((name) => held.has(bare(name)));
      const given = new Map(found.map((name) => [name, held.get(bare(name))]));
      return this.#at(site, call, { old, sameIgnoringRenames: false }, given, state);
    }, frame.back);
  }

  /**
   * @param {Site} site
   * @param {Frame} frame
   * @param {Former} place
   * @param {Map<string, unknown>} given
   * @param {Snapshot} state
   * @returns {Step}
   */
  #at(site, frame, place, given, state) {
    const then = putIn(state, new Machine(this.story));
    const live = localsAt(site, place, given, frame.args, then, this.mapper);
    return { block: site.body.blocks[site.declared.block], frame, live };
  }

  /**
   * Whether the waiting line differs only in names that the story no longer has.
   * @param {SavedTable} table
   * @param {Site} site
   */
  #onlyRenamed(table, site) {
    const changed = changedNames(table.string("line", ""), site.declared.line ?? "");
    const live = localsOf(site).map((local) => local.name);
    const { names } = this.mapper;
    return changed.length > 0 && !changed.some((n) => live.includes(n) || names.isStillDeclared(n));
  }
}
