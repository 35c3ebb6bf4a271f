// The browser's database. docs/writing.md gives its format.

import { openDB } from "../libraries.js";

/** @import { Content } from "../types.js" */
/**
 * @typedef {{ story: string, name: string, tab: string, text: string, version: string, time: number }} Draft
 * @typedef {{ story: string, name: string, time: number, why: string, content: Content }} Version
 * @typedef {{ name: string, changed: number, downloaded: number, deleted?: number }} StoredStory
 * @typedef {{
 *   story: string, name: string, content: Content, version: string,
 *   lineEnd?: string, asImported?: Uint8Array<ArrayBuffer>,
 * }} StoredFile
 */

const FORMAT = 1;

/** @type {ReturnType<typeof openDB> | null} */
let opened = null;

export function database() {
  opened ??= openDB("wutherwyld-editor", FORMAT, {
    upgrade(db) {
      db.createObjectStore("stories", { keyPath: "name" });
      db.createObjectStore("files", { keyPath: ["story", "name"] });
      db.createObjectStore("drafts", { keyPath: ["story", "name", "tab"] });
      db.createObjectStore("versions", { keyPath: ["story", "name", "time"] });
    },
    terminated() {
      opened = null;
    },
  });
  return opened;
}

/**
 * Every key that begins with these parts.
 * @param {string[]} parts
 */
export function within(...parts) {
  return IDBKeyRange.bound(parts, [...parts, []]);
}

/** Enough to tell tabs, or versions of a file, apart. */
export function uniqueId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/**
 * The same work, failing in words for the author.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function stored(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    const isFull = error.name === "QuotaExceededError";
    throw new Error(
      isFull ? "This browser has no more room." : `This browser's storage failed: ${error.message}`,
    );
  }
}
