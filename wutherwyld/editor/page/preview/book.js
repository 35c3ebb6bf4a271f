// Draws a game that Python plays, with the published page's own view modules.

import { runsOf } from "../../../web/page/journeys/passages.js";
import { blocks } from "../../../web/page/view/blocks.js";
import { fill, make } from "../../../web/page/view/dom.js";
import { Media } from "../../../web/page/view/media.js";
import { statusBlocks } from "../../../web/page/view/status.js";
import { iconButton, keepingFocus } from "../ui/parts.js";
import { questionBlocks } from "./question.js";

/** @import { Place, Placed, View } from "../types.js" */
/**
 * What the author may ask for from inside the frame.
 * @typedef {{ do: (...action: unknown[]) => void, show: (place: Place) => void }} Actions
 */

export class Book {
  #status = make("div", { class: "status", role: "group", "aria-label": "Status", tabindex: 0 });
  #header = make("div", { class: "head" }, this.#status);
  #text = make("div", { class: "book" });
  #question = make("div", { class: "question", role: "group", tabindex: -1 });
  #scroller = make("div", { class: "sheet", tabindex: 0, role: "group", "aria-label": "The game" });
  #style = make("style");
  /** @type {Set<string>} Each block that was last drawn, to tell which an edit has changed. */
  #drawn = new Set();
  /** @type {Actions} */
  actions = { do() {}, show() {} };

  constructor() {
    this.#scroller.append(make("div", { class: "leaf" }, this.#text, this.#question));
    document.head.append(this.#style);
    fill(document.body, this.#header, this.#scroller);
  }

  /** @param {string} css The author's own. */
  setStyle(css) {
    this.#style.textContent = css;
  }

  /**
   * @param {View} view
   * @param {Record<string, string>} urls Of its pictures and sounds.
   * @param {boolean} hasMoved Or else the text was edited.
   */
  draw(view, urls, hasMoved) {
    const { game, turns, language, direction } = view;
    const media = new Media(urls, { sound: false });
    const [top, hadFocus] = [
      this.#scroller.scrollTop,
      this.#scroller.contains(document.activeElement),
    ];
    Object.assign(document.documentElement, { lang: language, dir: direction });
    fill(this.#status, game ? statusBlocks(game.status, game.oldStatus) : []);
    this.#header.hidden = !this.#status.hasChildNodes();
    const sections = turns.map(({ moves, passages }, n) =>
      this.#turn(passages, moves, n === turns.length - 1, media),
    );
    const draft = hasMoved ? "" : (this.#question.querySelector("textarea")?.value ?? "");
    keepingFocus(this.#scroller, () => {
      fill(
        this.#text,
        make("div", { class: "earlier" }, sections.slice(0, -1)),
        make("div", { class: "latest" }, sections.slice(-1)),
      );
      const summary = game ? this.#blocks(game.summary, media) : [];
      fill(this.#question, game ? questionBlocks(game, summary, draft, this.actions) : []);
    });
    this.#question.ariaLabel = game?.over ? "The end" : "The question";
    this.#scroller.scrollTop = top;
    const changed = this.#changed();
    if (hasMoved) this.#scroller.scrollTop = view.moves ? (sections.at(-1)?.offsetTop ?? 0) - 8 : 0;
    else changed?.scrollIntoView({ block: "nearest" });
    if (hasMoved && hadFocus) {
      const rest = sections.at(-1)?.textContent ? sections.at(-1) : this.#question;
      rest?.focus({ preventScroll: true });
    }
  }

  /** The last block that was not there before. */
  #changed() {
    const [before, all] = [this.#drawn, [...this.#scroller.querySelectorAll(".turn > *, .option")]];
    this.#drawn = new Set(all.map((block) => block.textContent ?? ""));
    return before.size ? all.findLast((block) => !before.has(block.textContent ?? "")) : null;
  }

  /** @type {(passages: Placed[], moves: number, isLatest: boolean, media: Media) => HTMLElement} */
  #turn(passages, moves, isLatest, media) {
    const turn = make("section", { class: "turn", tabindex: -1 }, this.#blocks(passages, media));
    if (moves) {
      const back = iconButton("back", "Go back to before this", () =>
        this.actions.do("rewind", moves - 1),
      );
      turn.querySelector(".answer, .written, .rigged")?.append(back);
    }
    // Earlier turns are for the pointer, so that Tab soon comes to the question.
    for (const each of turn.querySelectorAll("[data-source], .tool")) {
      each.setAttribute("tabindex", isLatest ? "0" : "-1");
    }
    return turn;
  }

  /** @type {(passages: Placed[], media: Media) => HTMLElement[]} */
  #blocks(passages, media) {
    return runsOf(passages).flatMap(({ kind, run }) => {
      const drawn = blocks(run, media);
      const parts = kind === "rules" ? [...drawn[0].children] : drawn;
      for (const [n, part] of parts.entries()) {
        const { place } = /** @type {Placed} */ (run[kind === "rules" ? n : 0]);
        if (place && !part.matches("button"))
          this.#leadTo(/** @type {HTMLElement} */ (part), place);
      }
      return drawn;
    });
  }

  /** @type {(element: HTMLElement, place: Place) => void} */
  #leadTo(element, place) {
    element.dataset.source = "";
    element.addEventListener("click", ({ target }) => {
      const isButton = target instanceof Element && target.closest("button");
      if (!isButton && getSelection()?.isCollapsed) this.actions.show(place);
    });
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target !== element) return;
      event.preventDefault();
      this.actions.show(place);
    });
  }
}
