// A compiled story made ready to run: its declarations as objects, and functions built on use.

import { Body } from "./bodies.js";
import { stepOf } from "./frames.js";
import { EnumMember, Named, Routine, Shape, Table, Thing } from "./symbols.js";

/** @import { Site } from "./bodies.js" */
/** @import { Generated, KindData, StoryScript, Value } from "./data.js" */
/** @import { Cell, Variable } from "./symbols.js" */

/** Get one from `link`. */
export class LinkedStory {
  /** @type {Value[]} The declared values. */
  start = [];
  /** @type {Map<Generated, Site>} Of the routines that have been built. */
  sites = new Map();
  /** @type {Map<Routine, Body>} */
  #bodies = new Map();
  /** @type {Map<string, Value[]>} */
  #onceKeys = new Map();
  #code;
  /** @type {Map<Routine, number>} */
  #bodyNumbers = new Map();

  /**
   * @param {StoryScript} script
   * @param {object} operations
   */
  constructor(script, operations) {
    const { data } = script;
    this.compiled = data;
    this.words = data.words;
    this.packages = data.packages;
    this.name = data.packages[data.packages.length - 1];
    this.media = data.media;

    const build = (/** @type {Routine} */ routine) => this.body(routine).blocks[0];
    this.routines = data.routines.map((declared, n) => new Routine(n, declared, build));
    this.kinds = data.kinds.map((kind) => new Shape(kind.name, data.packages[kind.package]));
    this.things = data.things.map(({ name, package: story, title }, number) =>
      Object.assign(new Thing(name, data.packages[story]), { number, title: this.#routine(title) }),
    );
    for (const [n, kind] of this.kinds.entries()) this.#fill(kind, data.kinds[n]);
    for (const [n, thing] of this.things.entries()) this.#fill(thing, data.things[n]);
    this.members = data.members.map(({ name, package: story }, number) =>
      Object.assign(new EnumMember(name, data.packages[story]), { number }),
    );
    /** @type {Table[]} */
    this.tables = data.tables.map((table) => {
      /** @type {[number, number, Value][]} */
      const entries = table.entries.map(([low, high, each]) => [low, high, this.#valueOf(each)]);
      return new Table(data.packages[table.package], table, this.#routine(table.title), entries);
    });
    /** @type {Variable[]} */
    const variables = data.variables.map(({ name, key = name, type, assigned, ...declared }) => ({
      name,
      qualified: `${data.packages[declared.package]}.${name}`,
      key,
      type,
      assigned,
      initial: this.routines[declared.initial],
      title: this.#routine(declared.title),
      spendable: this.#routine(declared.spendable),
      priceNote: this.#routine(declared.price_note),
      onChange: this.#routine(declared.on_change),
    }));
    /** @type {Cell[]} */
    this.cells = data.cells.map(([variable, owner], slot) => {
      const thing = owner === null ? null : this.things[owner];
      const cell = { slot, variable: variables[variable], thing, owner: thing ? [thing] : [] };
      thing?.fields.set(cell.variable.key, cell);
      return cell;
    });
    for (const routine of this.routines) {
      routine.constant = this.#valueOf(routine.declared.constant);
      if (routine.constant === undefined) this.#bodyNumbers.set(routine, this.#bodyNumbers.size);
      else routine.run = giving(routine.constant);
    }

    this.toPlay = data.story === null ? null : this.things[data.story];
    this.panels = new Map(Object.entries(data.panels).map(([name, n]) => [name, this.routines[n]]));
    this.always = data.always.map((number) => this.routines[number]);
    this.anytime = data.anytime.map((number) => this.routines[number]);
    const [file, line, column] = data.nowhere;
    /** What to blame for a fault outside any routine. */
    this.nowhere = { file: data.files[file], line, column };
    this.#code = script.code(
      operations,
      stepOf,
      this.things,
      this.members,
      this.tables,
      this.cells,
      this.routines,
    );
  }

  /** @param {number | null | undefined} number */
  #routine(number) {
    return this.routines[number ?? -1] ?? null;
  }

  /**
   * @param {Shape} shape
   * @param {KindData} declared
   */
  #fill(shape, { parent, members }) {
    shape.parent = parent === null ? null : this.kinds[parent];
    for (const key of Object.keys(members)) shape.members.set(key, this.#routine(members[key]));
  }

  /**
   * @param {any} constant
   * @returns {Value}
   */
  #valueOf(constant) {
    if (typeof constant !== "object" || constant === null) return constant;
    if (Array.isArray(constant)) return constant.map((item) => this.#valueOf(item));
    if ("integer" in constant) return BigInt(constant.integer);
    if ("thing" in constant) return this.things[constant.thing];
    if ("member" in constant) return this.members[constant.member];
    return "table" in constant ? this.tables[constant.table] : this.routines[constant.routine];
  }

  /**
   * A routine's body, with its functions built.
   * @param {Routine} routine
   */
  body(routine) {
    let body = this.#bodies.get(routine);
    if (!body) {
      const number = /** @type {number} */ (this.#bodyNumbers.get(routine));
      const { bodies, files } = this.compiled;
      const data = Object.entries(bodies).map(([key, values]) => [
        key,
        values[number] ?? undefined,
      ]);
      body = new Body(routine, Object.fromEntries(data), files);
      const build = this.#code[body.compiled.builder ?? -1];
      [body.blocks, body.probes = {}] = build?.(body, body.texts) ?? [[routine.run]];
      for (const site of body.sites) this.sites.set(body.blocks[site.declared.block], site);
      routine.run = body.blocks[0];
      this.#bodies.set(routine, body);
    }
    return body;
  }

  /**
   * The one array that stands for a `[once]` mark, so that it can be a Map's key.
   * @param {Value[]} once The option as it is written, `self`, and its items.
   */
  onceKey(once) {
    const [option, ...rest] = once;
    const text = `${option.body.routine.number} ${option.number} ${keyText(rest)}`;
    if (!this.#onceKeys.has(text)) this.#onceKeys.set(text, once);
    return this.#onceKeys.get(text);
  }

  /** @param {string} name */
  builtInKind(name) {
    return /** @type {Shape} */ (this.kinds.find((kind) => kind.name === name)); // they come first
  }

  /** @param {Shape} kind */
  every(kind) {
    return this.things.filter((thing) => thing.isA(kind));
  }
}

/**
 * @param {Value} value
 * @returns {string}
 */
function keyText(value) {
  if (Array.isArray(value)) return `[${value.map(keyText)}]`;
  if (value instanceof Named) return value.qualified;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/**
 * The function of a formula whose value is known. It comes with no code, to keep the page small.
 * @param {Value} constant
 * @returns {Generated}
 */
function giving(constant) {
  return (m) => {
    m.steps -= 1;
    return constant;
  };
}
