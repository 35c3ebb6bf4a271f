// Rebuilds the stack of calls. A call whose place is in doubt starts again, or takes a detour.

import { SaveError } from "../errors.js";
import { StoryEvent } from "../events.js";
import { onGround, STAGES } from "../frames.js";
import { CALLS } from "../limits.js";
import { Machine, playOn, startCall, startPlay } from "../machine.js";
import { BODY } from "../symbols.js";
import { earliestRestart, savedLocals, surviving } from "./calls.js";
import * as detours from "./detours.js";
import { localsOf, sitesLike } from "./directory.js";
import { localsAt } from "./locals.js";
import { ifFit, PRIVATE, Unfit } from "./mapper.js";
import { changedNames } from "./names.js";
import { argumentsFor, onlyRoute } from "./routes.js";
import { putIn, readState } from "./state.js";

/** @import { Body, Site } from "../bodies.js" */
/** @import { Value } from "../data.js" */
/** @import { Frame, Step } from "../frames.js" */
/** @import { Path } from "../outlines.js" */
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
    if (this.calls[0]?.routine !== null || this.calls[0].place) {
      throw new SaveError("Nothing that was in play is left in the story.");
    }
    this.earliest = earliestRestart(savedCalls, this.calls, mapper);
    // The calls inside a scene or a part that is gone go with it, unless that would lose more.
    const places = this.calls.map(({ place }) => place);
    for (const [place, table] of [...savedCalls.entries()].slice(this.earliest)) {
      if (places.includes(place) || table.has("procedure")) continue;
      this.calls = this.calls.filter((call) => call.place < place);
    }
    // With an `anytime` block gone, the game is at the question where its option was picked.
    const gone = this.calls[this.calls.length - 1].place + 1;
    this.lostAnytime = gone >= this.earliest && this.#isAnytime(gone);
    if (this.lostAnytime) this.entries.splice(gone + 1);
  }

  /**
   * The step to go on with, and whether play has left the question where it was saved.
   * @param {Machine} machine
   * @param {Step} bottom
   * @returns {[Step, boolean]}
   */
  resume(machine, bottom) {
    let step = bottom;
    for (const [depth, saved] of this.calls.entries()) {
      const waiting = ifFit(() => this.#waiting(depth, step));
      const next = waiting ?? ifFit(() => this.#detour(depth, step));
      if (!next) {
        this.#takeState(saved.place, machine);
        return [this.#startAgain(machine, depth, step), true];
      }
      step = next;
      if (!waiting && !this.#keepsInner(depth)) {
        this.#takeState(this.earliest, machine);
        this.mapper.tell("save_went_on_in", { name: this.#title(depth, machine) });
        return [step, true];
      }
    }
    this.#takeState(this.entries.length - 1, machine);
    if (this.lostAnytime) {
      this.mapper.tell("save_went_back_in", { name: this.#title(this.calls.length, machine) });
    }
    return [step, this.lostAnytime];
  }

  /** @type {(place: number, machine: Machine) => void} */
  #takeState(place, machine) {
    putIn(this.entries[place], machine);
    for (const notice of this.entries[place].lostMarks?.values() ?? []) this.mapper.tell(...notice);
  }

  /** @param {number} place */
  #isAnytime(place) {
    return this.saved.at(place)?.has("anytime") ?? false;
  }

  /**
   * Whether a detour waits for the next call in, since that holds a scene or has had one.
   * @param {number} depth
   */
  #keepsInner(depth) {
    const inner = this.calls.at(depth + 1);
    if (!inner) return false;
    const wasKept = this.calls[depth].table.has("resumes");
    return wasKept || inner.place < this.earliest + Number(!inner.routine);
  }

  /** @type {(depth: number, machine: Machine) => string} */
  #title(depth, machine) {
    return machine.words(this.#knownPlay(depth));
  }

  /**
   * The innermost thing in play, no deeper than this, that has a title or a public name.
   * @param {number} depth
   */
  #knownPlay(depth) {
    const plays = this.calls.slice(0, depth + 1).filter(({ routine }) => !routine);
    const things = plays.map(({ args }) => args[0]);
    return things.filter(({ title, name }) => title || !PRIVATE.test(name)).at(-1) ?? things[0];
  }

  /**
   * @param {Machine} machine
   * @param {number} depth
   * @param {Step} back
   */
  #startAgain(machine, depth, back) {
    const { routine, args, part } = this.calls[depth];
    const title = this.#title(depth, machine);
    if (routine?.declared.role === "anytime") {
      this.mapper.tell("save_went_back_in", { name: title });
      return back;
    }
    const thing = !routine || part === BODY ? args[0] : null;
    const isKnownPlay = thing === this.#knownPlay(depth);
    if (routine && !thing && !PRIVATE.test(routine.declared.label)) {
      this.mapper.tell("save_went_back", { name: routine.declared.label });
    } else this.mapper.tell(isKnownPlay ? "save_went_back" : "save_went_back_in", { name: title });
    if (!routine) return onGround(startPlay, back, thing);
    machine.events = thing?.title ? [new StoryEvent("heading", title)] : [];
    return onGround(startCall, back, routine, ...args);
  }

  /**
   * Where a call waits for the next one in, or for the player. Throws Unfit.
   * @param {number} depth
   * @param {Step} back
   */
  #waiting(depth, back) {
    const saved = this.calls[depth];
    if (saved.table.has("resumes")) throw new Unfit();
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
  #inPlay(saved, frame, inner) {
    if (!inner || inner.args[0] !== frame.args[0]) throw new Unfit();
    return this.#afterStage(saved, frame, inner.part);
  }

  /** @type {(saved: Saved, frame: Frame, stage: any) => Step} */
  #afterStage({ table }, frame, stage) {
    const goal = table.has("goto") ? [this.mapper.names.thing(table.string("goto"))] : [];
    if (!STAGES.includes(stage) || goal.includes(null)) throw new Unfit();
    return { block: playOn, frame, live: [STAGES.indexOf(stage) + 1, ...goal] };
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
   * Where a call that is in doubt goes on from. Throws Unfit if it had better go back.
   * @type {(depth: number, back: Step) => Step}
   */
  #detour(depth, back) {
    const saved = this.calls[depth];
    const { table, place, routine, args } = saved;
    if (place >= this.earliest) throw new Unfit();
    const frame = this.#frame(back, routine, args, this.entries[place]);
    const resumes = table.string("resumes", "");
    if (!routine) {
      const stage = resumes || this.saved.at(place + 1)?.entries.get("part");
      return this.#afterStage(saved, frame, stage);
    }
    const body = this.story.body(routine);
    const hasLine = ![detours.AT_START, detours.AT_END].includes(resumes);
    const own =
      hasLine && this.#after(saved, frame, body, this.mapper.savedPlace(table, body).path, true);
    if (own) return own;
    if (this.#isFinished(depth, routine)) return { block: detours.atEnd, frame, live: [] };
    for (const path of hasLine ? detours.earlierPaths(table, this.mapper) : []) {
      const step = this.#after(saved, frame, body, path, false);
      if (step) return step;
    }
    return { block: detours.atStart, frame, live: [] };
  }

  /**
   * Whether it has nothing to do but return. The outermost never has: the game would end.
   * @type {(depth: number, routine: Routine) => boolean}
   */
  #isFinished(depth, { declared }) {
    if (declared.role === "anytime") return true;
    if (!this.#keepsInner(depth) || depth === 1 || declared.result) return false;
    const waiting = this.saved.slice(this.calls[depth].place, this.calls[depth + 1].place);
    return !waiting.some((each) => detours.hadMoreToDo(each, this.mapper));
  }

  /**
   * The step after one of a call's saved lines, if the story still has that.
   * @type {(saved: Saved, frame: Frame, body: Body, path: Path, isOwn: boolean) => Step | undefined}
   */
  #after(saved, frame, body, path, isOwn) {
    const { mapper } = this;
    const place = mapper.followPath(mapper.savedPlace(saved.table, body).outline, path, body);
    const orMenu = isOwn && (this.#isAnytime(saved.place + 1) || saved.table.has("resumes"));
    const site = place && detours.siteAfter(body, place, mapper, orMenu);
    if (!site) return undefined;
    const given = [...savedLocals(saved)].filter(([name]) => site.declared.names.includes(name));
    return ifFit(() => this.#at(site, frame, place, new Map(given), this.entries[saved.place + 1]));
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
