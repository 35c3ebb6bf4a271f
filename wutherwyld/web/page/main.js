// Starts the page. `journeys/` and `session/` hold the game and its saves, `view/` draws them,
// and `sheets/` holds the dialogs.

import { Story } from "../engine/game.js";
import { journal } from "./journeys/journal.js";
import { Play } from "./session/play.js";
import { Saves } from "./session/saves.js";
import { readSettings } from "./session/settings.js";
import { Store } from "./session/store.js";
import { storageOf } from "./session/story_storage.js";
import { closeSheet } from "./sheets/sheet.js";
import { setLanguage, tr } from "./translation.js";
import { faultBlock } from "./view/blocks.js";
import { onlyTheme } from "./view/colours.js";
import { download, fill, make } from "./view/dom.js";
import { listenForKeys } from "./view/keys.js";
import { Media } from "./view/media.js";
import { PlayScreen } from "./view/play_screen.js";
import { showRemarks } from "./view/remarks.js";
import { offerReports } from "./view/report.js";
import { guardAgainstDoubleTaps } from "./view/taps.js";
import { showTitlePage } from "./view/title_page.js";

/** @import { StoryScript } from "../engine/data.js" */
/** @import { Settings } from "./session/settings.js" */
/** @import { Context } from "./view/context.js" */
/**
 * What `web/publish.py` adds to a story.
 * @typedef {{ media: Record<string, string> }} Publication
 */

/**
 * @param {StoryScript} script
 * @param {Publication} publication
 */
export function start(script, publication) {
  setLanguage(script.data.interface);
  const typed = new URLSearchParams(location.search).get("seed")?.trim();
  const seed = typed && /^-?\d+$/.test(typed) ? BigInt(typed) : null;
  try {
    const context = assemble(new Story(script), publication, seed);
    listenForKeys(context);
    guardAgainstDoubleTaps();
    if (seed !== null) context.play.start();
    else showTitlePage(context, typed ? tr("A seed is a whole number, such as ?seed=7.") : "");
  } catch (error) {
    if (error instanceof Error) fill(document.body, make("main", {}, faultBlock(error)));
    throw error;
  }
}

/**
 * @param {Story} story
 * @param {Publication} publication
 * @param {bigint | null} seed
 */
function assemble(story, { media: urls }, seed) {
  const { storage, namesakes } = storageOf(story);
  const store = new Store(storage);
  const settings = readSettings(storage);
  const media = new Media(urls, settings);
  /** @type {PlayScreen | null} */
  let screen = null;
  const play = new Play(new Saves(story, store), settings, seed, () => {
    closeSheet();
    screen ??= new PlayScreen(context);
    screen.update();
  });
  /** @type {Context} */
  const context = {
    play,
    store,
    namesakes,
    media,
    settings,
    changeSettings(changes) {
      storage.hold("settings", Object.assign(settings, changes));
      applyLook(settings);
      if (!settings.sound) media.stop();
      if ("odds" in changes) screen?.redrawQuestion();
      if (changes.ownDice === false) play.roll(null);
    },
    tell(...remarks) {
      showRemarks([...remarks, ...play.takeRemarks()], () => context.exportSave());
    },
    draftFor(sort) {
      const box = play.boxFor(sort);
      const keep = (/** @type {string} */ text) => {
        play.setDraft(box, text);
        if (play.hasRemarks) context.tell();
      };
      return { text: store.draft(box), keep };
    },
    downloadJournal: () => downloadJournal(play),
    exportSave(position = play.position, name = "") {
      const file = `${[story.name, name].filter(Boolean).join(" - ")}.json`;
      if (position) download(file, "application/json", play.saves.exported(position));
    },
  };
  applyLook(settings);
  matchMedia("(prefers-color-scheme: dark)").onchange = () => applyLook(settings);
  offerReports(play);
  return context;
}

/** @param {Settings} settings */
function applyLook({ theme, size }) {
  Object.assign(document.documentElement.dataset, { theme: onlyTheme() || theme, size });
}

/** @param {Play} play */
function downloadJournal({ story, position }) {
  if (!position) return;
  const name = `${story.name}-${position.game.seed}.md`;
  download(name, "text/markdown", journal(position));
}
