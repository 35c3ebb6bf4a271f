// One row in the list of saves: what it is, and what can be done with it.

import { SaveError } from "../../engine/errors.js";
import { tr, trPlural } from "../translation.js";
import { button, fill, make } from "../view/dom.js";
import { withSigns } from "../view/text.js";

/** @import { Play } from "../session/play.js" */
/** @import { Entry, Store } from "../session/store.js" */
/** @typedef {{ restore: () => void, export?: () => void, delete?: (title: string) => void }} Acts */

/** @type {(entry: Entry, store: Store, play: Play, acts: Acts) => HTMLElement} */
export function entryRow(entry, store, play, acts) {
  const { title, length, detail } = described(entry, store, play);
  const id = entry.key.replaceAll(" ", "-");
  const about = make(
    "div",
    { id },
    make("strong", { dir: "auto" }, title),
    make("small", {}, [dateOf(entry), length].filter(Boolean).join(" · ")),
    make("small", { class: "detail" }, withSigns(detail)),
  );
  /** @type {(style: string, label: string, act: () => void) => HTMLElement} */
  const action = (style, label, act) =>
    button({ class: style, "aria-describedby": id }, act, label);
  const actions = make("div", { class: "actions" });
  const focusOn = (/** @type {Element} */ row) =>
    row.querySelector("button")?.focus({ preventScroll: true });
  const offer = () =>
    fill(
      actions,
      action("plain", tr("Restore"), acts.restore),
      acts.export && action("quiet", tr("Export"), acts.export),
      acts.delete && action("quiet", tr("Delete"), () => focusOn(confirm())),
    );
  const confirm = () =>
    fill(
      actions,
      action("plain danger", tr("Delete for good"), () => acts.delete?.(title)),
      action("quiet", tr("Keep"), () => focusOn(offer())),
    );
  return make("li", {}, about, offer());
}

/** @param {Entry} entry */
function dateOf({ time }) {
  // English has many ways with a date, so there the browser's own is best.
  const { lang } = document.documentElement;
  const locales = /^[a-z]{2,3}\b/.exec(lang)?.filter((code) => code !== "en") ?? [];
  return new Date(time).toLocaleString(locales, { dateStyle: "medium", timeStyle: "short" });
}

/** @type {(entry: Entry, store: Store, play: Play) => Record<string, string>} */
function described(entry, store, play) {
  try {
    const { name, number, choices, place, status } = store.about(entry);
    const about = name || (number ? tr("Journey {number}: {place}", { number, place }) : place);
    const detail = name && name !== place ? `${place}  ${status}` : status;
    const length = choices ? trPlural("{count} choice", "{count} choices", choices) : "";
    if (entry.key === play.journey.entry?.key) {
      return { title: tr("{about}  (this one)", { about }), length, detail };
    }
    return { title: entry.over ? tr("{about}  (finished)", { about }) : about, length, detail };
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    return { title: tr("{about}  (cannot be opened)", { about: "" }), detail: error.message };
  }
}
