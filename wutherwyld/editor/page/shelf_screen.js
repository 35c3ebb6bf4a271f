// The first screen: the author's stories, and the templates to start another from.

import { button, fill, make } from "../../web/page/view/dom.js";
import { BrowserShelf } from "./keeping/browser_shelf.js";
import { checkedStoryName } from "./keeping/names.js";
import { importZip } from "./keeping/zips.js";
import { askFor, dialog } from "./ui/dialogs.js";
import { pickFiles } from "./ui/files.js";
import { icon } from "./ui/icons.js";
import { say } from "./ui/notices.js";
import { iconButton, when } from "./ui/parts.js";

/** @import { StoredStory } from "./keeping/database.js" */
/** @import { ServerShelf } from "./keeping/server_shelf.js" */
/** @typedef {{ title: string, description: string, files: Record<string, string> }} Template */

/** @type {Template} */
const EMPTY = {
  title: "An empty page",
  description: "Nothing at all. The tutorial starts here.",
  files: { "main.wyld": "" },
};

/** @param {string} story */
const addressOf = (story) => `./?${new URLSearchParams({ story })}`;

/** @param {BrowserShelf | ServerShelf} shelf */
export async function showShelf(shelf) {
  const { stories, only } = await shelf.list();
  /** @type {Template[]} */
  const templates = await (await fetch("templates.json")).json();
  const isSite = shelf instanceof BrowserShelf;
  const cards = [...templates, EMPTY].map((template) => {
    const words = [make("strong", {}, template.title), make("span", {}, template.description)];
    return make(
      "li",
      {},
      button({}, () => start(shelf, template, only), words),
    );
  });
  const [kept, deleted] = [false, true].map((isDeleted) =>
    stories
      .filter((story) => Boolean(story.deleted) === isDeleted)
      .map((story) => storyRow(shelf, story)),
  );
  const place = isSite
    ? "Stories are kept in this browser only. Download a copy now and then."
    : `${only ? "The story is" : "Stories are"} kept in ${shelf.place}`;
  const manual = make(
    "a",
    { href: "manual/tutorial.html", target: "_blank" },
    "follow the tutorial",
  );
  const main = make(
    "main",
    { class: "shelf" },
    make("h1", {}, "Wutherwyld"),
    make("p", { class: "lead" }, "Write a story with choices and dice, and play it as you write."),
    kept.length > 0 && [make("h2", {}, "Your stories"), make("ul", { class: "stories" }, kept)],
    only && kept.length
      ? make("p", { class: "aside" }, "To start another, run wutherwyld write with a new name.")
      : [
          make("h2", {}, only ? `Start ${only} from` : "Start a new story"),
          make("ul", { class: "templates" }, cards),
          make(
            "p",
            {},
            "New to this? Each of these already plays, so pick the first and change a line, or ",
            manual,
            ".",
          ),
        ],
    isSite &&
      make(
        "p",
        {},
        button({ class: "plain" }, () => bringIn(shelf), "Open a zip or a .wyld file"),
      ),
    deleted.length > 0 &&
      make(
        "details",
        {},
        make("summary", {}, "Deleted stories"),
        make("ul", { class: "stories" }, deleted),
      ),
    make("p", { class: "aside" }, place),
  );
  fill(document.body, main);
}

/** @type {(shelf: BrowserShelf | ServerShelf, story: Partial<StoredStory>) => HTMLElement} */
function storyRow(shelf, { name = "", changed, downloaded, deleted }) {
  const open = make("a", { href: addressOf(name) }, name);
  if (!(shelf instanceof BrowserShelf)) return make("li", {}, open);
  const note = (/** @type {number} */ time) => () =>
    shelf.note(name, { deleted: time }).then(() => showShelf(shelf));
  if (deleted) {
    const destroy = button({ class: "link" }, () => askToDestroy(shelf, name), "Delete for ever");
    return make(
      "li",
      {},
      make("span", {}, name),
      button({ class: "link" }, note(0), "Bring back"),
      destroy,
    );
  }
  return make(
    "li",
    {},
    open,
    !downloaded && make("small", {}, icon("warning"), "No backup yet"),
    make("small", {}, `Changed ${when(changed ?? 0)}`),
    iconButton("close", `Delete ${name}`, note(Date.now())),
  );
}

/** @type {(shelf: BrowserShelf, name: string) => void} */
function askToDestroy(shelf, name) {
  const destroy = () => shelf.destroy(name).then(() => showShelf(shelf));
  dialog(
    `Delete ${name} for ever?`,
    "small",
    make("p", { class: "body" }, "Its earlier versions go too, and nothing can bring them back."),
    make("div", { class: "actions" }, button({ class: "solid" }, destroy, "Delete for ever")),
  );
}

/** @type {(shelf: BrowserShelf | ServerShelf, template: Template, only: string | null) => unknown} */
function start(shelf, { title, files }, only) {
  /** @param {string} typed */
  async function begin(typed) {
    const name = only ?? checkedStoryName(typed, []);
    const texts = Object.entries(files).map(([file, model]) => [
      file,
      unwrapped(filledIn(model, name)),
    ]);
    await shelf.make(name, Object.fromEntries(texts));
    location.assign(addressOf(name));
  }
  if (only) return begin(only);
  return askFor({ title, label: "What is your story called?", action: "Start writing" }, begin);
}

/**
 * As `authoring/new.py` does. It is done here too, so that writing can start before Python has.
 * @type {(model: string, name: string) => string}
 */
function filledIn(model, name) {
  const words = name.replace(/[_\s]+/g, " ").trim() || name;
  const title = words.replace(/./u, (first) => first.toUpperCase()).replace(/["{}*\\]/g, "\\$&");
  const digit = () => crypto.getRandomValues(new Uint8Array(1))[0] % 16;
  const ifid = "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => digit().toString(16));
  /** @type {Record<string, string>} */
  const values = { title, ifid: ifid.toUpperCase(), $: "$" };
  return model.replace(/\$(title|ifid|\$)/g, (_, key) => values[key]);
}

/**
 * Each paragraph as one line, which the editor wraps as it is rewritten.
 * @param {string} text
 */
function unwrapped(text) {
  return text.replace(/^( +> ).+(\n\1.+)+/gm, (lines, lead) => lines.replaceAll(`\n${lead}`, " "));
}

/** @param {BrowserShelf} shelf */
async function bringIn(shelf) {
  for (const file of await pickFiles(".zip,.wyld")) {
    say(`Opening ${file.name}…`);
    const { story, leftOut } = await importZip(shelf, file);
    if (!leftOut.length) return location.assign(addressOf(story));
    await showShelf(shelf);
    say(
      `${story} is here, without these files, which are no part of a story: ${leftOut.join(", ")}`,
    );
  }
}
