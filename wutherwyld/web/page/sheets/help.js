// How to play, and the story's own topics.

import { tr } from "../translation.js";
import { orFault } from "../view/blocks.js";
import { fill, make } from "../view/dom.js";
import { words, wordsOfSpans } from "../view/text.js";
import { openSheet } from "./sheet.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Context } from "../view/context.js" */

// With fewer topics than this, all are in sight at once.
const FEWEST_TO_SEARCH = 6;

/** @param {Context} context */
export function helpSheet({ play: { game } }) {
  const howToPlay = [
    tr("Tap an option, or press its number. Enter takes the first where it is marked ↵."),
    tr(
      "An option that leads straight to a roll shows its odds, worked out from the story's rules.",
    ),
    tr("Undo takes back a choice or a restart. The same choice then gives the same dice."),
    tr("Each journey saves itself in this browser, and only you ever delete one."),
  ];
  openSheet(tr("Help"), [
    ...howToPlay.map((text) => make("p", { class: "advice" }, text)),
    ...orFault(() => (game ? topicList(game.topics) : [])),
  ]);
}

/** @param {Game["topics"]} topics */
function topicList(topics) {
  const list = make("div", {}, grouped(topics, false));
  if (topics.length < FEWEST_TO_SEARCH) return [list];
  const label = tr("Search the help");
  const search = make("input", { type: "search", "aria-label": label, placeholder: label });
  search.addEventListener("input", () => {
    const typed = folded(search.value.trim());
    const found = topics.filter(({ title, text }) => folded(`${title} ${text}`).includes(typed));
    const none = make("p", { class: "advice", role: "status" }, tr("There is no help on that."));
    fill(list, found.length ? grouped(found, typed !== "") : none);
  });
  return [search, list];
}

/**
 * @param {Game["topics"]} topics
 * @param {boolean} open
 */
function grouped(topics, open) {
  return [...new Set(topics.map((topic) => topic.kind))].flatMap((kind) => [
    make("h3", {}, kind ? tr("Help on any {kind}", { kind }) : tr("Help on any topic")),
    ...topics
      .filter((topic) => topic.kind === kind)
      .map(({ title, spans }) => {
        const text = make("p", {}, wordsOfSpans(spans));
        return make("details", { open }, make("summary", {}, words(title)), text);
      }),
  ]);
}

/**
 * Without case, accents or apostrophes.
 * @param {string} text
 */
function folded(text) {
  const bare = text.normalize("NFD").replace(/[\p{M}'’]/gu, "");
  return bare.toLowerCase();
}
