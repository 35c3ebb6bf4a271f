// The text: one CodeMirror view, and a state for each file that has been open in it.
//
// Events: "file" (another is shown), "cursor" and "play" (whose detail is an entry).

import { make } from "../../../web/page/view/dom.js";
import { isWyld } from "../keeping/names.js";
import {
  defaultKeymap,
  diff,
  drawSelection,
  EditorState,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  keymap,
  lineNumbers,
  linter,
  lintKeymap,
  Prec,
  placeholder,
  search,
  searchKeymap,
  setDiagnostics,
} from "../libraries.js";
import { explain, problemText } from "../panes/problems.js";
import { help } from "./help.js";
import { indents } from "./indents.js";
import { entries, entryAt, margin, unreached } from "./margin.js";
import { pasting } from "./pasting.js";
import { positionOf, rangeOf } from "./places.js";
import { typing } from "./typing.js";

/** @import { Extension, TransactionSpec } from "@codemirror/state" */
/** @import { ViewUpdate } from "@codemirror/view" */
/** @import { Engine } from "../engine.js" */
/** @import { StoryFiles } from "../keeping/story_files.js" */
/** @import { Live } from "../live.js" */
/** @import { Fix, Place, Problem } from "../types.js" */

const TAB_IS_FREE_MS = 5000;

export class Editor extends EventTarget {
  #files;
  #engine;
  #live;
  /** @type {Map<string, { state: EditorState, scroll?: TransactionSpec["effects"] }>} */
  #others = new Map();
  /** @type {Place[]} */
  #unreached = [];
  #problemsAt = 0;
  view = new EditorView();
  file = "";

  /**
   * @param {StoryFiles} files
   * @param {Engine} engine
   * @param {Live} live
   * @param {Extension} colours
   */
  constructor(files, engine, live, colours) {
    super();
    this.#files = files;
    this.#engine = engine;
    this.#live = live;
    this.colours = colours;
    files.addEventListener("replaced", (event) =>
      this.#replace(/** @type {CustomEvent} */ (event).detail),
    );
    files.addEventListener("list", () => {
      for (const name of this.#others.keys()) if (!files.get(name)) this.#others.delete(name);
      const first = files.all().find(({ text }) => text !== null);
      if (!this.isReadOnly && !files.get(this.file) && first) this.open(first.name);
    });
    live.on("problems", () => {
      this.#problemsAt = files.edits;
      this.#markProblems();
    });
    live.on("survey", () => this.#markEntries());
  }

  get isReadOnly() {
    return this.view.state.readOnly;
  }

  /** Where the cursor is, as the engine's requests take it. */
  get cursor() {
    const { doc, selection } = this.view.state;
    return { file: this.file, at: positionOf(doc, selection.main.head) };
  }

  /** The declaration that the cursor is in. */
  get entry() {
    return entryAt(this.view.state, this.view.state.selection.main.head);
  }

  /**
   * A file that is not the story's own is read-only.
   * @param {string} name
   */
  async open(name) {
    if (name === this.file) return;
    const own = this.#files.get(name);
    if (own?.text === null) throw new Error(`${name} cannot be opened. ${own.problem}`);
    const doc = own?.text ?? (await this.#engine.ask("source", { file: name }));
    if (!this.isReadOnly && this.#files.get(this.file)) {
      this.#others.set(this.file, { state: this.view.state, scroll: this.view.scrollSnapshot() });
    }
    const { state = this.#stateOf(name, doc, !own), scroll } = this.#others.get(name) ?? {};
    this.#others.delete(name);
    this.file = name;
    this.view.setState(state);
    this.view.dispatch({ effects: scroll });
    if (this.#problemsAt === this.#files.edits) this.#markProblems();
    this.#markEntries();
    this.markUnreached(this.#unreached);
    this.dispatchEvent(new Event("file"));
  }

  /** @type {(place: Place, how?: { select?: boolean }) => Promise<void>} */
  async show(place, { select = false } = {}) {
    await this.open(place.file);
    const { from, to } = rangeOf(this.view.state.doc, place);
    const marker = /^[>!|?*]+ /.exec(this.view.state.sliceDoc(from, from + 3))?.[0] ?? "";
    this.view.dispatch({
      selection: select ? { anchor: from, head: to } : { anchor: from + marker.length },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.view.focus();
    this.dispatchEvent(new Event("shown"));
  }

  /** @param {Fix} fix */
  async mend({ edits }) {
    await this.open(edits[0].place.file);
    // Its places are good only for the text that the mistake was found in.
    if (this.#problemsAt !== this.#files.edits) return;
    const { doc } = this.view.state;
    const changes = edits.map(({ place, text }) => ({ ...rangeOf(doc, place), insert: text }));
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.view.focus();
  }

  /** After the text has been given less room. */
  keepCursorInView() {
    if (this.view.hasFocus) this.view.dispatch({ scrollIntoView: true });
  }

  /** @param {Place[]} places */
  markUnreached(places) {
    this.#unreached = places;
    const here = places.filter(({ file }) => file === this.file);
    const effects = unreached.set(
      this.view.state,
      here.map((place) => [place, null]),
    );
    this.view.dispatch({ effects });
  }

  #markEntries() {
    const here = this.#live.contents.filter(({ place }) => place?.file === this.file);
    const effects = entries.set(
      this.view.state,
      here.map((entry) => [entry.place, entry]),
    );
    this.view.dispatch({ effects });
    this.dispatchEvent(new Event("cursor"));
  }

  #markProblems() {
    const { state } = this.view;
    const marks = this.#live.problems.flatMap((/** @type {Problem} */ problem) => {
      if (problem.place?.file !== this.file) return [];
      return {
        ...rangeOf(state.doc, problem.place),
        severity: problem.severity,
        message: problem.message,
        renderMessage: () => make("span", {}, problemText(problem)),
        actions: [{ name: "Explain", apply: () => explain(this.#engine, problem) }],
      };
    });
    this.view.dispatch(setDiagnostics(state, marks));
  }

  /**
   * Only what differs is changed, so that the cursor stays where it is.
   * @param {string} name
   */
  #replace(name) {
    const [other, text] = [this.#others.get(name), this.#files.get(name)?.text ?? ""];
    const state = name === this.file ? this.view.state : other?.state;
    if (!state) return;
    const changes = diff(state.doc.toString(), text, { timeout: 200 }).map((change) => ({
      from: change.fromA,
      to: change.toA,
      insert: text.slice(change.fromB, change.toB),
    }));
    const transaction = state.update({ changes, annotations: isolateHistory.of("full") });
    if (name === this.file) this.view.dispatch(transaction);
    else this.#others.set(name, { state: transaction.state });
  }

  /** @type {(name: string, doc: string, isReadOnly: boolean) => EditorState} */
  #stateOf(name, doc, isReadOnly) {
    const play = (/** @type {unknown} */ detail) =>
      this.dispatchEvent(new CustomEvent("play", { detail }));
    const keys = [
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      ...lintKeymap,
      indentWithTab,
    ];
    const attributes = { "aria-label": name, spellcheck: String(isWyld(name)), tabindex: "0" };
    const extensions = [
      Prec.highest(keymap.of([{ key: "Escape", run: freeTab }])),
      EditorState.readOnly.of(isReadOnly),
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      EditorView.lineWrapping,
      // No file that holds this character can be read as text.
      EditorView.clipboardInputFilter.of((text) => text.replaceAll("\0", "")),
      EditorView.scrollMargins.of(() => ({ bottom: 32 })),
      EditorView.contentAttributes.of(attributes),
      EditorView.updateListener.of((update) => this.#updated(name, update)),
      [lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), highlightSpecialChars()],
      [history(), drawSelection(), search({ top: true }), linter(null), indents],
      isWyld(name) ? [this.colours, help(this.#engine, name), margin(play), typing, pasting] : [],
      placeholder("Write here. The Manual has a tutorial that starts from an empty page."),
      keymap.of(keys),
    ];
    return EditorState.create({ doc, extensions });
  }

  /** @type {(name: string, update: ViewUpdate) => void} */
  #updated(name, { docChanged, selectionSet, changes, state }) {
    if (docChanged) {
      let cut = 0;
      changes.iterChangedRanges((from, to) => {
        cut += to - from;
      });
      this.#files.edit(name, state.doc.toString(), cut);
    }
    if (docChanged || selectionSet) this.dispatchEvent(new Event("cursor"));
  }
}

/**
 * CodeMirror lets Tab leave the text after Escape, but not if that Escape closed something.
 * @param {EditorView} view
 */
function freeTab(view) {
  view.setTabFocusMode(TAB_IS_FREE_MS);
  return false;
}
