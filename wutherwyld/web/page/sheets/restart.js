// Asks before a new journey takes the place of one that is under way.

import { tr } from "../translation.js";
import { button, make } from "../view/dom.js";
import { openSheet } from "./sheet.js";

/** @import { Context } from "../view/context.js" */

/** @param {Context} context */
export function restartSheet({ play, exportSave }) {
  const { position } = play;
  if (!position?.step.before || position.game.over) {
    play.start();
    return;
  }
  const isSaved = !play.isUnsaved && play.journey.entry !== null;
  const fate = isSaved
    ? tr("This journey will be kept in Saves.")
    : tr("This journey is not saved. Export a save to keep it.");
  openSheet(tr("Restart"), [
    make("p", { class: "fate" }, fate),
    make(
      "div",
      { class: "buttons" },
      !isSaved && button({ class: "plain" }, () => exportSave(), tr("Export a save")),
      button({ class: "solid" }, () => play.start(), tr("Begin a new journey")),
    ),
  ]);
}
