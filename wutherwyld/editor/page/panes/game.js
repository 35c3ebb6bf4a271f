// The Play pane: where the game starts, the way back and forth, and the game itself, in its frame.

import { button, fill, make } from "../../../web/page/view/dom.js";
import { showMenu } from "../ui/dialogs.js";
import { icon } from "../ui/icons.js";
import { complain } from "../ui/notices.js";
import { iconButton, keepingFocus, toolButton, withCode } from "../ui/parts.js";
import { problemRow } from "./problems.js";
import { valuesPane } from "./values.js";

/** @import { Book } from "../preview/book.js" */
/** @import { Desk, Entry, View } from "../types.js" */

const AFRESH = { test: "", arrival: null, first: null };
const randomSeed = () => String(Math.floor(Math.random() * 1e6));

/** @type {(desk: Desk, entry: Pick<Entry, "kind" | "name"> | null) => Promise<void>} */
export function play({ live }, entry) {
  if (entry?.kind === "test") return live.do("begin", { ...AFRESH, test: entry.name });
  return live.do("begin", { ...AFRESH, at: entry && entry.kind !== "story" ? entry.name : "" });
}

/** @param {Desk} desk */
export function gamePane(desk) {
  const { live } = desk;
  const start = button({ class: "tool start", "aria-haspopup": "menu" }, (e) => startMenu(desk, e));
  const back = iconButton("back", "Take back a move", () =>
    live.do("rewind", Math.max((live.view?.moves ?? 0) - 1, 0)),
  );
  const forward = iconButton("forward", "Make that move again", () => live.do("redo"));
  const restart = iconButton("restart", "Start again", () => live.do("rewind", 0));
  const dice = iconButton("die", "Roll the dice again", () => live.do("reroll", randomSeed()));
  const values = valuesPane(desk);
  const bar = make("div", { class: "bar" }, start, back, forward, restart, dice, values.toggle);
  const chips = make("div", { class: "chips" });
  const remark = make("div", { class: "remark" });
  const frame = framedBook(desk);

  function draw() {
    const { view } = live;
    const name = make("span", { class: "name" }, view ? startName(desk, view) : "Starting…");
    fill(start, make("span", { class: "spoken" }, "Playing: "), name, icon("down"));
    back.disabled = restart.disabled = !view?.moves;
    forward.disabled = !view?.canRedo;
    keepingFocus(chips, () => fill(chips, view ? chipsOf(desk, view) : []));
    const isStale = Boolean(view?.isStale && live.hasErrors);
    frame.classList.toggle("stale", isStale || Boolean(live.trouble));
    fill(remark, remarkOn(desk, isStale));
  }

  for (const event of ["view", "problems", "survey"]) live.on(event, draw);
  draw();
  return make("div", { class: "game" }, bar, chips, frame, remark, values.pane);
}

/** @type {(desk: Desk, isStale: boolean) => HTMLElement | null} */
function remarkOn(desk, isStale) {
  const { view, trouble } = desk.live;
  const plain = (/** @type {string} */ text) => make("p", { role: "status" }, withCode(text));
  if (trouble) return plain(trouble);
  if (!view) return plain("The game is starting. You can write meanwhile.");
  if (isStale) return plain("The game will catch up when the mistake under your text is mended.");
  if (!view.stop || view.isStale) return null;
  const after = view.canRedo || view.game ? "Pick again, or mend it and play goes on." : "";
  const isMove = !view.opening.test && after;
  return make(
    "div",
    {},
    problemRow(desk, view.stop),
    isMove && make("p", { class: "aside" }, after),
  );
}

/** @type {(desk: Desk, view: View) => string} */
function startName({ live }, { opening: { at, test, first } }) {
  if (first) return "A player's journey";
  if (test) return `Test: ${test}`;
  const entry = live.contents.find(({ name, kind }) => name === at && kind !== "test");
  return at ? (entry?.title ?? at) : "The whole story";
}

/** @type {(desk: Desk, event: Event) => void} */
function startMenu(desk, event) {
  const { live, editor } = desk;
  const { at = "" } = live.view?.opening ?? {};
  const near = live.contents.filter(({ plays, place, kind }) => {
    return plays && kind !== "story" && place?.file === editor.file;
  });
  showMenu(event, [
    { title: "The whole story", run: () => play(desk, null) },
    near.length > 0 && `In ${editor.file}`,
    ...near.map((entry) => ({
      title: entry.title,
      about: entry.kind,
      run: () => play(desk, entry),
    })),
    Boolean(at) && "",
    Boolean(at) && {
      title: "Arrive here as a player might",
      about: "With the numbers and belongings of a simulated journey",
      async run() {
        const arrival = await desk.jobs.ask("arrival", { at, seed: Number(randomSeed()) });
        await live.do("begin", { ...AFRESH, at, arrival });
      },
    },
  ]);
}

/**
 * All that was arranged before play began. Each can be taken away.
 * @type {(desk: Desk, view: View) => HTMLElement[]}
 */
function chipsOf({ live }, { opening: { assignments, dice, arrival, test, first } }) {
  /** @type {(text: string, changes: object) => HTMLElement} */
  const chip = (text, changes) => {
    const element = toolButton("close", text, () => live.do("begin", changes), "chip");
    element.title = `Start without this: ${text}`;
    return element;
  };
  if (test || first) return [];
  return [
    ...(arrival ? [chip("as a player might arrive", { arrival: null })] : []),
    ...assignments.map((text, n) => chip(text, { assignments: assignments.toSpliced(n, 1) })),
    ...(dice ? [chip(`dice ${dice}`, { dice: "" })] : []),
  ];
}

/** @param {Desk} desk */
function framedBook({ live, editor, engine }) {
  const frame = make("iframe", { src: "preview.html", title: "The game, as a player sees it" });
  /** @type {Book | null} */
  let book = null;
  /** @type {Record<string, string>} */
  let urls = {};
  let lookedAt = "";

  /** @param {boolean} hasMoved */
  async function draw(hasMoved) {
    const { view } = live;
    if (!book || !view) return;
    book.draw(view, urls, hasMoved);
    if (view.isStale || live.trouble) return;
    const edition = `${engine.starts} ${view.reloads}`;
    if (lookedAt !== edition) {
      [lookedAt, urls] = [edition, {}];
      engine.ask("style").then((css) => book?.setStyle(css), complain);
    }
    const files = view.turns.flatMap(({ passages }) => passages.flatMap(({ file }) => file ?? []));
    const names = files.filter((name) => !(name in urls));
    if (!names.length) return;
    for (const name of names) urls[name] = "";
    Object.assign(urls, await engine.ask("media", { names }).catch(() => ({})));
    if (live.view) book.draw(live.view, urls, hasMoved && live.view === view);
  }

  const applyTheme = () => {
    const root = frame.contentDocument?.documentElement;
    if (root) root.dataset.theme = document.documentElement.dataset.theme;
  };
  frame.addEventListener("ready", (event) => {
    book = /** @type {CustomEvent<Book>} */ (event).detail;
    book.actions = {
      do: (...action) => live.do(...action).catch(complain),
      show: (place) => editor.show(place).catch(complain),
    };
    // The editor's shortcuts work from inside the frame too.
    frame.contentWindow?.addEventListener("keydown", (key) => {
      if (!dispatchEvent(new KeyboardEvent("keydown", key))) key.preventDefault();
    });
    applyTheme();
    draw(true);
  });
  addEventListener("theme", applyTheme);
  live.on("view", draw);
  return frame;
}
