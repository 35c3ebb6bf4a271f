// The buttons that are always at hand: under the thumb on a phone, in the margin on a desk.

import { helpSheet } from "../sheets/help.js";
import { journalSheet } from "../sheets/journal.js";
import { panelNames, panelsSheet, panelTitle } from "../sheets/panels.js";
import { restartSheet } from "../sheets/restart.js";
import { savesSheet } from "../sheets/saves.js";
import { settingsSheet } from "../sheets/settings.js";
import { tr } from "../translation.js";
import { button, drawing, make } from "./dom.js";

/** @import { Context } from "./context.js" */

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10.5a5 5 0 0 1 0 10H11",
  redo: "m15 5 5 5-5 5m5-5H9.5a5 5 0 0 0 0 10H13",
  panels: "M3 6.5 9 4l6 2.5L21 4v13.5L15 20l-6-2.5L3 20zM9 4v13.5M15 6.5V20",
  journal: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13",
  saves: "M6.5 4h11v16.5L12 16.5l-5.5 4z",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.5 9.6a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.7v.1",
  settings: "M2.5 19 8 5l5.5 14M4.5 14.5h7M21 11.5V19M21 15.3a3 3.5 0 1 1-6 0 3 3.5 0 0 1 6 0",
  restart: "M19.5 12a7.5 7.5 0 1 1-2.5-5.6L19.5 9M19.5 4v5h-5",
};

/** @param {Context} context */
export function toolbar(context) {
  const { play } = context;
  /** @type {(icon: keyof ICONS, label: string, act: () => void) => HTMLButtonElement} */
  const tool = (icon, label, act) =>
    button({ class: icon }, act, drawing(ICONS[icon]), make("span", {}, label));
  const undo = tool("undo", tr("Undo"), () => play.undo());
  const redo = tool("redo", tr("Redo"), () => play.redo());
  for (const each of [undo, redo]) each.dataset.repeats = "";
  const names = panelNames(play.story);
  const panels = names.map((name) =>
    button({ class: "panel" }, () => panelsSheet(context, name), panelTitle(name)),
  );
  const element = make(
    "nav",
    { "aria-label": tr("Game") },
    undo,
    redo,
    names.length > 0 && tool("panels", tr("Panels"), () => panelsSheet(context)),
    tool("journal", tr("Journal"), () => journalSheet(context)),
    tool("saves", tr("Saves"), () => savesSheet(context)),
    tool("help", tr("Help"), () => helpSheet(context)),
    tool("settings", tr("Settings"), () => settingsSheet(context)),
    tool("restart", tr("Restart"), () => restartSheet(context)),
    panels,
  );
  // A button that is really disabled would drop the focus.
  const update = () => {
    undo.hidden = !(play.story.titlePage.undo || play.canUndo);
    redo.hidden = !play.story.titlePage.undo;
    undo.setAttribute("aria-disabled", String(!play.canUndo));
    redo.setAttribute("aria-disabled", String(!play.canRedo));
    element.classList.toggle("unsaved", play.isUnsaved);
  };
  return { element, update };
}
