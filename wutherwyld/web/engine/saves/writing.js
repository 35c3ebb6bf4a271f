// Writes a game as a document, and that as JSON.

import { SaveError } from "../errors.js";
import { Notice } from "../events.js";
import { STAGES, stack } from "../frames.js";
import { FILE_BYTES } from "../limits.js";
import { equal } from "../operations.js";
import { outlineHash } from "../outlines.js";
import { Named, PICKS, Thing } from "../symbols.js";
import { AT_END, AT_LINE, AT_START, atStart } from "./detours.js";
import {
  directoryOf,
  FORMAT,
  hasSelf,
  LOOP_ITEMS,
  LOOP_PLACE,
  localsOf,
  outlineOf,
  REFERENCE,
  sitesLike,
  UNSET,
} from "./directory.js";
import { isTable } from "./record.js";
import { Spelling } from "./witness.js";

/** @import { Body } from "../bodies.js" */
/** @import { Value } from "../data.js" */
/** @import { Step } from "../frames.js" */
/** @import { Machine } from "../machine.js" */
/** @import { Routine } from "../symbols.js" */
/** @import { GameRecord } from "./record.js" */
/** @import { Snapshot } from "./state.js" */
/** @import { Table } from "./tables.js" */

const STATE_KEYS = ["seed", "scripted_dice", "ending", "over", "state", "calls"];
// The fewest bytes that an item of a list takes.
const ITEM_BYTES = 2;

/**
 * Throws SaveError.
 * @param {Table} document
 */
export function textOf(document) {
  const text = `${JSON.stringify(document)}\n`;
  // A UTF-16 unit is at most three bytes, so a short text need not be encoded to be measured.
  if (3 * text.length > FILE_BYTES && new TextEncoder().encode(text).length > FILE_BYTES) {
    throw tooLarge();
  }
  return text;
}

function tooLarge() {
  return new SaveError("This game cannot be saved: it would be over 32 megabytes.");
}

/**
 * A save with no record. Throws SaveError.
 * @param {Machine} machine
 */
export function documentOf(machine) {
  return new Writer(machine).document();
}

/** @param {Machine} machine */
export function snapshot(machine) {
  return JSON.stringify(documentOf(machine));
}

/**
 * A whole save. `more` is what its record holds of the moves. Throws SaveError.
 * @type {(machine: Machine, record: GameRecord, more: Table) => Table}
 */
export function withRecord(machine, record, more) {
  const [writer, spelling] = [new Writer(machine), new Spelling()];
  const question = spelling.question(machine);
  writer.named = new Set([...record.named, ...spelling.named]);
  const { end, ...document } = writer.document();
  const about = withoutEmpties({ reaches: stateHash(document), question, ...more });
  return { ...document, record: about, end };
}

/** @param {Table} document */
export function stateHash(document) {
  /** @type {(key: string, value: any) => unknown} */
  const inOrder = (_, value) =>
    isTable(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const state = STATE_KEYS.map((key) => document[key] ?? null);
  return outlineHash(JSON.stringify(state, inOrder));
}

class Writer {
  outlines = table();
  /** @type {Set<string>} */
  named = new Set();
  /** Lists share their items, so a small game can stand for gigabytes of save. */
  #room = FILE_BYTES;

  /** @param {Machine} machine */
  constructor(machine) {
    this.machine = machine;
    this.story = machine.story;
    this.directory = directoryOf(machine.story);
  }

  document() {
    const { machine, story } = this;
    const steps = machine.question ? stack(machine.question) : [];
    const { values, diceState } = machine;
    const state = {
      values,
      diceState,
      marks: steps.length ? machine.marksBeforeMenu : machine.marks,
    };
    const ending = steps.length ? steps.pop()?.live[0] : machine.ending;
    const shown = machine.events.filter(
      (event) => event.kind !== "question" && !(event instanceof Notice),
    );
    return withoutEmpties({
      format: FORMAT,
      story: story.name,
      uses: story.packages.slice(1, -1),
      plays: story.toPlay && this.#name(story.toPlay),
      title: story.compiled.title,
      edition: story.compiled.edition,
      seed: String(machine.seed),
      scripted_dice: machine.script,
      openly: machine.openly,
      ending: ending && this.#value(ending),
      over: machine.over,
      shown: shown.map(({ kind, marked, file }) => ({
        [kind]: marked,
        ...withoutEmpties({ file }),
      })),
      state: this.#state(state, null),
      calls: this.#calls(steps, state),
      outlines: this.outlines,
      fingerprints: Object.fromEntries(
        [...this.directory.fingerprints].filter(([name]) => this.named.has(name)),
      ),
      end: { whole: true },
    });
  }

  /** @param {Named} symbol */
  #name({ qualified }) {
    this.named.add(qualified);
    return qualified;
  }

  /**
   * @param {Value} value
   * @returns {unknown}
   */
  #value(value) {
    this.#room -= Array.isArray(value) ? ITEM_BYTES * value.length : (value?.length ?? 0);
    if (this.#room < 0) throw tooLarge();
    if (Array.isArray(value)) return value.map((item) => this.#value(item));
    if (value instanceof Named) return REFERENCE + this.#name(value);
    const isMarked = typeof value === "string" && value.startsWith(REFERENCE);
    return isMarked || value === null || typeof value === "bigint"
      ? REFERENCE + (value ?? "none")
      : value;
  }

  /**
   * A state, or how it differs from another.
   * @param {Snapshot} state
   * @param {Snapshot | null} other
   */
  #state({ values, marks, diceState }, other) {
    const [variables, fields, visits] = [table(), table(), table()];
    for (const { slot, variable, thing } of this.story.cells) {
      const countsPicks = variable.key.endsWith(PICKS);
      const isAlwaysSaved = !other && (!thing || variable.assigned) && !countsPicks;
      if (!isAlwaysSaved && equal(values[slot], (other?.values ?? this.story.start)[slot]))
        continue;
      if (thing) fields[this.#name(thing)] ??= table();
      if (thing) fields[thing.qualified][variable.key] = this.#value(values[slot]);
      else variables[variable.qualified] = this.#value(values[slot]);
      // So that its procedure is known if it is renamed.
      if (countsPicks && !thing) this.named.add(variable.qualified.replace(/\.[^.]*$/, ""));
    }
    /** @type {Table[][]} */
    const [once, vary] = [[], []];
    for (const key of new Set([...marks.keys(), ...(other?.marks.keys() ?? [])])) {
      const count = marks.get(key) ?? 0;
      if (count === (other?.marks.get(key) ?? 0)) continue;
      if (key instanceof Thing) visits[this.#name(key)] = count;
      else if (Array.isArray(key)) once.push({ ...this.#once(key), picked: count > 0 });
      else vary.push({ ...this.#place(key.body, key.item), number: key.number, turn: count });
    }
    const dice = diceState.toString(16).padStart(16, "0");
    return withoutEmpties({
      dice,
      variables,
      fields,
      visits,
      once: sorted(once),
      vary: sorted(vary),
    });
  }

  /** @param {Routine} routine */
  #outlined(routine) {
    const { name } = routine.declared;
    this.outlines[name] = this.story.body(routine).compiled.outline;
    this.named.add(name);
    return name;
  }

  /**
   * @param {Body} body
   * @param {number} item
   */
  #place(body, item) {
    const outline = outlineOf(body);
    return {
      in: this.#outlined(body.routine),
      at: outline.pathTo(outline.all[item + 1]).join("."),
    };
  }

  /** @param {Value[]} key */
  #once([{ body, declared }, owner, ...items]) {
    const { label, names: [name] = [] } = declared;
    const given = { label, name, self: owner && this.#value(owner), items: this.#value(items) };
    return { ...this.#place(body, declared.item), ...withoutEmpties(given) };
  }

  /**
   * Outermost first. Each gives its state on entry as it differs from the next one's.
   * @param {Step[]} steps Innermost first.
   * @param {Snapshot} state
   */
  #calls(steps, state) {
    const calls = steps.map((step, n) => {
      const { frame } = step;
      const inner = n ? steps[n - 1].frame : null;
      const callee = inner ? (inner.routine ?? "play") : "menu";
      const saved = frame.routine
        ? { ...this.#call(frame.routine, frame.args), ...this.#waiting(step, callee) }
        : this.#play(frame.args[0], step.live, callee);
      return { ...saved, entry: this.#state(frame, inner ?? state) };
    });
    return calls.reverse();
  }

  /**
   * @param {Thing} thing
   * @param {Value[]} live
   * @param {Routine | string} callee
   */
  #play(thing, [nextStage, goal], callee) {
    const stage = STAGES[nextStage - 1];
    const resumes = callee !== thing.part(stage) && stage;
    return withoutEmpties({ play: this.#name(thing), goto: goal && this.#name(goal), resumes });
  }

  /**
   * @param {Routine} routine
   * @param {Value[]} args
   */
  #call(routine, args) {
    const { saved_as: [sort, key] = ["", ""], name, parameters } = routine.declared;
    const isFinal = this.directory.callee(sort, key, hasSelf(routine) ? args[0] : null) === routine;
    const given = Object.fromEntries(
      parameters.map((each, n) => [each.name, this.#value(args[n])]),
    );
    return { ...(isFinal ? { [sort]: key } : { original: name }), arguments: given };
  }

  /**
   * @param {Step} step
   * @param {Routine | string} callee
   */
  #waiting({ block, live }, callee) {
    const site = this.story.sites.get(block);
    if (!site) return { resumes: block === atStart ? AT_START : AT_END };
    const { item, names, line } = site.declared;
    const locals = table();
    for (const [n, { name }] of localsOf(site).entries()) {
      if (name === LOOP_PLACE || name === "self" || live[n] === UNSET) continue;
      locals[names[n]] = this.#value(name === LOOP_ITEMS ? live[n].slice(live[n + 1]) : live[n]);
    }
    const number = sitesLike(site.body.sites, item, callee).indexOf(site) + 1;
    const awaits = number ? { number } : { resumes: AT_LINE };
    return { ...this.#place(site.body, item), line, ...awaits, locals };
  }
}

/**
 * With no prototype, since `__proto__` is a name that a story may use.
 * @returns {Table}
 */
function table() {
  return Object.create(null);
}

/** @param {Table[]} marks */
function sorted(marks) {
  const texts = marks.map((mark) => JSON.stringify(mark));
  return texts.sort().map((text) => JSON.parse(text));
}

/** @param {Table} entries */
function withoutEmpties(entries) {
  const isKept = (/** @type {unknown} */ value) =>
    value && (typeof value !== "object" || Object.keys(value).length);
  return Object.fromEntries(Object.entries(entries).filter(([, value]) => isKept(value)));
}
