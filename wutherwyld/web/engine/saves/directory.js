// The names by which a save knows a story's things, variables and routines.

import { parse } from "../outlines.js";
import { EnumMember, Table, Thing } from "../symbols.js";

/** @import { Body, Site } from "../bodies.js" */
/** @import { LiveLocal, Type, Value } from "../data.js" */
/** @import { LinkedStory } from "../linked_story.js" */
/** @import { Item } from "../outlines.js" */
/** @import { Routine } from "../symbols.js" */

export const FORMAT = 3;
/** A string that starts with this names a thing, an enum member, a table or `none`. */
export const REFERENCE = "@";
/** In a new local that was never set and is never read. It is left out of later saves. */
export const UNSET = Symbol("unset");
export const LOOP_ITEMS = "(loop)";
export const LOOP_PLACE = "(place)";

/** @type {Record<string, string[]>} */
const BASIC = { int: ["number", "bigint"], bool: ["boolean"], text: ["string"] };

export class Directory {
  /** @param {LinkedStory} story */
  constructor(story) {
    this.story = story;
    const symbols = [...story.things, ...story.members, ...story.tables];
    const cells = story.cells.filter((cell) => !cell.thing);
    this.symbols = new Map(symbols.map((symbol) => [symbol.qualified, symbol]));
    this.variables = new Map(cells.map((cell) => [cell.variable.qualified, cell]));
    this.routines = new Map(story.routines.map((routine) => [routine.declared.name, routine]));
    /** @type {Map<string, Routine>} Of a procedure and its amendments, the last is the one that runs. */
    this.procedures = new Map();
    /** Of all that is declared at the left margin, and can be named in a line of code. */
    this.shortNames = new Set([...symbols, ...cells.map((c) => c.variable)].map((s) => s.name));
    for (const routine of story.routines) {
      const { saved_as: savedAs, role, label } = routine.declared;
      if (savedAs?.[0] === "procedure") this.procedures.set(savedAs[1], routine);
      if (role === "def" || role === "procedure") this.shortNames.add(label);
    }
    this.renamed = new Map(Object.entries(story.compiled.renamed));
    this.fingerprints = new Map(Object.entries(story.compiled.fingerprints));
    this.fingerprinted = new Map([...this.fingerprints].map(([name, mark]) => [mark, name]));
  }

  /**
   * The routine that a saved call names.
   * @param {string} sort
   * @param {string} name
   * @param {Thing | null} owner
   */
  callee(sort, name, owner) {
    if (sort === "original" || sort === "anytime") return this.routines.get(name);
    if (sort === "change") return (owner?.fields ?? this.variables).get(name)?.variable.onChange;
    return owner ? owner.routine(name) : this.procedures.get(name);
  }

  /**
   * Whether any value may stand where a type is wanted.
   * @param {Type} wanted
   * @param {Value} value
   * @returns {boolean}
   */
  holdsAll(wanted, value) {
    if (!Array.isArray(value)) return this.holds(wanted, value);
    return wanted[0] === "list" && value.every((each) => this.holdsAll(wanted[1], each));
  }

  /**
   * Whether a value that is not a list may stand where a type is wanted.
   * @param {Type} wanted
   * @param {Value} value
   */
  holds(wanted, value) {
    if (typeof wanted === "string") return wanted === "any" || BASIC[wanted].includes(typeof value);
    const { compiled, kinds, things } = this.story;
    const [sort, which] = wanted;
    if (sort === "enum") {
      return value instanceof EnumMember && compiled.enums[which].members.includes(value.number);
    }
    if (sort === "list" || value === null) return sort !== "list";
    if (sort !== "table") {
      return value instanceof Thing && value.isA((sort === "kind" ? kinds : things)[which]);
    }
    if (!(value instanceof Table)) return false;
    const { holds } = value.declared;
    const ofKinds = holds[0] === "kind" && which[0] === "kind";
    return ofKinds ? kinds[holds[1]].isA(kinds[which[1]]) : holds === which;
  }
}

/**
 * A function that works out its result once for each object.
 * @template {object} Key
 * @template Result
 * @param {(key: Key) => Result} make
 * @returns {(key: Key) => Result}
 */
function cached(make) {
  const results = new WeakMap();
  return (key) => (results.has(key) ? results : results.set(key, make(key))).get(key);
}

export const directoryOf = cached((/** @type {LinkedStory} */ story) => new Directory(story));

/** A routine's outline. The compiled story's item n is its `all[n + 1]`. */
export const outlineOf = cached(
  (/** @type {Body} */ body) => /** @type {Item} */ (parse(body.compiled.outline ?? "l000000")),
);

/** @param {Site} site */
export function localsOf({ body, declared }) {
  const live = body.compiled.live ?? [];
  return declared.locals.map((n) => /** @type {LiveLocal} */ (live.find((v) => v.number === n)));
}

/** @param {Routine} routine */
export function hasSelf(routine) {
  return routine.declared.parameters[0]?.name === "self";
}

/**
 * The sites in one line that wait for this routine, or for a "menu" or a "play", in order.
 * @param {Site[]} sites
 * @param {number} item
 * @param {Routine | string} callee
 */
export function sitesLike(sites, item, callee) {
  // An `anytime` block comes back to the menu.
  const family = (/** @type {Routine} */ { declared }) =>
    declared.role === "anytime" ? "menu" : declared.family;
  const awaited = typeof callee === "string" ? callee : family(callee);
  return sites.filter(({ declared }) => declared.item === item && declared.waits_for === awaited);
}
