// What a player can set. It is kept with the story's saves.

/** @import { StoryStorage } from "./storage.js" */

const DEFAULTS = {
  theme: "auto",
  size: "medium",
  odds: true,
  ownDice: false,
  numberKeys: true,
  sound: true,
};

/** @typedef {typeof DEFAULTS} Settings */

/**
 * @param {StoryStorage} storage
 * @returns {Settings}
 */
export function readSettings(storage) {
  const stored = storage.read("settings");
  const pairs = Object.entries(DEFAULTS).map(([name, usual]) => [
    name,
    typeof stored?.[name] === typeof usual ? stored[name] : usual,
  ]);
  return Object.fromEntries(pairs);
}
