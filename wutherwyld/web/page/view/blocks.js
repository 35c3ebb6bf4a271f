// Sets passages as the blocks of a book's page.

import { paragraphs, spansOf } from "../../engine/emphasis.js";
import { PlayError, placeText } from "../../engine/errors.js";
import { panel, runsOf } from "../journeys/passages.js";
import { tr } from "../translation.js";
import { diceRow } from "./dice.js";
import { make } from "./dom.js";
import { lineBlocks } from "./lines.js";
import { reportOffer } from "./report.js";
import { words, wordsOfSpans } from "./text.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Passage } from "../journeys/passages.js" */
/** @import { Media } from "./media.js" */

/**
 * @param {Passage[]} passages
 * @param {Media} media
 * @returns {HTMLElement[]}
 */
export function blocks(passages, media) {
  return runsOf(passages).flatMap(({ kind, run }) => block(kind, run, media) || []);
}

/**
 * @param {string} kind
 * @param {Passage[]} run
 * @param {Media} media
 */
function block(kind, run, media) {
  const [first] = run;
  switch (kind) {
    case "heading":
      return make("h2", {}, words(first.text));
    case "rules":
      return make("div", { class: "rules" }, run.map(fromTheRules));
    case "line":
      return lineBlocks(run.map((line) => line.text));
    case "picture":
      return media.picture(first);
    case "sound":
      return media.caption(first);
    case "noted":
      return inParagraphs(tr("Note: {text}", { text: first.text }), { class: kind, dir: "auto" });
    case "written":
      return inParagraphs(first.text, { class: kind, dir: "auto" });
    default:
      // Only a capital can be dropped: in a script with none, it would be cut from its word.
      return inParagraphs(first.text, { class: kind, "data-capital": hasCapital(first.text) });
  }
}

/** @param {string} text Its first letter may come after a quotation mark or emphasis. */
function hasCapital(text) {
  const start = text.slice(0, 3);
  return start !== start.toLowerCase();
}

/**
 * The player's own words may be several paragraphs, and so may prose that has them in it.
 * @type {(marked: string, attributes: Record<string, string | boolean>) => HTMLElement[]}
 */
function inParagraphs(marked, attributes) {
  return paragraphs(spansOf(marked)).map((spans) => make("p", attributes, wordsOfSpans(spans)));
}

/** @param {Passage} passage */
function fromTheRules({ kind, text, rolls }) {
  return rolls ? diceRow(rolls, text) : make("p", { class: kind }, words(text));
}

/**
 * What a panel shows, or the fault that it has.
 * @param {Game} game
 * @param {string} name
 * @param {Media} media
 */
export function panelBlocks(game, name, media) {
  return orFault(() => (name === "map" ? mapBlocks : blocks)(panel(game, name), media));
}

/**
 * A drawing in text, straight after a picture, is the same map for a terminal. It is folded away.
 * @type {(passages: Passage[], media: Media) => HTMLElement[]}
 */
function mapBlocks(passages, media) {
  return runsOf(passages).flatMap(({ kind, run }, n, runs) => {
    const shown = [block(kind, run, media) || []].flat();
    const isDrawing = shown.some((each) => each.matches(".columns"));
    if (!isDrawing || runs[n - 1]?.kind !== "picture") return shown;
    return make("details", {}, make("summary", {}, tr("The map as text")), shown);
  });
}

/**
 * Some elements, or else the story's fault that came up in making them.
 * @param {() => HTMLElement[]} draw
 */
export function orFault(draw) {
  try {
    return draw();
  } catch (error) {
    if (error instanceof PlayError) return [faultBlock(error)];
    throw error;
  }
}

/** @param {Error} error */
export function faultBlock(error) {
  const fault = error instanceof PlayError ? error : null;
  return make(
    "div",
    { class: "fault" },
    make("p", {}, make("strong", {}, tr("The story has gone wrong.")), " ", error.message),
    fault && make("p", { class: "place" }, `${placeText(fault.place)}: error[${fault.code}]`),
    fault?.hint && make("p", { class: "place" }, fault.hint),
    reportOffer(),
  );
}
