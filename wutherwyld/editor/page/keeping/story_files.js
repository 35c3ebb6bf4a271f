// A story's files as the page holds them, and the work of never losing a word.
//
// Each edit goes at once to a draft in the browser, and then to the folder. A save names the version
// that it replaces. If that has changed too, both texts are kept until the author picks one.
//
// Events: "edit" (any text or the list has changed), "replaced" (a text changed, but not by typing;
// its detail is the file's name), "list" and "status".

import { database, stored, uniqueId, within } from "./database.js";
import { Changed } from "./errors.js";
import { checkedName, isMain, isText } from "./names.js";
import { keepVersion } from "./versions.js";

/** @import { Content, Folder } from "../types.js" */
/** @import { Draft } from "./database.js" */
/**
 * `text` is null for a picture or a sound, and for a file that cannot be read, which has a `problem`.
 * @typedef {{
 *   name: string, version: string, text: string | null, saved: string | null, problem: string,
 *   theirs: { text: string, version: string } | null, keptAt: number,
 * }} File
 */

const POLL_MS = 1000;
const BETWEEN_SAVES_MS = 120;
const BETWEEN_VERSIONS_MS = 5 * 60_000;
// To take out this many characters at a stroke keeps a version first.
const LARGE_CUT = 80;

export class StoryFiles extends EventTarget {
  #folder;
  #tab = uniqueId();
  /** @type {Map<string, File>} */
  #files = new Map();
  /** @type {Promise<unknown>} The folder is asked one thing at a time. */
  #queue = Promise.resolve();
  #isSaving = false;
  /** How many there have been, so that an answer can be known to be about the newest text. */
  edits = 0;
  /** @type {Error | null} Why the folder was not reached or saved to, when it was last tried. */
  failure = null;
  /** Whether the browser has all that the folder lacks. */
  hasDrafts = true;

  /**
   * @param {Folder} folder
   * @param {string} key What the browser's database knows this story by.
   */
  constructor(folder, key) {
    super();
    this.#folder = folder;
    this.key = key;
  }

  async open() {
    await this.#look();
    await this.#takeUpDrafts().catch(() => {
      this.hasDrafts = false;
    });
    const poll = async () => {
      if (!document.hidden || this.unsaved().length) await this.save({ looking: true });
      setTimeout(poll, POLL_MS);
    };
    poll();
    addEventListener("beforeunload", (event) => this.unsaved().length && event.preventDefault());
  }

  /** @param {string} name */
  get(name) {
    return this.#files.get(name);
  }

  /** The main file first. */
  all() {
    const rank = (/** @type {File} */ { name }) => (isMain(name) ? 0 : name.includes("/") ? 2 : 1);
    return [...this.#files.values()].sort(
      (a, b) => rank(a) - rank(b) || (a.name < b.name ? -1 : 1),
    );
  }

  unsaved() {
    return this.all().filter((file) => file.text !== file.saved || file.theirs);
  }

  /** @param {string} name */
  async contentOf(name) {
    return this.get(name)?.text ?? (await this.#folder.read(name)).content;
  }

  /**
   * The author has typed.
   * @param {string} name
   * @param {string} text
   * @param {number} cut How many characters that took out.
   */
  edit(name, text, cut) {
    const file = this.get(name);
    if (!file || file.text === null || file.text === text) return;
    if (cut >= LARGE_CUT) this.#keep(file, "Before a large cut");
    else if (Date.now() - file.keptAt > BETWEEN_VERSIONS_MS) this.#keep(file, "As you wrote");
    file.text = text;
    this.#draft(file);
    this.#tell("edit");
    this.#saveSoon();
  }

  /**
   * Give a file other content, or make it.
   * @param {string} name
   * @param {Content} content
   * @param {string} why
   */
  async replace(name, content, why) {
    const file = this.get(name);
    if (!file) return this.create(name, content);
    if (file.text === null || typeof content !== "string") {
      await keepVersion(this.key, name, await this.contentOf(name), why);
      return this.#inTurn(async () => {
        file.version = await this.#folder.write(name, content, file.version);
        this.#tell("edit");
      });
    }
    if (content === file.text) return;
    this.#keep(file, why);
    this.edit(name, content, 0);
    this.#tell("replaced", name);
  }

  /**
   * @param {string} typed
   * @param {Content} content
   */
  async create(typed, content) {
    const name = checkedName(typed, [...this.#files.keys()]);
    if (isMain(name.split("/").at(-1) ?? "") && name.includes("/")) {
      throw new Error("A folder with a main.wyld is another story. Pick another name.");
    }
    await this.#inTurn(async () => {
      const version = await this.#folder.write(name, content, "");
      this.#files.set(name, fileOf(name, version, typeof content === "string" ? content : null));
    });
    this.#tell("list");
    this.#tell("edit");
  }

  /** @type {(name: string, why?: string) => Promise<void>} */
  async remove(name, why = "Before it was deleted") {
    if (isMain(name)) throw new Error("A story needs its main.wyld.");
    await this.#inTurn(async () => {
      await keepVersion(this.key, name, await this.contentOf(name), why);
      await this.#folder.remove(name, this.get(name)?.version ?? "");
      this.#files.delete(name);
    });
    this.#forgetDraft(name);
    this.#tell("list");
    this.#tell("edit");
  }

  /** @type {(name: string, typed: string) => Promise<void>} */
  async rename(name, typed) {
    if (isMain(name)) throw new Error("A story needs its main.wyld.");
    await this.create(typed, await this.contentOf(name));
    await this.remove(name, `Before it became ${typed}`);
  }

  /**
   * Settle a file that was changed both here and elsewhere. The other text becomes a version.
   * @param {File} file
   * @param {"mine" | "theirs"} choice
   */
  async settle(file, choice) {
    const { theirs } = file;
    if (!theirs || file.text === null) return;
    if (choice === "mine") await keepVersion(this.key, file.name, theirs.text, "From elsewhere");
    else await keepVersion(this.key, file.name, file.text, "Yours, when it was changed elsewhere");
    Object.assign(file, { theirs: null, saved: theirs.text, version: theirs.version });
    if (choice === "theirs") this.#take(file, theirs.text);
    this.#draft(file);
    await this.save();
  }

  /** Write all that is unsaved. It never rejects: see `failure`. */
  async save({ looking = false } = {}) {
    await this.#inTurn(async () => {
      this.failure = null;
      const note = (/** @type {Error} */ error) => {
        this.failure = error;
      };
      if (looking) await this.#look().catch(note);
      for (const file of this.unsaved()) if (!file.theirs) await this.#write(file).catch(note);
    });
    this.#tell("status");
  }

  async #saveSoon() {
    this.#tell("status");
    if (this.#isSaving) return;
    this.#isSaving = true;
    do {
      await this.save();
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_SAVES_MS));
    } while (!this.failure && this.unsaved().some((file) => !file.theirs));
    this.#isSaving = false;
  }

  /** @param {File} file */
  async #write(file) {
    const { name, text, version } = file;
    try {
      file.version = await this.#folder.write(name, text ?? "", version);
      file.saved = text;
      this.#draft(file);
    } catch (error) {
      if (!(error instanceof Changed)) throw error;
      await this.#look();
    }
  }

  /** Take in what has changed in the folder. */
  async #look() {
    const versions = new Map(Object.entries(await this.#folder.versions()));
    const names = [...this.#files.keys()].join("\n");
    for (const file of this.all().filter(({ name }) => !versions.has(name))) this.#gone(file);
    const changed = [...versions].filter(([name, version]) => {
      const file = this.get(name);
      return version !== (file?.theirs ?? file)?.version;
    });
    await Promise.all(changed.map(([name, version]) => this.#read(name, version)));
    const isNewList = names !== [...this.#files.keys()].join("\n");
    if (isNewList) this.#tell("list");
    if (isNewList || changed.length) this.#tell("edit");
  }

  /** @param {File} file */
  #gone(file) {
    // What was being written in is saved again, as a new file.
    if (file.text !== file.saved) return Object.assign(file, { version: "", theirs: null });
    this.#keep(file, "Before it was deleted elsewhere");
    return this.#files.delete(file.name);
  }

  /** @type {(name: string, listed: string) => Promise<void>} */
  async #read(name, listed) {
    const read = isText(name) ? await this.#folder.read(name).catch((error) => error) : null;
    const file = this.get(name);
    const isUnsaved = file && file.text !== file.saved;
    if (read instanceof Error && (isUnsaved || read.constructor !== Error)) throw read;
    if (!file || file.text === null || typeof read?.content !== "string") {
      if (file) this.#keep(file, "Before it was changed elsewhere");
      const fresh = fileOf(name, read?.version ?? listed, read?.content ?? null);
      this.#files.set(name, { ...fresh, problem: read?.message ?? "" });
      return this.#tell("replaced", name);
    }
    const { content: text, version } = read;
    if (isUnsaved && text !== file.text && text !== file.saved) {
      file.theirs = { text, version };
      return;
    }
    if (!isUnsaved && text !== file.text) {
      this.#keep(file, "Before it was changed elsewhere");
      this.#take(file, text);
    }
    Object.assign(file, { version, saved: text, theirs: null });
    this.#draft(file);
  }

  /** @type {(file: File, text: string) => void} */
  #take(file, text) {
    file.text = text;
    this.#tell("replaced", file.name);
    this.#tell("edit");
  }

  /** Go on from the newest draft of each file. Any others become versions. */
  async #takeUpDrafts() {
    const db = await database();
    /** @type {Draft[]} */
    const drafts = await db.getAll("drafts", within(this.key));
    const seen = new Set();
    for (const { story, name, tab, text, version } of drafts.sort((a, b) => b.time - a.time)) {
      const file = this.get(name) ?? fileOf(name, "", "");
      if (text !== file.saved) {
        await keepVersion(story, name, text, "Unsaved, when its tab was closed");
      }
      if (text !== file.saved && file.saved !== null && !seen.has(name)) {
        seen.add(name);
        const hasChanged = file.version && file.version !== version;
        const theirs = hasChanged ? { text: file.saved, version: file.version } : null;
        this.#files.set(name, Object.assign(file, { text, theirs }, theirs && { version }));
        await this.#draft(file);
      }
      await db.delete("drafts", [story, name, tab]);
    }
  }

  /** @param {File} file */
  async #draft({ name, text, saved, version, theirs }) {
    if (text === saved && !theirs) return this.#forgetDraft(name);
    const draft = { story: this.key, name, tab: this.#tab, text, version, time: Date.now() };
    this.hasDrafts = await stored(async () => (await database()).put("drafts", draft)).then(
      () => true,
      () => false,
    );
  }

  /** @param {string} name */
  async #forgetDraft(name) {
    // One that is left behind is found to match its file, when the story is next opened.
    await database()
      .then((db) => db.delete("drafts", [this.key, name, this.#tab]))
      .catch(() => {});
  }

  /**
   * Typing must not wait for this, nor stop if there is no room. Undo still holds the text.
   * @type {(file: File, why: string) => void}
   */
  #keep(file, why) {
    if (!file.text) return;
    file.keptAt = Date.now();
    keepVersion(this.key, file.name, file.text, why).catch(() => {});
  }

  /** @type {<T>(work: () => Promise<T>) => Promise<T>} */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @type {(name: string, detail?: string) => void} */
  #tell(name, detail) {
    if (name === "edit") this.edits += 1;
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/** @type {(name: string, version: string, text: string | null) => File} */
function fileOf(name, version, text) {
  return { name, version, text, saved: text, problem: "", theirs: null, keptAt: 0 };
}
