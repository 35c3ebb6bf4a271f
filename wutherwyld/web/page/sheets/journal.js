// The journal: the player's notes, the whole journey as a file, and the endings found.

import { whyUnsaved } from "../session/play.js";
import { tr } from "../translation.js";
import { blocks } from "../view/blocks.js";
import { button, make } from "../view/dom.js";
import { endingsList } from "../view/endings.js";
import { field } from "../view/field.js";
import { openSheet } from "./sheet.js";

/** @import { Context } from "../view/context.js" */

/** @param {Context} context */
export function journalSheet({ play, store, media, draftFor, downloadJournal }) {
  const { position } = play;
  if (!position) {
    openSheet(tr("Journal"), [make("p", { class: "advice" }, tr("There is nothing there yet."))]);
    return;
  }
  const { game } = position;
  const box = { "aria-label": tr("A note, in your own words"), placeholder: tr("Your own words") };
  const add = (/** @type {string} */ typed) => typed.trim() && play.note(typed);
  const note = field(box, tr("Add note"), add, draftFor("note"));
  const turns = position
    .steps()
    .map(({ shown }) => make("section", { class: "turn" }, blocks(shown, media)));
  openSheet(tr("Journal"), [
    // The journal on show is not the new game's, if that is waiting for its first dice.
    play.rolling?.move.verb !== "play" && note.element,
    play.seed !== null && make("p", { class: "advice" }, whyUnsaved()),
    make(
      "div",
      { class: "buttons" },
      button({ class: "plain" }, downloadJournal, tr("Download the journal")),
    ),
    endingsList(game, store, false),
    make("p", { class: "advice" }, tr("Seed {seed}.", { seed: game.seed })),
    make("div", { class: "book whole" }, turns),
  ]);
}
