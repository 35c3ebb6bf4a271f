// Named saves and journeys: making, restoring and deleting them, and taking one to or from a file.

import { asOneLine } from "../../engine/answers.js";
import { SaveError } from "../../engine/errors.js";
import { whyForbidden, whyFull } from "../session/play.js";
import { placeOf } from "../session/saves.js";
import { tr, trPlural } from "../translation.js";
import { button, fill, make } from "../view/dom.js";
import { field } from "../view/field.js";
import { openSheet } from "./sheet.js";

/** @import { Entry } from "../session/store.js" */
/** @import { Context } from "../view/context.js" */

const JOURNEYS_AT_ONCE = 20;
const LONGEST_NAME = 40;
const LARGEST_FILE = 32_000_000;

/**
 * @param {Context} context
 * @param {() => void} [afterwards] Called if the sheet closes with no game on.
 */
export function savesSheet(context, afterwards) {
  const { dialog } = new SavesSheet(context);
  dialog.addEventListener("close", () => context.play.game || afterwards?.());
}

class SavesSheet {
  #context;
  #message = make("p", { class: "message", role: "status" });
  #lists = make("div", { tabindex: -1 });
  #journeysShown = JOURNEYS_AT_ONCE;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const { play, store, exportSave } = context;
    const label = tr("A name for this moment");
    const box = { "aria-label": label, placeholder: label, maxlength: LONGEST_NAME };
    const picker = make("input", { type: "file", hidden: true });
    picker.addEventListener("change", async () => {
      if (picker.files?.length) await this.#import(picker.files[0]);
      picker.value = "";
    });
    this.dialog = openSheet(tr("Saves"), [
      play.position && field(box, tr("Save"), (typed) => this.#save(asOneLine(typed))).element,
      make(
        "div",
        { class: "buttons" },
        play.position && button({ class: "plain" }, exportSave, tr("Export a save")),
        button({ class: "plain" }, () => picker.click(), tr("Import a save")),
        picker,
      ),
      this.#message,
      this.#lists,
    ]).dialog;
    if (store.isForbidden) this.#say(whyForbidden());
    else if (play.isUnsaved) this.#say(whyFull());
    this.#list();
  }

  /** @param {string} text */
  #say(text) {
    this.#message.textContent = text;
    this.#message.scrollIntoView({ block: "nearest" });
  }

  /**
   * Do something, and say why if a save stands in the way.
   * @param {() => void} act
   */
  #trying(act) {
    try {
      act();
    } catch (error) {
      if (!(error instanceof SaveError)) throw error;
      this.#say(tr("That did not work. {why}", { why: error.message }));
    }
  }

  /** @param {string} typed */
  #save(typed) {
    const { play, store } = this.#context;
    this.#trying(() => {
      if (!play.position) return;
      const name = typed || placeOf(play.position.game);
      if (!play.saves.add(name, play.position)) this.#say(whyFull());
      else this.#say(store.isForbidden ? whyForbidden() : tr("Saved as “{name}”.", { name }));
    });
    this.#list();
  }

  /** @param {File} file */
  async #import(file) {
    const text = file.size > LARGEST_FILE ? null : await file.text().catch(() => null);
    this.#trying(() => {
      if (text === null) throw new SaveError(tr("The file could not be read, or is too large."));
      const position = this.#context.play.saves.imported(text);
      this.dialog.close();
      this.#context.play.import(position);
    });
  }

  /** @param {Entry} entry */
  #restore(entry) {
    const { play } = this.#context;
    this.#trying(() => {
      const opened = play.saves.open(entry);
      this.dialog.close();
      play.restore(opened);
    });
  }

  #list() {
    const { store } = this.#context;
    const [saves, journeys] = [store.list("save"), store.list("journey")];
    const older = journeys.length - this.#journeysShown;
    const showOlder = () => {
      this.#journeysShown += JOURNEYS_AT_ONCE;
      this.#list();
      this.#lists.focus({ preventScroll: true });
    };
    /** @type {(title: string, entries: Entry[]) => HTMLElement[]} */
    const section = (title, entries) => {
      const rows = entries.map((entry) => this.#row(entry));
      return rows.length ? [make("h3", {}, title), make("ul", { class: "entries" }, rows)] : [];
    };
    const more = trPlural("Show {count} older journey", "Show {count} older journeys", older);
    fill(
      this.#lists,
      section(tr("Named saves"), saves),
      section(tr("Journeys"), journeys.slice(0, this.#journeysShown)),
      older > 0 && button({ class: "quiet" }, showOlder, more),
      !saves[0] && !journeys[0] && make("p", { class: "advice" }, tr("There are no saves yet.")),
    );
  }

  /** @param {Entry} entry */
  #row(entry) {
    const { title, detail } = this.#described(entry);
    const id = entry.key.replaceAll(" ", "-");
    // English has many ways with a date, so there the browser's own is best.
    const { lang } = document.documentElement;
    const locales = /^[a-z]{2,3}\b/.exec(lang)?.filter((code) => code !== "en") ?? [];
    const when = new Date(entry.time).toLocaleString(locales, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const about = make(
      "div",
      { id },
      make("strong", { dir: "auto" }, title),
      make("small", {}, when),
      make("small", { class: "detail" }, detail),
    );
    /** @type {(style: string, label: string, act: () => void) => HTMLElement} */
    const action = (style, label, act) =>
      button({ class: style, "aria-describedby": id }, act, label);
    const actions = make("div", { class: "actions" });
    const remove = () => {
      this.#context.play.delete(entry);
      this.#list();
      this.#lists.focus({ preventScroll: true });
      this.#message.textContent = tr("Deleted “{name}”.", { name: title });
    };
    const offer = () =>
      fill(
        actions,
        action("plain", tr("Restore"), () => this.#restore(entry)),
        action("quiet", tr("Delete"), () => confirm().querySelector("button")?.focus()),
      );
    // The button that deletes is not where Delete was, so a double tap deletes nothing.
    const confirm = () =>
      fill(
        actions,
        action("plain danger", tr("Delete for good"), remove),
        action("quiet", tr("Keep"), () => offer().querySelector("button")?.focus()),
      );
    return make("li", {}, about, offer());
  }

  /** @param {Entry} entry */
  #described(entry) {
    const { play, store } = this.#context;
    try {
      const { name, place, status } = store.about(entry);
      const about = name || place;
      const detail = name && name !== place ? `${place}  ${status}` : status;
      if (entry.key === play.journey.entry?.key) {
        return { title: tr("{about}  (this one)", { about }), detail };
      }
      return { title: entry.over ? tr("{about}  (finished)", { about }) : about, detail };
    } catch (error) {
      if (!(error instanceof SaveError)) throw error;
      return { title: tr("{about}  (cannot be opened)", { about: "" }), detail: error.message };
    }
  }
}
