// Plays the page's session with no page, for conftest.py: a line of JSON in, and one out.

import { Story } from "../../wutherwyld/web/engine/game.js";
import { journal } from "../../wutherwyld/web/page/journeys/journal.js";
import { facesIn } from "../../wutherwyld/web/page/session/faces.js";
import { Play } from "../../wutherwyld/web/page/session/play.js";
import { Saves } from "../../wutherwyld/web/page/session/saves.js";
import { StoryStorage } from "../../wutherwyld/web/page/session/storage.js";
import { Store } from "../../wutherwyld/web/page/session/store.js";

let story;
let play;
const settings = {};
// A tab that is killed makes only so many more changes to the storage.
let changesLeft = Infinity;

class Storage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }
  setItem(key, text) {
    if (changesLeft-- > 0) this[key] = text;
  }
  removeItem(key) {
    if (changesLeft-- > 0) delete this[key];
  }
}

function saves() {
  return new Saves(story, new Store(new StoryStorage("story")));
}

function start() {
  const { getRandomValues } = crypto;
  crypto.getRandomValues = (numbers) => numbers;
  play.start();
  crypto.getRandomValues = getRandomValues;
}

const ACTIONS = {
  publish(script) {
    story = new Story(new Function(`return ${script}`)());
  },
  begin(ownDice) {
    globalThis.localStorage = new Storage();
    settings.ownDice = ownDice;
    ACTIONS.reload();
  },
  reload() {
    changesLeft = Infinity;
    play = new Play(saves(), settings, null, () => {});
    const [latest] = play.saves.store.list("journey");
    if (latest) play.restore(play.saves.open(latest));
    else start();
  },
  stored: () => ({ ...localStorage }),
  store(items) {
    Object.assign(localStorage, items);
  },
  kill(changes) {
    changesLeft = changes;
  },
  choose: (number) => play.choose(number - 1),
  answer: (text) => play.answer(text),
  note: (text) => play.note(text),
  roll: (typed) => play.roll(facesIn(typed, play.game.wantsDice)),
  undo: () => play.undo(),
  redo: () => play.redo(),
  restart: start,
  faces: ([typed, dice, sides]) => facesIn(typed, { dice, sides }) ?? [],
  asks: () => (play.game.wantsDice ? "dice" : play.game.wantsText ? "text" : "choice"),
  journal: () => journal(play.position),
  draft: () => play.position.draft,
  export: () => play.saves.exported(play.position),
  import: (text) => play.import(play.saves.imported(text)),
  report: () => play.report(),
  words() {
    const kept = saves();
    const lines = kept.store.list("journey").map((entry) => kept.open(entry).position.last.since());
    return lines.map((steps) => steps.map((step) => step.words).filter(Boolean));
  },
};

const lines = require("node:readline").createInterface({ input: process.stdin });
lines.on("line", (line) => {
  const [action, what] = JSON.parse(line);
  try {
    console.log(JSON.stringify({ result: ACTIONS[action](what) ?? null }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.stack }));
  }
});
