// Find and replace, in all of a story's files.

import { button, fill, make } from "../../../web/page/view/dom.js";
import { isWyld } from "../keeping/names.js";
import { dialog } from "../ui/dialogs.js";
import { say } from "../ui/notices.js";
import { counted, placeName } from "../ui/parts.js";

/** @import { Desk, Place } from "../types.js" */

const MOST_SHOWN = 200;
const AROUND = 50;

/** @type {(desk: Desk, word?: string) => void} */
export function showFind({ files, editor }, word = "") {
  const { state } = editor.view;
  const selected = state
    .sliceDoc(state.selection.main.from, state.selection.main.to)
    .split("\n")[0];
  const wanted = make("input", { type: "text", value: word || selected, autofocus: true });
  const replacement = make("input", { type: "text" });
  const [exact, whole] = [make("input", { type: "checkbox" }), make("input", { type: "checkbox" })];
  const [total, list] = [
    make("p", { class: "aside", role: "status" }),
    make("div", { class: "list" }),
  ];
  const replace = button({ class: "plain" }, replaceAll, "Replace all");
  const texts = () => files.all().filter(({ name }) => isWyld(name));

  function pattern() {
    const forms = ["NFC", "NFD"].map((form) =>
      wanted.value
        .normalize(form)
        .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
        .replace(/['‘’]/g, "['‘’]")
        .replace(/["“”]/g, '["“”]'),
    );
    const [before, after] = whole.checked ? ["(?<![\\p{L}\\d_])", "(?![\\p{L}\\d_])"] : ["", ""];
    return new RegExp(`${before}(?:${forms.join("|")})${after}`, exact.checked ? "gu" : "giu");
  }

  function find() {
    const sought = pattern();
    const found = (wanted.value ? texts() : []).flatMap(({ name, text }) =>
      (text ?? "").split("\n").flatMap((line, n) =>
        [...line.matchAll(sought)].map(({ index, 0: { length } }) => {
          /** @type {Place} */
          const place = { file: name, from: [n + 1, index], to: [n + 1, index + length] };
          return { line, place };
        }),
      ),
    );
    const inFiles = counted(new Set(found.map(({ place }) => place.file)).size, "file");
    fill(
      total,
      wanted.value &&
        (found.length ? `${counted(found.length, "place")}, in ${inFiles}` : "Nothing found"),
    );
    replace.disabled = !found.length;
    fill(list, found.slice(0, MOST_SHOWN).map(row));
  }

  /** @param {{ line: string, place: Place }} found */
  function row({ line, place }) {
    const [from, to] = [place.from[1], place.to[1]];
    const go = () => {
      element.close();
      editor.show(place, { select: true });
    };
    const before = line.slice(Math.max(from - AROUND, 0), from).trimStart();
    const text = [before, make("mark", {}, line.slice(from, to)), line.slice(to, to + AROUND)];
    return button({}, go, make("span", {}, text), make("small", {}, placeName(place)));
  }

  async function replaceAll() {
    const told = `Replaced in ${total.textContent}. Undo, or Earlier versions, takes that back.`;
    for (const { name, text } of texts()) {
      const replaced = text?.replace(pattern(), (old) =>
        inCapitalsOf(old, wanted.value, replacement.value),
      );
      if (replaced !== undefined) await files.replace(name, replaced, "Before Replace all");
    }
    find();
    say(told);
  }

  for (const input of [wanted, exact, whole]) input.addEventListener("input", find);
  const element = dialog(
    "Find in all files",
    "find",
    make(
      "div",
      { class: "fields" },
      make("label", {}, "Find", wanted),
      make("label", {}, "Replace with", replacement),
      replace,
    ),
    make(
      "div",
      { class: "ticks" },
      make("label", {}, exact, "Match capitals"),
      make("label", {}, whole, "Whole words"),
      total,
    ),
    list,
  );
  whole.checked = Boolean(word);
  (word ? replacement : wanted).select();
  find();
}

/**
 * What was found in capitals, though it was not typed so, is replaced in capitals.
 * @type {(found: string, typed: string, replacement: string) => string}
 */
function inCapitalsOf(found, typed, replacement) {
  return found !== typed && found === typed.toUpperCase() ? replacement.toUpperCase() : replacement;
}
