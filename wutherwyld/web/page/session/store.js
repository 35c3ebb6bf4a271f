// A story's journeys, named saves, drafts and endings found. docs/publishing.md has the format.
//
// Tabs share the storage and cannot lock it. So nothing here is ever overwritten: each version of
// a journey has a key of its own, and is removed only once the version that follows it is stored.

import { SaveError } from "../../engine/errors.js";
import { parsed } from "../../engine/saves/reading.js";
import { areFaces, isCount, isTable, isText, listOf } from "../../engine/saves/record.js";
import { contentsOf, head, partEnds, partOf, partsOf } from "../journeys/documents.js";
import { chunksOf, isOld, oldContents } from "../journeys/old_histories.js";
import { tr } from "../translation.js";

/** @import { Position, Step } from "../journeys/steps.js" */
/** @import { StoryStorage } from "./storage.js" */
/**
 * A named save, or one version of a journey. Its key holds all of this, so listing reads nothing.
 * @typedef {{ key: string, time: number, over: boolean }} Entry
 *
 * What it is listed by. `before_edits` are the keys of the journeys that this one left because
 * the story had changed. A journey's `number` counts from 1; an older one has none, and no `choices`.
 * @typedef {{
 *   name?: string, number?: number, choices?: number,
 *   place: string, status: string, before_edits: string[],
 * }} About
 *
 * @typedef {{ seed: string, rolls: number[][] }} EarlyStart
 *
 * A stored version of a journey, and its last step if that is how it was stored.
 * @typedef {{ entry: Entry | null, stored: Step | null }} Version
 */

export class Store {
  #storage;
  #lastTime = 0;

  /** @param {StoryStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  get isForbidden() {
    return this.#storage.isForbidden;
  }

  get isFleeting() {
    return this.#storage.isFleeting;
  }

  /** True only once for as long as the storage lasts. */
  isFirstWarning() {
    const isFirst = !this.#storage.has("warned");
    this.#storage.hold("warned", true);
    return isFirst;
  }

  /** Write the small values that there was no room for. False if there is still none. */
  retry() {
    return this.#storage.retry();
  }

  /**
   * The latest first.
   * @param {"journey" | "save"} sort
   */
  list(sort) {
    const entries = this.#storage.keys(`${sort} `).map(entryAt);
    return entries.sort((a, b) => b.time - a.time);
  }

  /** The journey to continue. */
  get latest() {
    return this.list("journey").find((entry) => !entry.over);
  }

  /** @param {Entry} entry */
  has(entry) {
    return this.#storage.has(entry.key);
  }

  /**
   * Throws SaveError.
   * @param {Entry} entry
   * @returns {About}
   */
  about(entry) {
    const stored = this.#read(entry);
    const about = isOld(stored) ? { ...stored, before_edits: stored.beforeEdits } : stored.journey;
    const { name = "", place, status, before_edits: keys } = about ?? {};
    const isSound = [name, place, status].every(isText) && listOf(isText)(keys);
    if (!isSound) throw new SaveError(tr("It is damaged."));
    const [number, choices] = [about.number, about.choices].map((n) => (isCount(n) ? n : 0));
    return { name, number, choices, place, status, before_edits: keys };
  }

  /**
   * Throws SaveError.
   * @param {Entry} entry
   */
  contents(entry) {
    const stored = this.#read(entry);
    if (isOld(stored)) return oldContents(stored, (key) => this.#storage.read(key));
    return contentsOf(parsed(JSON.stringify(stored)), (name) => this.#storage.read(`part ${name}`));
  }

  /** @param {Entry} entry */
  #read(entry) {
    if (!this.has(entry)) throw new SaveError(tr("Another tab has moved it on, or deleted it."));
    const stored = this.#storage.read(entry.key);
    if (!isTable(stored)) throw new SaveError(tr("It is damaged."));
    return stored;
  }

  /**
   * Add an entry, and only then remove the one that it replaces. Null if there is no room.
   * Throws SaveError.
   * @param {"journey" | "save"} sort
   * @param {Position} position
   * @param {About} about
   * @param {Version} replacing
   */
  write(sort, position, about, { entry: old, stored } = { entry: null, stored: null }) {
    const storage = this.#storage;
    // Later than every other entry, even if the clock has been put back.
    const latest = old ?? this.list(sort)[0];
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1, (latest?.time ?? 0) + 1);
    const key = `${sort} ${this.#lastTime} ${uniqueName()}${position.game.over ? " over" : ""}`;
    // A stored version vouches for its parts. Without one, they may have been deleted.
    const isVouchedFor = Boolean(old && stored && this.has(old));
    const added = [];
    for (const end of partEnds(position.last)) {
      if (end.part && isVouchedFor) break;
      if (!storage.has(`part ${end.part}`)) added.push({ end, name: end.part });
    }
    const fits =
      added.reverse().every(({ end }) => {
        end.part ||= uniqueName();
        return storage.write(`part ${end.part}`, partOf(end));
      }) && storage.write(key, head(position, about));
    if (!fits) {
      for (const { end, name } of added) {
        storage.remove(`part ${end.part}`);
        end.part = name;
      }
      return null;
    }
    if (old && stored && keepsParts(position.last, stored)) storage.remove(old.key);
    else if (old) this.delete(old);
    return entryAt(key);
  }

  /** @param {Entry} entry */
  delete(entry) {
    const unused = new Set(this.#parts(entry));
    this.#storage.remove(entry.key);
    // Journeys that began alike, and the saves made in them, share their parts.
    for (const other of unused.size ? [...this.list("journey"), ...this.list("save")] : []) {
      for (const key of this.#parts(other)) unused.delete(key);
    }
    for (const key of unused) this.#storage.remove(key);
  }

  /** @param {Entry} entry */
  #parts(entry) {
    const stored = this.#storage.read(entry.key) ?? {};
    if (isOld(stored)) return chunksOf(stored);
    const { parts } = partsOf(stored, (name) => this.#storage.read(`part ${name}`));
    return [...parts.keys()].filter(Boolean).map((name) => `part ${name}`);
  }

  /** The keys of the endings found, in the order of finding. */
  endings() {
    const keys = this.#storage.keys("ending ");
    keys.sort((a, b) => this.#storage.read(a) - this.#storage.read(b));
    return keys.map((key) => key.slice("ending ".length));
  }

  /** @param {string} key */
  addEnding(key) {
    this.#storage.hold(`ending ${key}`, Date.now());
  }

  /**
   * What has been typed in a box, and not yet sent.
   * @param {string} box
   */
  draft(box) {
    const text = this.#storage.read(`draft ${box}`);
    return typeof text === "string" ? text : "";
  }

  /** @type {(box: string, text: string) => void} */
  setDraft(box, text) {
    if (text) this.#storage.hold(`draft ${box}`, text);
    else this.#storage.remove(`draft ${box}`);
  }

  /**
   * The journey that is waiting for a roll before its first question, and so has no save yet.
   * @returns {EarlyStart | null}
   */
  get start() {
    const { seed, rolls } = this.#storage.read("start") ?? {};
    return isText(seed) && /^\d{1,19}$/.test(seed) && listOf(areFaces)(rolls)
      ? { seed, rolls }
      : null;
  }

  /** @param {EarlyStart | null} start */
  setStart(start) {
    if (start) this.#storage.hold("start", start);
    else if (this.#storage.has("start")) this.#storage.remove("start");
  }

  /**
   * The keys of the drafts that were typed in an entry's game.
   * @param {Entry} entry
   */
  draftsOf(entry) {
    return this.#storage.keys(`draft ${this.#storage.read(entry.key)?.seed} `);
  }

  /**
   * Delete an entry, and its drafts unless another entry is of the same game.
   * @param {Entry} entry
   */
  deleteWithDrafts(entry) {
    const drafts = this.draftsOf(entry);
    this.delete(entry);
    const others = drafts.length ? [...this.list("journey"), ...this.list("save")] : [];
    if (others.some((other) => this.draftsOf(other).includes(drafts[0]))) return;
    for (const key of drafts) this.#storage.remove(key);
  }
}

/**
 * Whether a line has all the parts of another. It looks only as far back as that one's last.
 * @type {(line: Step, other: Step) => boolean}
 */
function keepsParts(line, other) {
  const [theirs] = partEnds(other);
  for (const end of theirs ? partEnds(line) : []) {
    if (end.number <= theirs.number) return end.part === theirs.part;
  }
  return !theirs;
}

/** One that no other tab will pick. */
function uniqueName() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * @param {string} key
 * @returns {Entry}
 */
export function entryAt(key) {
  const [, time, , over] = key.split(" ");
  return { key, time: Number(time) || 0, over: over === "over" };
}
