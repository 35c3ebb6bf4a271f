// Asks things of the Python engine, by JSON-RPC. One request is in flight at a time, and the engine
// is given the newest text just before it. An engine that has stopped is started again when needed.

import { isWyld } from "./keeping/names.js";

/** @import { StoryFiles } from "./keeping/story_files.js" */
/** @import { Channel, Connect } from "./types.js" */

/** The engine went away before it answered. */
export class Stopped extends Error {}

export class Engine {
  #connect;
  #files;
  /** @type {Channel | null} */
  #channel = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {{ resolve: (result: any) => void, reject: (error: Error) => void } | null} */
  #waiting = null;
  /** @type {Map<string, string>} Each story file's text, and each other file's version. */
  #sent = new Map();
  #mustReload = false;
  #id = 0;
  /** How many have been started, so that a caller can tell when it has a new one. */
  starts = 0;
  /** @type {(share: number) => void} */
  onProgress = () => {};

  /**
   * @param {Connect} connect
   * @param {StoryFiles | null} files
   */
  constructor(connect, files) {
    this.#connect = connect;
    this.#files = files;
  }

  /**
   * Rejects with Stopped, or with an Error whose message is for the author.
   * @param {string} method
   * @param {object | (() => object)} params A function is called just before they are sent.
   * @returns {Promise<any>}
   */
  ask(method, params = {}) {
    const answer = this.#queue.then(async () => {
      const channel = this.#channel ?? (await this.#start());
      await this.#sendEdits(channel);
      return new Promise((resolve, reject) => {
        if (channel !== this.#channel) return reject(new Stopped("That was stopped."));
        this.#waiting = { resolve, reject };
        const given = typeof params === "function" ? params() : params;
        channel.send(JSON.stringify({ jsonrpc: "2.0", id: ++this.#id, method, params: given }));
      });
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** Have it read again the files that the page does not hold. */
  reload() {
    this.#mustReload = true;
  }

  stop(why = "That was stopped.") {
    this.#channel?.close();
    this.#channel = null;
    this.#waiting?.reject(new Stopped(why));
    this.#waiting = null;
  }

  async #start() {
    /** @type {Channel | undefined} */
    let channel;
    const isCurrent = () => channel === this.#channel;
    channel = await this.#connect(
      (message) => isCurrent() && this.#receive(JSON.parse(message)),
      () => isCurrent() && this.stop("The game's engine has stopped."),
    );
    this.#channel = channel;
    this.#sent.clear();
    this.starts += 1;
    return channel;
  }

  /** @param {{ id?: number, result?: unknown, error?: Error, params?: any }} message */
  #receive({ id, result, error, params }) {
    if (!id) return this.onProgress(params.share);
    if (error) this.#waiting?.reject(new Error(error.message));
    else this.#waiting?.resolve(result);
    this.#waiting = null;
  }

  /** @param {Channel} channel */
  async #sendEdits(channel) {
    const files = this.#files;
    if (!files) return;
    /** @type {Record<string, string | null>} */
    const texts = {};
    let reload = this.#mustReload;
    this.#mustReload = false;
    for (const name of [...this.#sent.keys()].filter((name) => !files.get(name))) {
      this.#sent.delete(name);
      channel.mirror?.(name, null);
      if (isWyld(name)) texts[name] = null;
      reload = true;
    }
    for (const { name, text, version } of files.all()) {
      const isSent = isWyld(name) && text !== null;
      const now = isSent ? text : version;
      if (this.#sent.get(name) === now) continue;
      if (!(isSent && this.#sent.has(name))) {
        channel.mirror?.(name, await files.contentOf(name));
        reload = true;
      }
      if (isSent) texts[name] = now;
      this.#sent.set(name, now);
    }
    if (reload || Object.keys(texts).length) {
      channel.send(JSON.stringify({ jsonrpc: "2.0", method: "edit", params: { texts, reload } }));
    }
  }
}
