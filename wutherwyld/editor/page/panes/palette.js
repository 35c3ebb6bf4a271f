// Go to anything: a scene, a name, a test, a file or a command.

import { fill, make } from "../../../web/page/view/dom.js";
import { dialog, keysName } from "../ui/dialogs.js";

/** @import { Desk } from "../types.js" */
/** @import { Command } from "../ui/dialogs.js" */

const MOST_SHOWN = 60;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @type {(desk: Desk, commands: Command[]) => void} */
export function showPalette({ live, files, editor }, commands) {
  /** @type {Command[]} */
  const all = [
    ...live.contents.map(({ kind, name, title, place }) => ({
      title,
      about: name === title ? kind : `${kind} ${name}`,
      run: () => editor.show(place),
    })),
    ...files
      .all()
      .filter(({ text }) => text !== null)
      .map(({ name }) => ({
        title: name,
        about: "file",
        run: () => editor.open(name).then(() => editor.view.focus()),
      })),
    ...commands,
  ];
  const input = make("input", {
    type: "text",
    role: "combobox",
    autofocus: true,
    placeholder: "A scene, a file or a command",
    "aria-label": "A scene, a file or a command",
    "aria-controls": "found",
    "aria-expanded": "true",
  });
  const list = make("div", {
    class: "list",
    role: "listbox",
    id: "found",
    "aria-label": "Found",
    tabindex: -1,
  });
  let [found, at] = [all, 0];

  /** @param {Command} command */
  function pick(command) {
    element.close();
    command.run();
  }

  function draw() {
    const rows = found.slice(0, MOST_SHOWN).map((command, n) => {
      const attributes = { role: "option", id: `found-${n}`, "aria-selected": String(n === at) };
      const aside = command.keys
        ? make("kbd", {}, keysName(command.keys))
        : make("small", {}, command.about);
      const row = make("div", attributes, make("span", {}, command.title), aside);
      row.addEventListener("click", () => pick(command));
      return row;
    });
    fill(list, rows);
    input.setAttribute("aria-activedescendant", rows[at]?.id ?? "");
    rows[at]?.scrollIntoView({ block: "nearest" });
  }

  input.addEventListener("input", () => {
    const words = folded(input.value).split(/\s+/);
    const fits = (/** @type {string} */ text) => words.every((word) => folded(text).includes(word));
    const byTitle = all.filter(({ title }) => fits(title));
    [found, at] = [
      [...new Set([...byTitle, ...all.filter((it) => fits(`${it.title} ${it.about}`))])],
      0,
    ];
    draw();
  });
  input.addEventListener("keydown", (event) => {
    const [step, count] = [
      { ArrowDown: 1, ArrowUp: -1 }[event.key],
      Math.min(found.length, MOST_SHOWN),
    ];
    if (!count || event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (!step) return pick(found[at]);
    at = (at + step + count) % count;
    draw();
  });
  const element = dialog("Go to anything", "find palette", input, list);
  draw();
}
