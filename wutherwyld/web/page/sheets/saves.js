// Named saves and journeys: making, restoring and deleting them, and taking one to or from a file.

import { asOneLine } from "../../engine/answers.js";
import { SaveError } from "../../engine/errors.js";
import { whyFleeting, whyForbidden, whyFull } from "../session/play.js";
import { placeOf, Saves } from "../session/saves.js";
import { tr, trPlural } from "../translation.js";
import { button, fill, make } from "../view/dom.js";
import { field } from "../view/field.js";
import { entryRow } from "./entries.js";
import { openSheet } from "./sheet.js";

/** @import { Entry, Store } from "../session/store.js" */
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
  dialog.addEventListener("close", () => context.play.game || context.play.fault || afterwards?.());
}

class SavesSheet {
  #context;
  #lists = make("div", { tabindex: -1 });
  #journeysShown = JOURNEYS_AT_ONCE;
  #showsNamesakes = false;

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
    const exportNow = () => this.#trying(exportSave);
    this.dialog = openSheet(tr("Saves"), [
      play.position && field(box, tr("Save"), (typed) => this.#save(asOneLine(typed))).element,
      make(
        "div",
        { class: "buttons" },
        play.position && button({ class: "plain" }, exportNow, tr("Export a save")),
        button({ class: "plain" }, () => picker.click(), tr("Import a save")),
        picker,
      ),
      store.isFleeting && make("p", { class: "advice" }, whyFleeting()),
      this.#lists,
    ]).dialog;
    if (store.isForbidden) this.#say(whyForbidden());
    else if (play.isUnsaved) this.#say(whyFull());
    this.#list();
  }

  /** @param {string} text */
  #say(text) {
    this.#context.tell({ text });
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
      const name = typed || placeOf(play.position);
      if (!play.saves.add(name, play.position)) this.#say(whyFull());
      else this.#say(store.isForbidden ? whyForbidden() : tr("Saved as “{name}”.", { name }));
    });
    this.#list();
  }

  /** @param {File} file */
  async #import(file) {
    const { play } = this.#context;
    const text = file.size > LARGEST_FILE ? null : await file.text().catch(() => null);
    this.#trying(() => {
      if (text === null) throw new SaveError(tr("The file could not be read, or is too large."));
      play.import(play.saves.imported(text));
    });
  }

  /** @param {() => void} change What it takes away may have had the focus. */
  #listAfter(change) {
    change();
    this.#list();
    this.#lists.focus({ preventScroll: true });
  }

  #list() {
    const { store, namesakes } = this.#context;
    const [saves, journeys] = [store.list("save"), store.list("journey")];
    const older = journeys.length - this.#journeysShown;
    const more = trPlural("Show {count} older journey", "Show {count} older journeys", older);
    const showOlder = () => {
      this.#journeysShown += JOURNEYS_AT_ONCE;
    };
    const showNamesakes = () => {
      this.#showsNamesakes = true;
    };
    /** @type {(label: string, change: () => void) => HTMLElement} */
    const opener = (label, change) =>
      button({ class: "quiet" }, () => this.#listAfter(change), label);
    const others = namesakes.flatMap((other) =>
      [...other.list("save"), ...other.list("journey")].map((entry) => ({ entry, other })),
    );
    const otherRows = () => others.map(({ entry, other }) => this.#namesakesRow(entry, other));
    const elsewhere = tr("Saves from another page with this title");
    fill(
      this.#lists,
      section(
        tr("Named saves"),
        saves.map((entry) => this.#row(entry)),
      ),
      section(
        tr("Journeys"),
        journeys.slice(0, this.#journeysShown).map((entry) => this.#row(entry)),
      ),
      older > 0 && opener(more, showOlder),
      !saves[0] && !journeys[0] && make("p", { class: "advice" }, tr("There are no saves yet.")),
      others.length > 0 &&
        (this.#showsNamesakes ? section(elsewhere, otherRows()) : opener(elsewhere, showNamesakes)),
    );
  }

  /** @param {Entry} entry */
  #row(entry) {
    const { play, store, exportSave } = this.#context;
    const open = () => play.saves.open(entry);
    return entryRow(entry, store, play, {
      restore: () => this.#trying(() => play.restore(open())),
      export: () =>
        this.#trying(() => {
          const { position, about } = open();
          exportSave(position, about.name);
        }),
      delete: (name) => {
        this.#listAfter(() => play.delete(entry));
        this.#say(tr("Deleted “{name}”.", { name }));
      },
    });
  }

  /**
   * It may be another story's, so it is only ever copied.
   * @type {(entry: Entry, store: Store) => HTMLElement}
   */
  #namesakesRow(entry, store) {
    const { play } = this.#context;
    const copy = () => play.import(new Saves(play.story, store).open(entry).position);
    return entryRow(entry, store, play, { restore: () => this.#trying(copy) });
  }
}

/** @type {(title: string, rows: HTMLElement[]) => HTMLElement[]} */
function section(title, rows) {
  return rows.length ? [make("h3", {}, title), make("ul", { class: "entries" }, rows)] : [];
}
