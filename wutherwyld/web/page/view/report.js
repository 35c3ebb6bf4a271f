// The button beside a fault that saves a report for the story's author.

import { SaveError, unless } from "../../engine/errors.js";
import { tr } from "../translation.js";
import { button, download, make } from "./dom.js";

/** @import { Play } from "../session/play.js" */

/** @type {Play | null} A fault may be drawn anywhere, in a panel as well as in play. */
let inPlay = null;

/** @param {Play} play */
export function offerReports(play) {
  inPlay = play;
}

export function reportOffer() {
  const report = unless([SaveError], () => inPlay?.report());
  if (!report) return [];
  const save = () => download(`${inPlay?.story.name}-report.json`, "application/json", report.text);
  const holds = report.hasWords
    ? tr("It holds your choices and the answers that you typed, but not your notes.")
    : tr("It holds your choices, but not your notes.");
  return [
    button({ class: "plain" }, save, tr("Save a report")),
    make("p", { class: "advice" }, tr("Send it to the author. {holds}", { holds })),
  ];
}
