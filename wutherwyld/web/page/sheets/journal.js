// The journal: the player's notes, the whole journey as a file, and the endings found.

import { tr } from "../translation.js";
import { blocks } from "../view/blocks.js";
import { button, make } from "../view/dom.js";
import { endingsList } from "../view/endings.js";
import { field } from "../view/field.js";
import { openSheet } from "./sheet.js";

/** @import { Context } from "../view/context.js" */

/** @param {Context} context */
export function journalSheet({ play, store, media, downloadJournal }) {
  const { position } = play;
  if (!position) {
    openSheet(tr("Journal"), [make("p", { class: "advice" }, tr("There is nothing there yet."))]);
    return;
  }
  const { game, history } = position;
  const box = { "aria-label": tr("A note, in your own words"), placeholder: tr("Your own words") };
  const note = field(box, tr("Add note"), (typed) => {
    if (!typed.trim()) return;
    play.write("note", typed);
    dialog.close();
  });
  const turns = history.steps.map(({ shown }) =>
    make("section", { class: "turn" }, blocks(shown, media)),
  );
  const { dialog } = openSheet(tr("Journal"), [
    // A note is a move, and would take the place of the one that is waiting for dice.
    !play.rolling && note.element,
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
