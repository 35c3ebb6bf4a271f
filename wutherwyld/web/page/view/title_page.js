// The title page, with the journey to continue if there is one.

import { SaveError } from "../../engine/errors.js";
import { unplayed } from "../session/endings.js";
import { placeOf } from "../session/saves.js";
import { savesSheet } from "../sheets/saves.js";
import { settingsSheet } from "../sheets/settings.js";
import { tr } from "../translation.js";
import { button, fill, make } from "./dom.js";
import { endingsList } from "./endings.js";
import { words, wordsOfSpans } from "./text.js";

/** @import { Opened } from "../session/saves.js" */
/** @import { Context } from "./context.js" */

/**
 * @param {Context} context
 * @param {string} problem Anything that the player should be told first.
 */
export function showTitlePage(context, problem) {
  const { play, store, media } = context;
  const { title, titlePage } = play.story;
  // Any move in another journey forgets an early start, so one that is left is the latest.
  const start = play.saves.earlyStart();
  const { latest, why } = start ? { latest: null, why: "" } : latestJourney(context);
  const earlier = latest && play.saves.beforeEdit(latest);
  const refresh = () => showTitlePage(context, "");
  /** @type {(opened: Opened, style: string, label: string) => HTMLElement} */
  const resume = (opened, style, label) => {
    const where = placeOf(opened.position);
    const place = where !== title && make("small", {}, words(where));
    // Another tab may have moved the journey on since this page was drawn.
    const go = () => {
      const now = store.has(opened.entry) ? opened : latestJourney(context).latest;
      play.restore(now ?? opened);
    };
    return button({ class: style }, go, label, " ", place);
  };
  const notices = [problem, why, ...(latest?.position.game.notices ?? [])].filter(Boolean);
  const begin =
    latest || start
      ? button({ class: "plain" }, () => play.start(), tr("Begin a new journey"))
      : button({ class: "solid" }, () => play.start(), tr("Begin"));
  const page = make(
    "main",
    { class: "title-page", tabindex: -1 },
    titlePage.cover && media.picture({ kind: "picture", text: "", file: titlePage.cover }),
    make("h1", {}, words(title)),
    titlePage.author && make("p", { class: "author" }, words(titlePage.author)),
    titlePage.blurb && make("p", { class: "blurb" }, wordsOfSpans(titlePage.blurbSpans)),
    titlePage.website && make("p", { class: "website" }, link(titlePage.website)),
    notices.map((notice) => make("p", { class: "advice" }, notice)),
    make(
      "div",
      { class: "buttons" },
      start && button({ class: "solid" }, () => play.resumeStart(start), tr("Continue")),
      latest && resume(latest, "solid", tr("Continue")),
      begin,
      earlier && resume(earlier, "plain", tr("Go back to before the story was edited")),
    ),
    make(
      "div",
      { class: "links" },
      button({ class: "quiet" }, () => savesSheet(context, refresh), tr("Saves")),
      button({ class: "quiet" }, () => settingsSheet(context), tr("Settings")),
    ),
    store.endings().length > 0 && endingsList(unplayed(play.story), store, false),
  );
  fill(document.body, make("div", { class: "scroller" }, page));
  document.body.className = "screen";
  page.focus({ preventScroll: true });
}

/**
 * It opens apart, so that the game stays open, and even from inside a frame.
 * @param {string} href The checker allows only http and https.
 */
function link(href) {
  const attributes = { href, target: "_blank", rel: "noopener noreferrer", dir: "ltr" };
  return make("a", attributes, href.replace(/^https?:\/\/|\/$/gi, ""));
}

/**
 * The latest unfinished journey, or why it does not open.
 * @param {Context} context
 */
function latestJourney({ play, store }) {
  const entry = store.latest;
  try {
    return { latest: entry ? play.saves.open(entry) : null, why: "" };
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    const why = error.message;
    return {
      latest: null,
      why: tr("Your last journey cannot be continued, but it is kept. {why}", { why }),
    };
  }
}
