// Completion and hovering, from the engine.

import { make } from "../../../web/page/view/dom.js";
import {
  acceptCompletion,
  autocompletion,
  hoverTooltip,
  keymap,
  moveCompletionSelection,
  Prec,
  selectedCompletionIndex,
} from "../libraries.js";
import { withCode } from "../ui/parts.js";
import { positionOf, rangeOf } from "./places.js";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorView } from "@codemirror/view" */
/** @import { Engine } from "../engine.js" */

/**
 * @param {Engine} engine
 * @param {string} file
 */
export function help(engine, file) {
  /** @param {CompletionContext} context */
  async function complete(context) {
    const { state, pos, explicit } = context;
    const isProse = context.matchBefore(/^\s*[>!|][^{]*/);
    if (isProse || !(explicit || context.matchBefore(/[\p{L}_]\w*|[.[]/u))) return null;
    const asked = engine.ask("complete", { file, at: positionOf(state.doc, pos) });
    const { word, offers } = await asked.catch(() => ({ word: "", offers: [] }));
    const options = offers.map((/** @type {any} */ offer, /** @type {number} */ rank) => ({
      label: offer.label,
      apply: offer.text,
      detail: offer.noun,
      info: offer.about ? () => make("div", {}, withCode(offer.about)) : undefined,
      boost: -rank / 10,
    }));
    return { from: pos - word.length, options };
  }

  const hover = hoverTooltip(async ({ state: { doc } }, offset) => {
    const found = await engine
      .ask("hover", { file, at: positionOf(doc, offset) })
      .catch(() => null);
    if (!found?.place) return null;
    const { from, to } = rangeOf(doc, found.place);
    const about = found.about && make("p", {}, withCode(found.about));
    const dom = make("div", { class: "hover" }, make("code", {}, found.heading), about);
    return { pos: from, end: to, above: true, create: () => ({ dom }) };
  });

  // Enter at the end of a word must give a new line, so nothing is picked until Tab or an arrow.
  /** @param {EditorView} view */
  const acceptFirst = (view) => {
    if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
    return acceptCompletion(view);
  };
  return [
    autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
    Prec.high(keymap.of([{ key: "Tab", run: acceptFirst }])),
    hover,
  ];
}
