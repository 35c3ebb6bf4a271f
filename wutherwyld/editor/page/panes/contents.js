// The contents: each file, and under the one that is open, what it declares.

import { button, fill, make } from "../../../web/page/view/dom.js";
import { isMain, isText, MEDIA_FILES } from "../keeping/names.js";
import { askFor, showMenu } from "../ui/dialogs.js";
import { pickFiles } from "../ui/files.js";
import { say } from "../ui/notices.js";
import { iconButton, keepingFocus } from "../ui/parts.js";
import { showHistory } from "./history.js";

/** @import { Desk } from "../types.js" */

/** @param {Desk} desk */
export function contentsPane(desk) {
  const { files, live, editor } = desk;
  const list = make("ul");
  const add = iconButton("plus", "Add a file", (event) =>
    showMenu(event, [
      { title: "A new story file", run: () => newFile(desk) },
      { title: "A picture or a sound", run: () => addMedia(desk) },
      { title: "A file that was deleted", run: () => showHistory(desk, true) },
    ]),
  );
  let marked = "";

  /** @param {string} file */
  function entriesOf(file) {
    const rows = live.contents
      .filter(({ place }) => place?.file === file)
      .map(({ kind, name, title, place }) => {
        const key = `${kind} ${name}`;
        const attributes = { "data-focus": key, "aria-current": key === marked && "location" };
        const label = [make("span", { class: "name" }, title), make("small", {}, kind)];
        return make(
          "li",
          {},
          button(attributes, () => editor.show(place), label),
        );
      });
    return rows.length > 0 && make("ul", {}, rows);
  }

  function draw() {
    const rows = files.all().map(({ name }) => {
      const isOpen = name === editor.file;
      const open = () => (isText(name) ? editor.open(name) : sayHowToUse(name));
      const attributes = { "data-focus": name, "aria-current": isOpen && "page", title: name };
      const more = iconButton("more", `More for ${name}`, (event) => fileMenu(desk, name, event));
      const label = button(attributes, open, make("span", { class: "name" }, name));
      const row = make("div", { class: "file" }, label, !isMain(name) && more);
      return make("li", {}, row, isOpen && entriesOf(name));
    });
    keepingFocus(list, () => fill(list, rows));
  }

  files.addEventListener("list", draw);
  editor.addEventListener("file", draw);
  live.on("survey", draw);
  editor.addEventListener("cursor", () => {
    const was = marked;
    marked = `${editor.entry?.kind} ${editor.entry?.name}`;
    if (marked !== was) draw();
  });
  const bar = make("div", { class: "bar" }, make("h2", {}, "Contents"), add);
  return make("nav", { class: "contents", id: "contents", "aria-label": "Contents" }, bar, list);
}

/** @param {Desk} desk */
export function newFile({ files, editor }) {
  const about = "Every story file is part of the story, so divide it as you like.";
  askFor(
    { title: "A new story file", label: "Its name", action: "Add it", about },
    async (typed) => {
      const name = (isText(typed) ? typed : `${typed}.wyld`).normalize("NFC");
      await files.create(name, "");
      await editor.open(name);
    },
  );
}

/** @param {Desk} desk */
export async function addMedia({ files }) {
  for (const file of await pickFiles(MEDIA_FILES, true)) {
    if (!MEDIA_FILES.split(",").some((suffix) => file.name.toLowerCase().endsWith(suffix))) {
      throw new Error(`${file.name} is not a picture or a sound that a page can hold.`);
    }
    await files.create(file.name, new Uint8Array(await file.arrayBuffer()));
    sayHowToUse(file.name);
  }
}

/** @param {string} name */
function sayHowToUse(name) {
  const sort = /\.(png|jpe?g|svg|webp|gif|avif)$/i.test(name) ? "picture" : "sound";
  if (/\.(otf|ttf|woff2?)$/i.test(name)) say("A font is used from the story's `style.css`.");
  else say(`To use it, write this in a scene: \`${sort} "${name}", "A few words for it"\``);
}

/** @type {(desk: Desk, name: string, event: Event) => void} */
function fileMenu({ files, editor }, name, event) {
  const suffix = name.slice(name.lastIndexOf("."));
  const rename = async (/** @type {string} */ typed) => {
    const wasOpen = editor.file === name;
    const renamed = (typed.endsWith(suffix) ? typed : typed + suffix).normalize("NFC");
    await files.rename(name, renamed);
    if (wasOpen) await editor.open(renamed);
  };
  const words = { title: `Rename ${name}`, label: "Its new name", action: "Rename", value: name };
  showMenu(event, [
    { title: "Rename", run: () => askFor(words, rename) },
    {
      title: "Delete",
      async run() {
        await files.remove(name);
        say(`${name} is deleted. To bring it back, use the + above the contents.`);
      },
    },
  ]);
}
