// How to play, the story's panels, and its own topics, with one search through them all.

import { spansOf } from "../../engine/emphasis.js";
import { pattern } from "../../engine/patterns.js";
import { tr } from "../translation.js";
import { orFault } from "../view/blocks.js";
import { button, fill, hasKeyboard, make } from "../view/dom.js";
import { withLinks } from "../view/links.js";
import { words, wordsOfSpans } from "../view/text.js";
import { panelLinks, panelNames, panelsSheet, panelTitle } from "./panels.js";
import { openSheet } from "./sheet.js";

/** @import { Span } from "../../engine/emphasis.js" */
/** @import { Context } from "../view/context.js" */
/** @typedef {{ group: string, title: string, text: string, spans: Span[], panel?: string }} Topic */

/** @param {Context} context */
export function helpSheet(context) {
  const topics = ownTopics(context);
  const fault = orFault(() => {
    for (const topic of context.play.game?.topics ?? []) {
      const { kind } = topic;
      const group = kind ? tr("Help on any {kind}", { kind }) : tr("Help on any topic");
      topics.push({ ...topic, group });
    }
    return [];
  });
  const list = make("div", {}, grouped(topics, false, context));
  const label = tr("Search the help");
  const search = make("input", { type: "search", "aria-label": label, placeholder: label });
  const { dialog, body } = openSheet(tr("Help"), [search, ...fault, list]);
  // Or the box would move down the screen as the results grow fewer.
  dialog.classList.add("tall");
  search.addEventListener("input", () => {
    const typed = folded(search.value.trim());
    const found = matching(topics, typed);
    const none = make("p", { class: "advice", role: "status" }, tr("There is no help on that."));
    fill(list, found.length ? grouped(found, typed !== "", context) : none);
    body.scrollTop = 0;
  });
}

/**
 * @param {Context} context
 * @returns {Topic[]}
 */
function ownTopics({ play }) {
  const choosing = hasKeyboard()
    ? tr("Tap an option, or press its number. Enter takes the first where it is marked ↵.")
    : tr("Tap an option. One with a filled number is the usual thing to do.");
  const undo = [
    tr("Undo takes back a choice or a restart. The same choice then gives the same dice."),
    hasKeyboard() && tr("Its keys are Ctrl+Z or ⌘Z, and with Shift they redo."),
  ];
  const noUndo = tr("This story has no undo: what is done stays done.");
  const howToPlay = [
    [tr("Options"), choosing],
    [
      tr("Odds"),
      tr(
        "An option that leads straight to a roll shows its odds, worked out from the story's rules.",
      ),
    ],
    [tr("Undo"), play.story.titlePage.undo ? undo.filter(Boolean).join(" ") : noUndo],
    [
      tr("Journal"),
      tr("The journal holds all that you have read and written, and takes your notes."),
    ],
    [
      tr("Saves"),
      tr(
        "Each journey saves itself in this browser. Export a save to keep it for good, or to take it elsewhere.",
      ),
    ],
    [tr("Dice"), tr("To use real dice, turn on “Roll my own dice” in Settings.")],
  ];
  return [
    ...howToPlay.map(([title, text]) => ({
      group: tr("How to play"),
      title,
      text,
      spans: spansOf(text),
    })),
    ...panelNames(play.story).map((panel) => ({
      group: tr("Panels"),
      title: panelTitle(panel),
      text: "",
      spans: [],
      panel,
    })),
  ];
}

/**
 * Those whose title has the words, and then those whose text has.
 * @type {(topics: Topic[], typed: string) => Topic[]}
 */
function matching(topics, typed) {
  const byTitle = topics.filter(({ title }) => folded(title).includes(typed));
  const byText = topics.filter(({ text }) => folded(text).includes(typed));
  return [...new Set([...byTitle, ...byText])];
}

/** @type {(topics: Topic[], open: boolean, context: Context) => HTMLElement[]} */
function grouped(topics, open, context) {
  const drawn = (/** @type {Topic} */ { title, spans, panel }) => {
    if (panel) return button({ class: "plain" }, () => panelsSheet(context, panel), title);
    const text = make("p", { class: "help" }, wordsOfSpans(spans));
    return make("details", { open }, make("summary", {}, words(title)), text);
  };
  const sections = [...new Set(topics.map(({ group }) => group))].map((name) => {
    const own = topics.filter(({ group }) => group === name);
    const items = make("div", { class: own[0].panel ? "buttons" : false }, own.map(drawn));
    return make("div", {}, make("h3", {}, name), items);
  });
  return withLinks(sections, () => panelLinks(context));
}

/**
 * Without case, accents or apostrophes.
 * @param {string} text
 */
function folded(text) {
  const bare = text.normalize("NFD").replace(pattern("[\\p{M}'’]", "g"), "");
  return bare.toLowerCase();
}
