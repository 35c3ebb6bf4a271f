// What the engine last said about the story and its game. It is asked again after each keystroke.
//
// Events: "view" (whose detail says whether a move was made), "problems" and "survey".

import { Stopped } from "./engine.js";
import { tabSettings } from "./settings.js";

/** @import { Engine } from "./engine.js" */
/** @import { StoryFiles } from "./keeping/story_files.js" */
/** @import { Entry, Problem, Snippet, View } from "./types.js" */

// A half-typed line is nearly always wrong, so a new mistake is shown only after a pause.
const PAUSE_MS = 500;
const RETRY_MS = 1500;

export class Live extends EventTarget {
  #engine;
  #files;
  #key;
  #isAsking = false;
  #isBehind = false;
  #resumedIn = 0;
  #timer = 0;
  /** @type {View | null} */
  view = null;
  /** @type {Problem[]} */
  problems = [];
  /** @type {Entry[]} */
  contents = [];
  /** @type {Snippet[]} */
  snippets = [];
  /** @type {number | null} */
  words = null;
  /** @type {string[] | null} With these, the view has the game's values too. */
  watches = null;
  /** The count of edits at the last survey. */
  surveyed = -1;
  /** Why the engine does not answer, if it does not. */
  trouble = "";

  /**
   * @param {Engine} engine
   * @param {StoryFiles} files
   */
  constructor(engine, files) {
    super();
    this.#engine = engine;
    this.#files = files;
    this.#key = `${files.key}/game`;
    files.addEventListener("edit", () => this.refresh());
    addEventListener("focus", async () => {
      if (this.trouble || !(await engine.ask("usedChanged").catch(() => false))) return;
      engine.reload();
      this.refresh();
    });
  }

  /** @type {(name: string, listener: (detail: any) => void) => void} */
  on(name, listener) {
    this.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  get hasErrors() {
    return this.problems.some(({ severity }) => severity === "error");
  }

  /** Catch up with the text. However often this is called, only the newest text is sent. */
  async refresh() {
    clearTimeout(this.#timer);
    this.#isBehind = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      while (this.#isBehind) await this.#play(null);
      this.#later(() => this.#survey(), this.contents.length ? PAUSE_MS : 0);
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#isAsking = false;
    }
  }

  /**
   * Make a move: see the actions of `engine/preview.py`. Rejects if it cannot be made.
   * @param {unknown[]} action
   */
  do(...action) {
    return this.#play(action);
  }

  /** @param {unknown[] | null} action */
  async #play(action) {
    let [edits, isNew] = [0, false];
    const { problems, view, memo } = await this.#engine.ask("play", () => {
      isNew = this.#resumedIn !== this.#engine.starts;
      this.#resumedIn = this.#engine.starts;
      if (!action) this.#isBehind = false;
      edits = this.#files.edits;
      // A new engine is first brought to where the last one stood.
      return {
        memo: isNew ? tabSettings.get(this.#key, null) : null,
        action,
        watches: this.watches,
      };
    });
    if (memo) tabSettings.set(this.#key, memo);
    this.trouble = "";
    this.view = view;
    if (!view.isStale && edits === this.#files.edits) this.#showProblems(problems);
    this.#tell("view", isNew || Boolean(action));
  }

  async #survey() {
    const { edits } = this.#files;
    const { problems, contents, words, snippets } = await this.#engine.ask("survey");
    if (edits !== this.#files.edits) return;
    Object.assign(this, { contents, snippets, surveyed: edits, words: words ?? this.words });
    this.#showProblems(problems);
    this.#tell("survey");
  }

  /** @param {Problem[]} problems */
  #showProblems(problems) {
    this.problems = problems;
    this.#tell("problems");
  }

  /** @param {unknown} error */
  #fail(error) {
    this.trouble = error instanceof Error ? error.message : String(error);
    this.#tell("view", false);
    if (error instanceof Stopped) this.#later(() => this.refresh(), RETRY_MS);
  }

  /** @type {(work: () => Promise<void>, delay: number) => void} */
  #later(work, delay) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => work().catch((error) => this.#fail(error)), delay);
  }

  /** @type {(name: string, detail?: unknown) => void} */
  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
