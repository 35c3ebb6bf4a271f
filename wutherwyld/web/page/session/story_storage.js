// Finds a story's part of the browser's storage, and follows a story whose key has changed.

import { SaveError } from "../../engine/errors.js";
import { Saves } from "./saves.js";
import { StoryStorage } from "./storage.js";
import { Store } from "./store.js";

/** @import { Game, Story } from "../../engine/game.js" */

/**
 * The key is its ifid, or else its name and title. It takes over what was kept before it had an
 * ifid, or under another name or another title, if those saves prove to be its own.
 * @param {Story} story
 */
export function storageOf(story) {
  const { name, linked, titlePage } = story;
  const plain = `${name}:${linked.compiled.title}`;
  const key = titlePage.ifid.toUpperCase() || plain;
  const storage = new StoryStorage(key);
  for (const other of storage.storyKeys()) {
    const isLike = other.startsWith(`${name}:`) || other.endsWith(`:${linked.compiled.title}`);
    if (other === key || !isLike) continue;
    const former = new StoryStorage(other);
    const isOurs = (/** @type {Game} */ game) => other === plain || !game.notices.length;
    if (opensSome(story, new Store(former), isOurs)) storage.adopt(former);
  }
  return storage;
}

/** @type {(story: Story, store: Store, isOurs: (game: Game) => boolean) => boolean} */
function opensSome(story, store, isOurs) {
  return [...store.list("journey"), ...store.list("save")].some((entry) => {
    try {
      return isOurs(new Saves(story, store).open(entry).position.game);
    } catch (error) {
      if (error instanceof SaveError) return false;
      throw error;
    }
  });
}
