// One story's part of the browser's storage, which every page on a host shares.

const STORY_KEY = /^wutherwyld ("(?:[^"\\\p{Cc}]|\\["\\])*") /u;

/** Keys and JSON values. Where the browser forbids storage, they last as long as the tab. */
export class StoryStorage {
  #prefix;
  /** @type {Storage | null} */
  #local = null;
  /** @type {Map<string, string>} */
  #memory = new Map();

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
    const every = this.#local ? Object.keys(this.#local) : [...this.#memory.keys()];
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
    try {
      return JSON.parse(this.#text(key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * False if there is no room for it.
   * @param {string} key
   * @param {unknown} value
   */
  write(key, value) {
    const text = JSON.stringify(value);
    try {
      if (this.#local) this.#local.setItem(this.#prefix + key, text);
      else this.#memory.set(this.#prefix + key, text);
      return true;
    } catch {
      return false;
    }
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
    return this.#local ? this.#local.getItem(whole) : (this.#memory.get(whole) ?? null);
  }
}
