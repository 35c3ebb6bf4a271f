// Colours the lines in view by our TextMate grammar, whose every rule ends with its line. Prose is
// set as prose, with a hanging indent, and only there does the browser check spelling.

import { createJavaScriptRegexEngine, Decoration, Registry, ViewPlugin } from "../libraries.js";

/** @import { Range } from "@codemirror/state" */
/** @import { EditorView, ViewUpdate, Decoration as Mark } from "@codemirror/view" */
/** @typedef {[from: number, to: number, classes: string]} Token */

// The start of a scope's name, and its class. The first that fits the innermost scope is taken.
const CLASSES = Object.entries({
  comment: "comment remark",
  "punctuation.definition.quote": "marker",
  "keyword.control.marker": "option-marker",
  "keyword.other.marker": "marker",
  "keyword.operator.wyld": "code",
  keyword: "keyword",
  storage: "keyword",
  entity: "name",
  "constant.character": "marker",
  constant: "number",
  "string.quoted": "string",
  "string.unquoted": "words",
  "markup.bold.strong": "words strong",
  "markup.italic": "words emphasis",
  "markup.bold": "words label",
  "markup.inline": "raw",
  punctuation: "keyword",
  "meta.embedded": "code",
});
const LEAD = /^([ \t]*)((?:>>|\|\||[>!|?*#])(?: |$))?/;
const LONGEST_COLOURED = 20_000;
const MOST_REMEMBERED = 5000;

export async function colours() {
  const source = await (await fetch("grammar.json")).json();
  const { createScanner, createString } = createJavaScriptRegexEngine();
  const onigLib = { createOnigScanner: createScanner, createOnigString: createString };
  const grammar = new Registry({ onigLib, loadGrammar: () => source }).loadGrammar("source.wyld");
  /** @type {Map<string, Token[]>} */
  const known = new Map();

  /** @param {string} line */
  function tokensOf(line) {
    if (known.size > MOST_REMEMBERED) known.clear();
    if (!known.has(line) && grammar && line.length < LONGEST_COLOURED) {
      const { tokens } = grammar.tokenizeLine(line, null, 50);
      known.set(
        line,
        tokens.map((it) => [it.startIndex, Math.min(it.endIndex, line.length), classOf(it.scopes)]),
      );
    }
    return known.get(line) ?? [];
  }

  /** @param {EditorView} view */
  function decorate({ state: { doc }, viewport }) {
    /** @type {Range<Mark>[]} */
    const marks = [];
    for (let n = doc.lineAt(viewport.from).number; n <= doc.lineAt(viewport.to).number; n++) {
      const { from, text } = doc.line(n);
      const [lead, indent] = LEAD.exec(text) ?? ["", ""];
      const style = `--hang: ${lead.replaceAll("\t", "    ").length}ch`;
      marks.push(Decoration.line({ attributes: { style } }).range(from));
      if (indent) marks.push(mark("indent").range(from, from + indent.length));
      for (const [start, end, classes] of tokensOf(text)) {
        // The space after a marker keeps the marker's width, so that wrapped lines line up.
        const first = Math.max(start, /words/.test(classes) ? lead.length : indent.length);
        if (first < end) marks.push(mark(classes).range(from + first, from + end));
      }
    }
    return Decoration.set(marks, true);
  }

  return ViewPlugin.define(
    (view) => ({
      marks: decorate(view),
      /** @param {ViewUpdate} update */
      update(update) {
        if (update.docChanged || update.viewportChanged) this.marks = decorate(update.view);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

/** @param {string[]} scopes */
function classOf(scopes) {
  for (const scope of scopes.toReversed()) {
    const found = CLASSES.find(([start]) => scope.startsWith(start));
    if (found) return found[1];
  }
  return "code";
}

/** @param {string} classes */
function mark(classes) {
  const named = classes.replace(/\S+/g, "wyld-$&");
  const spellcheck = String(/words|string/.test(classes));
  return Decoration.mark({ class: named, attributes: { spellcheck } });
}
