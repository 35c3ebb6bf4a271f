// Earlier versions of files, and files that were deleted. The browser keeps them, on both hosts.

import { database, stored, within } from "./database.js";

/** @import { Content } from "../types.js" */
/** @import { Version } from "./database.js" */

// Of one file. Before those, the last of each day is kept.
const NEWEST_KEPT = 60;

let lastTime = 0;

/**
 * @param {string} story
 * @param {string} name
 * @param {Content} content
 * @param {string} why What was about to happen to it, such as "Before it was deleted".
 */
export function keepVersion(story, name, content, why) {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const version = { story, name, time: lastTime, why, content };
  return stored(async () => {
    const { store, done } = (await database()).transaction("versions", "readwrite");
    const work = async () => {
      await store.put(version);
      const keys = /** @type {[string, string, number][]} */ (
        await store.getAllKeys(within(story, name))
      );
      const day = (/** @type {number} */ n) => new Date(keys[n][2]).toDateString();
      const dropped = keys.slice(0, -NEWEST_KEPT).filter((_, n) => day(n) === day(n + 1));
      await Promise.all(dropped.map((key) => store.delete(key)));
    };
    await Promise.all([work(), done]);
  });
}

/**
 * The newest first.
 * @type {(story: string, name: string) => Promise<Version[]>}
 */
export async function versionsOf(story, name) {
  return (await (await database()).getAll("versions", within(story, name))).reverse();
}

/**
 * Each file that has any.
 * @param {string} story
 */
export async function namesWithVersions(story) {
  const keys = await (await database()).getAllKeys("versions", within(story));
  return [...new Set(keys.map((key) => /** @type {string[]} */ (key)[1]))];
}
