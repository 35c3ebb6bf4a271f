// Finds a save's values and places in the story as it now reads, and notes what it cannot.

import { lengthOf } from "../emphasis.js";
import { unless } from "../errors.js";
import { ITEMS, LARGEST, SMALLEST, TEXT } from "../limits.js";
import { fit } from "../numbers.js";
import { parse, shared } from "../outlines.js";
import { filled } from "../wording.js";
import { follow, followMark, sameIgnoringRenames } from "./alignment.js";
import { outlineOf, REFERENCE } from "./directory.js";
import { Names, short } from "./names.js";
import { damaged } from "./tables.js";

/** @import { Body } from "../bodies.js" */
/** @import { Type, Value } from "../data.js" */
/** @import { Item, Path } from "../outlines.js" */
/** @import { Directory } from "./directory.js" */
/** @import { SavedTable } from "./tables.js" */
/**
 * An item, and the outline that it is in.
 * @typedef {{ outline: Item, path: Path, item: Item }} Position
 *
 * A saved place, and where it is now. `number` is the new item's, in the compiled story.
 * @typedef {{ old: Position, now: Position, number: number, sameIgnoringRenames: boolean }} Followed
 */

/** How JSON holds an integer that JavaScript would round. */
const LARGE = /^@-?[0-9]{1,19}$/;
/** Starts the fingerprint of a declaration that has little more to it than its name. */
const SLIGHT = "?";
const QUOTED_NAME = /`\{(\w+)\}`/g;
export const PRIVATE = /(?:^|[. ])_/;

/** Something saved that the story no longer has room for. */
export class Unfit extends Error {}

/**
 * What something gives, or undefined if it throws Unfit.
 * @type {<Result>(read: () => Result) => Result | undefined}
 */
export const ifFit = (read) => unless([Unfit], read);

export class Mapper {
  /** @type {Set<string>} */
  notices = new Set();
  /** @type {Map<string, Item>} */
  #parsed = new Map();
  #document;
  #outlines;

  /**
   * @param {Directory} directory
   * @param {SavedTable} document
   */
  constructor(directory, document) {
    this.directory = directory;
    this.story = directory.story;
    this.names = new Names(directory, document);
    this.#document = document;
    this.#outlines = document.table("outlines");
    for (const [old, now] of this.names.recognised) {
      if (directory.fingerprints.get(now)?.startsWith(SLIGHT)) {
        this.tell("save_replaced", { name: short(old), new: short(now) });
      }
    }
  }

  /**
   * A name in backticks is one from the source, which a player has never seen.
   * @param {string} words
   * @param {Record<string, string>} values
   */
  tell(words, values = {}) {
    let form = this.story.words[words];
    const names = [...form.matchAll(QUOTED_NAME)].map(([, key]) => [key, values[key]]);
    if (names.some(([, name]) => PRIVATE.test(name))) form = this.story.words.save_private;
    const plain = Object.fromEntries(names.map(([key, name]) => [key, name.replace(/[._]/g, " ")]));
    this.notices.add(filled(form.replace(QUOTED_NAME, "“{$1}”"), { ...values, ...plain }));
  }

  /** @param {string} name */
  dropped(name) {
    this.tell("save_dropped", { name: short(name) });
  }

  /**
   * A saved value, as the type that it must now have. Throws Unfit.
   * @param {unknown} saved
   * @param {Type} wanted
   * @returns {Value}
   */
  value(saved, wanted) {
    if (Array.isArray(saved)) {
      if (wanted[0] !== "list" || saved.length > ITEMS) throw new Unfit();
      return saved.flatMap((each) => (this.#gone(each) ? [] : [this.value(each, wanted[1])]));
    }
    const value = this.#plain(saved);
    if (!this.directory.holds(wanted, value)) throw new Unfit();
    return value;
  }

  /** @param {unknown} saved */
  #plain(saved) {
    if (typeof saved === "boolean") return saved;
    if (Number.isSafeInteger(saved)) return Number(saved) + 0; // adding 0 turns -0 into 0
    if (typeof saved !== "string" || lengthOf(saved) > TEXT + 1 || this.#gone(saved)) {
      throw new Unfit();
    }
    if (LARGE.test(saved)) {
      const number = BigInt(saved.slice(1));
      if (number < SMALLEST || number > LARGEST) throw new Unfit();
      return fit(number);
    }
    const name = referredTo(saved);
    if (name === null) return saved.slice(Number(saved.startsWith(REFERENCE)));
    return this.directory.symbols.get(this.names.current(name)) ?? null;
  }

  /** @param {unknown} saved */
  #gone(saved) {
    const name = referredTo(saved) ?? "none";
    if (name === "none" || this.directory.symbols.has(this.names.current(name))) return false;
    this.dropped(name);
    return true;
  }

  /**
   * A saved outline, with its hashes brought up to date with a routine's `renamed` names.
   * @param {string} name
   * @param {Body | undefined} body
   */
  outline(name, body) {
    const key = `${body?.routine.number} ${name}`;
    const old = this.#parsed.get(key) ?? parse(this.#outlines.string(name), body?.compiled.former);
    if (!old) throw damaged(`the outline of \`${name}\` cannot be read`);
    this.#parsed.set(key, old);
    return old;
  }

  /** Whether all that the save holds of its story is as it was. */
  seesNoEdit() {
    const document = this.#document;
    if (document.has("edition")) return document.string("edition") === this.story.compiled.edition;
    const isSame = (/** @type {string} */ name) => {
      const body = this.body(name);
      return body && this.outline(name, body).written === outlineOf(body).written;
    };
    return this.names.haveSameFingerprints() && [...this.#outlines.entries.keys()].every(isSame);
  }

  /** @param {string} name */
  body(name) {
    const routine = this.names.routine(name);
    return routine && this.story.body(routine);
  }

  /** Whether the routines that were saved have anything in common with their namesakes. */
  recognisesStory() {
    for (const name of this.#outlines.entries.keys()) {
      const body = this.body(name);
      if (!body) continue;
      const [old, now] = [this.outline(name, body), outlineOf(body)];
      if (old.written === now.written || shared(old.allWords, now.allWords)) return true;
    }
    return this.#outlines.entries.size === 0;
  }

  /**
   * A place in the outline that it was saved with.
   * @param {SavedTable} place
   * @param {Body | undefined} body
   * @returns {Position}
   */
  savedPlace(place, body) {
    const name = place.string("in");
    const outline = this.outline(name, body);
    const path = outline.path(place.string("at"));
    if (!path) throw damaged(`a place in \`${name}\` is not in its outline`);
    return { outline, path, item: outline.at(path) };
  }

  /**
   * Where a saved place is in a routine, if that can be told.
   * @param {SavedTable} place
   * @param {Body} body
   * @returns {Followed | null}
   */
  follow(place, body, { mark = false } = {}) {
    const { outline, path } = this.savedPlace(place, body);
    return this.followPath(outline, path, body, { mark });
  }

  /**
   * @param {Item} outline As it was saved.
   * @param {Path} path
   * @param {Body} body
   * @returns {Followed | null}
   */
  followPath(outline, path, body, { mark = false } = {}) {
    const [old, now] = [{ outline, path, item: outline.at(path) }, outlineOf(body)];
    const same = isSameButNames(old.outline, body);
    const found = same ? old.path : (mark ? followMark : follow)(old.path, old.outline, now);
    if (!found) return null;
    return {
      old,
      now: { outline: now, path: found, item: now.at(found) },
      number: now.all.indexOf(now.at(found)) - 1,
      sameIgnoringRenames: same,
    };
  }
}

/** @type {(old: Item, body: Body) => boolean} */
function isSameButNames(old, body) {
  return sameIgnoringRenames(old, outlineOf(body), body.compiled.inserting ?? []);
}

/** @param {unknown} saved */
function referredTo(saved) {
  if (typeof saved !== "string" || !saved.startsWith(REFERENCE) || LARGE.test(saved)) return null;
  return saved[1] === REFERENCE ? null : saved.slice(1);
}
