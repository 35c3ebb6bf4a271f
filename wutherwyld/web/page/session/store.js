// A story's journeys, named saves and endings found. docs/publishing.md describes the format.
//
// Tabs share the storage and cannot lock it. So nothing here is ever overwritten: each version of
// a journey has a key of its own, and is removed only once the version that follows it is stored.

import { SaveError } from "../../engine/errors.js";
import { tr } from "../translation.js";
import { areSteps, History, uniqueId } from "./history.js";

/** @import { StoryStorage } from "./storage.js" */
/**
 * A named save, or one version of a journey. Its key holds all of this, so listing reads nothing.
 * @typedef {{ key: string, time: number, over: boolean }} Entry
 *
 * `place` and `status` describe it in a list. `edition` says which page made it. `beforeEdits`
 * are the keys of the journeys that this one left because the story had changed.
 * @typedef {{
 *   save: string, edition: string, name: string, place: string, status: string,
 *   beforeEdits: string[],
 * }} Contents
 */

const FORMAT = 1;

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

  /**
   * The latest first.
   * @param {"journey" | "save"} sort
   */
  list(sort) {
    const entries = this.#storage.keys(`${sort} `).map(entryAt);
    return entries.sort((a, b) => b.time - a.time);
  }

  /** @param {Entry} entry */
  has(entry) {
    return this.#storage.has(entry.key);
  }

  /**
   * Throws SaveError.
   * @param {Entry} entry
   * @returns {Contents}
   */
  read(entry) {
    if (!this.has(entry)) throw new SaveError(tr("Another tab has moved it on, or deleted it."));
    const record = this.#storage.read(entry.key);
    if (record?.format > FORMAT) throw new SaveError(tr("A newer version of this page made it."));
    const texts = [record?.save, record?.edition, record?.name, record?.place, record?.status];
    if (texts.some((text) => typeof text !== "string") || !Array.isArray(record.beforeEdits)) {
      throw new SaveError(tr("It is damaged."));
    }
    return record;
  }

  /**
   * Null if it is damaged: a save opens without it.
   * @param {Entry} entry
   */
  history(entry) {
    const recent = this.#storage.read(entry.key)?.recent;
    const chunks = this.#chunkIds(entry).map((id) => ({
      id,
      steps: this.#storage.read(`chunk ${id}`),
    }));
    const isSound = areSteps(recent) && chunks.every((chunk) => areSteps(chunk.steps));
    return isSound ? new History(chunks, recent) : null;
  }

  /**
   * Add an entry, and only then remove the one that it replaces. Null if there is no room.
   * @param {"journey" | "save"} sort
   * @param {Contents} contents
   * @param {History} history
   * @param {{ over: boolean, replacing?: Entry | null }} about
   */
  write(sort, contents, { chunks, recent }, { over, replacing }) {
    const storage = this.#storage;
    // Later than every other entry, even if the clock has been put back.
    const latest = replacing ?? this.list(sort)[0];
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1, (latest?.time ?? 0) + 1);
    const key = `${sort} ${this.#lastTime} ${uniqueId()}${over ? " over" : ""}`;
    const ids = chunks.map((chunk) => chunk.id);
    const stored = new Set(replacing ? this.#chunkIds(replacing) : []);
    const added = chunks.filter(({ id }) => !stored.delete(id) && !storage.has(`chunk ${id}`));
    const fits =
      added.every(({ id, steps }) => storage.write(`chunk ${id}`, steps)) &&
      storage.write(key, { format: FORMAT, ...contents, chunks: ids, recent });
    if (!fits) {
      for (const { id } of added) storage.remove(`chunk ${id}`);
      return null;
    }
    if (replacing) storage.remove(replacing.key);
    this.#removeIfUnused([...stored]);
    return entryAt(key);
  }

  /** @param {Entry} entry */
  delete(entry) {
    const ids = this.#chunkIds(entry);
    this.#storage.remove(entry.key);
    this.#removeIfUnused(ids);
  }

  /** The keys of the endings found, in the order of finding. */
  endings() {
    const keys = this.#storage.keys("ending ");
    keys.sort((a, b) => this.#storage.read(a) - this.#storage.read(b));
    return keys.map((key) => key.slice("ending ".length));
  }

  /**
   * False if there is no room.
   * @param {string} key
   */
  addEnding(key) {
    return this.#storage.write(`ending ${key}`, Date.now());
  }

  /**
   * @param {Entry} entry
   * @returns {string[]}
   */
  #chunkIds(entry) {
    const ids = this.#storage.read(entry.key)?.chunks;
    return Array.isArray(ids) ? ids : [];
  }

  /** @param {string[]} ids Of chunks, which a journey and the saves made in it share. */
  #removeIfUnused(ids) {
    if (!ids.length) return;
    const entries = [...this.list("journey"), ...this.list("save")];
    const used = new Set(entries.flatMap((entry) => this.#chunkIds(entry)));
    for (const id of ids) if (!used.has(id)) this.#storage.remove(`chunk ${id}`);
  }
}

/**
 * @param {string} key
 * @returns {Entry}
 */
export function entryAt(key) {
  const [, time, , over] = key.split(" ");
  return { key, time: Number(time) || 0, over: over === "over" };
}
