// What an author can ask for by a menu, by a key or by name.

import { download, make } from "../../web/page/view/dom.js";
import { redo, undo } from "./libraries.js";
import { addMedia, newFile } from "./panes/contents.js";
import { showFind } from "./panes/find.js";
import { play } from "./panes/game.js";
import { showHistory } from "./panes/history.js";
import { runJob } from "./panes/jobs.js";
import { showPalette } from "./panes/palette.js";
import { keepPlaythrough } from "./panes/tests.js";
import { setTheme } from "./settings.js";
import { insertSnippet } from "./text/indents.js";
import { askFor, dialog } from "./ui/dialogs.js";
import { pickFiles } from "./ui/files.js";
import { say } from "./ui/notices.js";
import { withCode } from "./ui/parts.js";

/** @import { Desk, Snippet } from "./types.js" */
/** @import { Command } from "./ui/dialogs.js" */
/**
 * @typedef {{
 *   showPane: (name: string) => void, runTests: () => void, downloadZip: () => void, nextArea: () => void,
 * }} Layout
 */

/** @type {(desk: Desk, layout: Layout) => Record<string, Command>} */
export function commandsOf(desk, { showPane, runTests, downloadZip, nextArea }) {
  const { editor, engine, files, live } = desk;
  const inText = (/** @type {typeof undo} */ command) => {
    command(editor.view);
    editor.view.focus();
  };
  /** @type {Record<string, Command>} */
  const commands = {
    playThis: {
      title: "Play this",
      keys: "Mod-Enter",
      run() {
        showPane("Play");
        return play(desk, editor.entry?.plays ? editor.entry : null);
      },
    },
    undo: { title: "Undo typing", run: () => inText(undo) },
    redo: { title: "Redo typing", run: () => inText(redo) },
    goTo: {
      title: "Go to anything",
      keys: "Mod-P",
      run: () => showPalette(desk, Object.values(commands)),
    },
    find: {
      title: "Find and replace in all files",
      keys: "Mod-Shift-F",
      run: () => showFind(desk),
    },
    define: {
      title: "Go to where this name is declared",
      keys: "Mod-J",
      run: async () => editor.show(await engine.ask("define", editor.cursor), { select: true }),
    },
    rename: { title: "Rename this everywhere", keys: "F2", run: () => rename(desk) },
    format: {
      title: "Tidy this file",
      keys: "Mod-Shift-L",
      async run() {
        const [{ file }, { edits }] = [editor, files];
        if (editor.isReadOnly) throw new Error("This file belongs to another story.");
        const text = await engine.ask("format", { file });
        if (edits === files.edits) await files.replace(file, text, "Before it was tidied");
      },
    },
    save: {
      title: "Save",
      keys: "Mod-S",
      run: () =>
        files.save().then(() => files.unsaved().length || say("Your story is saved as you type.")),
    },
    history: { title: "Earlier versions of this file", run: () => showHistory(desk) },
    deleted: { title: "Deleted files", run: () => showHistory(desk, true) },
    newFile: { title: "Add a story file", run: () => newFile(desk) },
    addMedia: { title: "Add a picture or a sound", run: () => addMedia(desk) },
    test: { title: "Run the tests", run: runTests },
    keep: { title: "Keep this playthrough as a test", run: () => keepPlaythrough(desk) },
    publish: { title: "Publish", run: () => publish(desk) },
    download: { title: "Download the story as a zip", run: downloadZip },
    report: {
      title: "Open a player's report or save",
      async run() {
        for (const file of await pickFiles(".json,.toml")) {
          await live.do("report", await file.text());
          showPane("Play");
        }
      },
    },
    nextArea: { title: "Go between the text and the game", keys: "F6", run: nextArea },
    light: { title: "Light colours", run: () => setTheme("light") },
    dark: { title: "Dark colours", run: () => setTheme("dark") },
    system: { title: "The system's colours", run: () => setTheme("") },
    restart: {
      title: "Restart the game's engine",
      run() {
        engine.stop();
        return live.refresh();
      },
    },
  };
  return commands;
}

/** @param {Command[]} commands */
export function listenForKeys(commands) {
  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const held = [
      (event.ctrlKey || event.metaKey) && "Mod",
      event.altKey && "Alt",
      event.shiftKey && "Shift",
    ];
    const keys = [...held, event.key].filter(Boolean).join("-").toLowerCase();
    const command = commands.find((each) => each.keys?.toLowerCase() === keys);
    if (!command || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    command.run();
  }
  addEventListener("keydown", pressed, true);
}

/** @type {(desk: Desk, snippet: Snippet) => Promise<void>} */
export async function insert({ editor, engine }, { title, asks, known }) {
  const add = async (words = "") =>
    insertSnippet(editor.view, await engine.ask("snippet", { title, words }));
  if (!asks) return add();
  const closed = askFor({ title, label: asks, action: "Insert", known }, add);
  return closed.then(() => editor.view.focus());
}

/** @param {Desk} desk */
async function rename(desk) {
  const { editor, engine, files } = desk;
  const { cursor, view } = editor;
  // A name in prose, such as a person's, is only a word.
  const { head } = view.state.selection.main;
  const word = view.state.wordAt(head);
  if (word && view.domAtPos(word.from + 1).node.parentElement?.closest(".wyld-words")) {
    return showFind(desk, view.state.sliceDoc(word.from, word.to));
  }
  const value = await engine.ask("renameable", cursor);
  const about = "It changes wherever it is used, but not in your prose. Players' saves still open.";
  const words = { title: `Rename ${value}`, label: "Its new name", action: "Rename", value, about };
  return askFor(words, async (name) => {
    const { edits } = files;
    /** @type {Record<string, string>} */
    const texts = await engine.ask("rename", { ...cursor, name });
    const closed = Object.keys(texts).find((file) => !files.get(file));
    if (closed) throw new Error(`It is also in ${closed}, which cannot be changed from here.`);
    if (edits !== files.edits) throw new Error("The story has just changed. Try again.");
    for (const [file, text] of Object.entries(texts)) {
      await files.replace(file, text, `Before ${value} was renamed`);
    }
  });
}

/** @param {Desk} desk */
async function publish(desk) {
  const area = make("div", { class: "body" });
  const element = dialog("Publish", "small", area);
  const page = await runJob(desk, area, "Making the page…", "publish", {});
  if (!page || !element.open) return;
  download(page.name, "application/octet-stream", page.html);
  const manual = make(
    "a",
    { href: "manual/publishing.html", target: "_blank" },
    "put it on a site",
  );
  area.append(
    make("p", { role: "status" }, make("strong", {}, page.name), " is in your downloads."),
    make(
      "p",
      {},
      "That one file is the whole game. Open it to play, send it to a friend, or ",
      manual,
      ".",
    ),
    ...page.warnings.map((/** @type {string} */ text) =>
      make("p", { class: "aside" }, withCode(text)),
    ),
  );
}
