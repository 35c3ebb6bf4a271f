// The screen where a story is written: its contents, its text, and the panes beside that.

import { button, fill, make } from "../../web/page/view/dom.js";
import { commandsOf, insert, listenForKeys } from "./commands.js";
import { Engine } from "./engine.js";
import { StoryFiles } from "./keeping/story_files.js";
import { downloadZip } from "./keeping/zips.js";
import { Live } from "./live.js";
import { balancePane } from "./panes/balance.js";
import { contentsPane } from "./panes/contents.js";
import { gamePane, play } from "./panes/game.js";
import { mapPane } from "./panes/map.js";
import { problemsPane } from "./panes/problems.js";
import { savingPane } from "./panes/saving.js";
import { testsPane } from "./panes/tests.js";
import { tabSettings } from "./settings.js";
import { colours } from "./text/colours.js";
import { Editor } from "./text/editor.js";
import { keysName, showMenu } from "./ui/dialogs.js";
import { divider } from "./ui/divider.js";
import { icon } from "./ui/icons.js";
import { say } from "./ui/notices.js";
import { counted, iconButton, toolButton } from "./ui/parts.js";
import { tabs } from "./ui/tabs.js";

/** @import { BrowserShelf } from "./keeping/browser_shelf.js" */
/** @import { ServerShelf } from "./keeping/server_shelf.js" */
/** @import { Desk } from "./types.js" */
/** @import { Command } from "./ui/dialogs.js" */

// Below this width the contents lie over the text, so they are shown only when asked for.
const WIDE = matchMedia("(min-width: 76rem)");

/** @type {(shelf: BrowserShelf | ServerShelf, story: string) => Promise<void>} */
export async function openDesk(shelf, story) {
  const files = new StoryFiles(shelf.folder(story), shelf.keyOf(story));
  const [colouring] = await Promise.all([colours(), files.open()]);
  const [engine, jobs] = [0, 1].map(() => new Engine(shelf.connector(story), files));
  const live = new Live(engine, files);
  const editor = new Editor(files, engine, live, colouring);
  /** @type {Desk} */
  const desk = { story, files, editor, live, engine, jobs };

  const [game, tests] = [gamePane(desk), testsPane(desk)];
  const panes = tabs("Beside the text", {
    Play: { element: game },
    Map: mapPane(desk),
    Tests: tests,
    Balance: balancePane(desk),
  });
  const download = () => downloadZip(shelf, story, files);
  const commands = commandsOf(desk, {
    showPane: panes.show,
    downloadZip: download,
    runTests() {
      panes.show("Tests");
      tests.run();
    },
    nextArea: () => (editor.view.hasFocus ? panes.focus() : editor.view.focus()),
  });
  const saving = savingPane(desk, shelf, download);
  const contents = contentsPane(desk);
  const text = textArea(desk, commands, saving.copy);
  const side = make("section", { class: "side", "aria-label": "Beside the text" }, panes.elements);
  const main = make("main", {}, text, divider(side), side);
  const top = topBar(desk, commands, saving.status, contents);
  document.title = `${story} · Wutherwyld`;
  fill(document.body, top, saving.banner, make("div", { class: "desk" }, contents, main));
  document.body.className = "writing";

  listenForKeys(Object.values(commands));
  editor.addEventListener("play", (event) => {
    panes.show("Play");
    play(desk, /** @type {CustomEvent} */ (event).detail);
  });
  editor.addEventListener("file", () => tabSettings.set(`${files.key}/file`, editor.file));
  live.refresh();
  const readable = files.all().filter(({ text }) => text !== null);
  const last = tabSettings.get(`${files.key}/file`, "");
  await editor.open(
    (readable.find(({ name }) => name === last) ?? readable[0] ?? files.all()[0]).name,
  );
  if (matchMedia("(pointer: fine)").matches) editor.view.focus();
}

/** @type {(desk: Desk, commands: Record<string, Command>, status: HTMLElement, contents: HTMLElement) => HTMLElement} */
function topBar({ story, editor }, commands, status, contents) {
  /** @param {boolean} isShown */
  function showContents(isShown) {
    contents.hidden = !isShown;
    toggle.ariaExpanded = String(isShown);
  }
  const toggle = iconButton("contents", "Contents", () => showContents(contents.hidden));
  showContents(WIDE.matches);
  WIDE.addEventListener("change", () => showContents(WIDE.matches));
  for (const event of ["shown", "file"]) {
    editor.addEventListener(event, () => WIDE.matches || showContents(false));
  }
  const { find, history, deleted, download, report, light, dark, system, goTo } = commands;
  const more = iconButton("more", "More", (event) =>
    showMenu(event, [find, history, deleted, "", download, report, "", light, dark, system]),
  );
  const search = toolButton("search", "Go to…", goTo.run);
  search.title = keysName(goTo.keys ?? "");
  const manual = { class: "tool", href: "manual/tutorial.html", target: "_blank" };
  return make(
    "header",
    {},
    toggle,
    make("a", { class: "home", href: "./?story=", title: "All your stories" }, "Wutherwyld"),
    make("h1", {}, story),
    status,
    search,
    make("a", manual, icon("book"), make("span", { class: "name" }, "Manual")),
    more,
    toolButton("share", "Publish", commands.publish.run, "solid"),
  );
}

/** @type {(desk: Desk, commands: Record<string, Command>, copy: HTMLElement) => HTMLElement} */
function textArea(desk, commands, copy) {
  const { editor, live } = desk;
  const { playThis, undo, redo, define, rename, format, find } = commands;
  const name = make("h2");
  const inserts = toolButton("plus", "Insert", (event) => {
    const items = live.snippets.map((it) => ({
      ...it,
      run: () => insert(desk, it),
    }));
    if (items.length) showMenu(event, items);
    else say("That will be ready in a moment, when the game has started.");
  });
  const playButton = toolButton("play", "Play this", playThis.run);
  playButton.title = `Play the scene that the cursor is in (${keysName(playThis.keys ?? "")})`;
  const tools = iconButton("more", "More for the text", (event) =>
    showMenu(event, [find, define, rename, format]),
  );
  const history = [
    iconButton("back", undo.title, undo.run),
    iconButton("forward", redo.title, redo.run),
  ];
  let lastOwn = "";
  const leave = button({ class: "link" }, () => editor.open(lastOwn), "Back to your story");
  editor.addEventListener("file", () => {
    const { isReadOnly, file } = editor;
    if (!isReadOnly) lastOwn = file;
    fill(name, file.replace(/^\//, ""), isReadOnly && make("small", {}, "read-only"));
    for (const each of [inserts, ...history]) each.hidden = isReadOnly;
    leave.hidden = !isReadOnly;
  });
  const words = make("span", { class: "words" });
  live.on("survey", () => fill(words, live.words !== null && counted(live.words, "word")));
  const problems = problemsPane(desk);
  return make(
    "section",
    { class: "text", "aria-label": "The text" },
    make("div", { class: "bar" }, name, leave, history, inserts, playButton, tools),
    editor.view.dom,
    problems.list,
    make("div", { class: "foot" }, problems.summary, copy, words),
  );
}
