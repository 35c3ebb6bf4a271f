// One story's part of the browser's storage, which every page on a host shares.

import { unless } from "../../engine/errors.js";

const STORY_KEY = /^wutherwyld ("(?:[^"\\\p{Cc}]|\\["\\])*") /u;
const WIDE = /[\u0100-\uffff]/g;

/** Keys and JSON values. What the browser forbids, or has no room for, lasts as long as the tab. */
export class StoryStorage {
  #prefix;
  /** @type {Storage | null} */
  #local = null;
  /** @type {Map<string, string>} */
  #memory = new Map();
  /** @type {(() => void) | null} */
  beforeFirstWrite = null;

  /** @param {string} storyKey */
  constructor(storyKey) {
    this.#prefix = `wutherwyld ${JSON.stringify(storyKey)} `;
    try {
      this.#local = localStorage;
    } catch {
      // Even to name it throws in a sandboxed frame, or where the player has blocked site data.
    }
  }

  get isForbidden() {
    return !this.#local;
  }

  /** Whether the browser will drop it all on quitting, as Safari does in another site's frame. */
  get isFleeting() {
    const outermost = [...(globalThis.location?.ancestorOrigins ?? [])].at(-1);
    return Boolean(outermost && outermost !== location.origin && /^Apple/.test(navigator.vendor));
  }

  /** Of every story that has something stored on this host. */
  storyKeys() {
    const quoted = Object.keys(this.#local ?? {}).map((key) => STORY_KEY.exec(key)?.[1]);
    return [...new Set(quoted)].flatMap((key) => (key ? [String(JSON.parse(key))] : []));
  }

  /**
   * The keys that start with some text.
   * @param {string} start
   */
  keys(start) {
    const every = [...new Set([...Object.keys(this.#local ?? {}), ...this.#memory.keys()])];
    const found = every.filter((key) => key.startsWith(this.#prefix + start));
    return found.map((key) => key.slice(this.#prefix.length));
  }

  /** @param {string} key */
  has(key) {
    return this.#text(key) !== null;
  }

  /**
   * Null if it is missing or damaged.
   * @param {string} key
   * @returns {any}
   */
  read(key) {
    return unless([SyntaxError], () => JSON.parse(this.#text(key) ?? "null")) ?? null;
  }

  /**
   * False if there is no room for it.
   * @param {string} key
   * @param {unknown} value
   */
  write(key, value) {
    const prepare = this.beforeFirstWrite;
    this.beforeFirstWrite = null;
    prepare?.();
    return this.#put(this.#prefix + key, narrow(JSON.stringify(value)));
  }

  /**
   * Write a small value. If there is no room, it is held in memory until `retry` finds some.
   * @param {string} key
   * @param {unknown} value
   */
  hold(key, value) {
    if (!this.write(key, value)) this.#memory.set(this.#prefix + key, JSON.stringify(value));
  }

  /** Write all that is held. False if there is still no room. */
  retry() {
    return [...this.#memory].every(([whole, text]) => this.#put(whole, narrow(text)));
  }

  /** @type {(whole: string, text: string) => boolean} */
  #put(whole, text) {
    if (!this.#local) {
      this.#memory.set(whole, text);
      return true;
    }
    try {
      this.#local.setItem(whole, text);
    } catch {
      return false;
    }
    this.#memory.delete(whole);
    return true;
  }

  /** @param {string} key */
  remove(key) {
    this.#local?.removeItem(this.#prefix + key);
    this.#memory.delete(this.#prefix + key);
  }

  /**
   * Take over all that is kept under another of the story's keys, but for what this has already.
   * @param {StoryStorage} other
   */
  adopt(other) {
    for (const key of other.keys("").filter((each) => !this.has(each))) {
      const value = other.read(key);
      if (value === null) continue;
      // With storage full, only the old copy's room can hold the new.
      if (!this.write(key, value)) other.remove(key);
      if (this.has(key) || this.write(key, value)) other.remove(key);
      else other.write(key, value);
    }
  }

  /** @param {string} key */
  #text(key) {
    const whole = this.#prefix + key;
    return this.#memory.get(whole) ?? this.#local?.getItem(whole) ?? null;
  }
}

/**
 * JSON at one byte a character, unless it is mostly in another script. Safari counts two bytes for
 * every character of a value that has one wide character, or that was made from one that had.
 * @param {string} json
 */
function narrow(json) {
  const escaped = json.replace(WIDE, (wide) => {
    const digits = wide.charCodeAt(0).toString(16);
    return `\\u${digits.padStart(4, "0")}`;
  });
  return escaped.length < 1.25 * json.length ? atob(btoa(escaped)) : json;
}
