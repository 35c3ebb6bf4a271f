// A story's panels, such as its map, and the links to them.

import { spaced } from "../../engine/wording.js";
import { tr, trPanel } from "../translation.js";
import { panelBlocks } from "../view/blocks.js";
import { button, fill, make } from "../view/dom.js";
import { openSheet } from "./sheet.js";

/** @import { Story } from "../../engine/game.js" */
/** @import { Context } from "../view/context.js" */
/** @import { Link } from "../view/links.js" */

let lastOpened = "";

/**
 * All but the status, which is always in view. The summary comes last.
 * @param {Story} story
 */
export function panelNames(story) {
  const names = [...story.linked.panels.keys()].filter((name) => !/^(_|status$)/.test(name));
  return names.sort((a, b) => Number(a === "summary") - Number(b === "summary"));
}

/** @param {string} name */
export function panelTitle(name) {
  return spaced(trPanel(name)).replace(/^./u, (first) => first.toUpperCase());
}

/**
 * What opens each panel, by each of its names.
 * @param {Context} context
 * @returns {Link[]}
 */
export function panelLinks(context) {
  return panelNames(context.play.story).flatMap((name) =>
    [name, trPanel(name)].map(
      (each) => /** @type {Link} */ ([each, () => panelsSheet(context, name)]),
    ),
  );
}

/**
 * @param {Context} context
 * @param {string} wanted
 */
export function panelsSheet({ play, media }, wanted = lastOpened) {
  const names = panelNames(play.story);
  const tabs = names.map((name) =>
    button({ class: "tab", "data-repeats": true }, () => show(name), panelTitle(name)),
  );
  const page = make("div", { class: "book panel", "aria-live": "polite" });
  const { heading, body } = openSheet(
    tr("Panels"),
    [page],
    tabs.length > 1 && make("div", { class: "tabs" }, tabs),
  );

  /** @param {string} name */
  function show(name) {
    lastOpened = name;
    heading.textContent = panelTitle(name);
    for (const [index, tab] of tabs.entries()) {
      tab.setAttribute("aria-pressed", String(names[index] === name));
    }
    const shown = play.game ? panelBlocks(play.game, name, media) : [];
    const nothing = make("p", { class: "advice" }, tr("There is nothing there yet."));
    fill(page, shown.length ? shown : nothing);
    body.scrollTop = 0;
  }

  show(wanted || names[0]);
}
