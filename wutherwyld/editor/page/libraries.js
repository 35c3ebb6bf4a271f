// All that the page takes from libraries. It is served as a bundle: see editor/libraries.py.

export {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletionIndex,
  snippet,
} from "@codemirror/autocomplete";
export {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
export { indentService, indentUnit } from "@codemirror/language";
export { linter, lintKeymap, setDiagnostics } from "@codemirror/lint";
export { diff, unifiedMergeView } from "@codemirror/merge";
export { search, searchKeymap } from "@codemirror/search";
export { EditorState, Prec, RangeSet, StateEffect, StateField } from "@codemirror/state";
export {
  Decoration,
  drawSelection,
  EditorView,
  GutterMarker,
  gutter,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  placeholder,
  ViewPlugin,
} from "@codemirror/view";
export { createJavaScriptRegexEngine } from "@shikijs/engine-javascript";
export { Registry } from "@shikijs/vscode-textmate";
export { zipSync } from "fflate";
export { openDB } from "idb";
