// The story so far: a section for each turn. Only the latest few are in the page at once.

import { tr } from "../translation.js";
import { button, fill, make } from "./dom.js";

/** @import { Passage } from "../journeys/passages.js" */
/** @import { Position, Step } from "../journeys/steps.js" */
/** @import { Scroller } from "./scroller.js" */

const TURNS_KEPT = 24;

export class Transcript {
  #draw;
  #scroller;
  /** @type {Position | null} */
  #position = null;
  /** Whether the latest turn is part of the way through a move, and so is no step yet. */
  #isUnfinished = false;
  #more = button({ class: "quiet more" }, () => this.#showMore(), tr("Show earlier text"));
  #earlier = make("div", { class: "earlier" });
  // A screen reader announces what is added here, so nothing but new text ever is.
  #latest = make("div", { class: "latest", role: "log", "aria-label": tr("The latest text") });
  element = make("div", { class: "book" }, this.#more, this.#earlier, this.#latest);

  /**
   * @param {(passages: Passage[]) => HTMLElement[]} draw
   * @param {Scroller} scroller
   */
  constructor(draw, scroller) {
    this.#draw = draw;
    this.#scroller = scroller;
  }

  /**
   * Show a journey, and after it any text of a move that is unfinished. Gives the passages that
   * are new, the element where they start, and whether they go on from what was shown.
   * @param {Position | null} position
   * @param {Passage[] | null} unfinished
   */
  show(position, unfinished) {
    const shown = latest(this.#position, 1).at(-1)?.entry;
    const steps = latest(position, TURNS_KEPT + 1);
    const before = unfinished ? steps : steps.slice(0, -1);
    const passages = unfinished ?? steps.at(-1)?.shown ?? [];
    const fresh = this.#draw(passages);
    const isSame = !unfinished && !this.#isUnfinished && steps.at(-1)?.entry === shown;
    const goesOn = before.at(-1)?.entry === shown;
    const turn = this.#latest.firstElementChild;
    /** @type {Element | null} */
    let start = null;
    if (goesOn && turn && this.#isUnfinished) {
      start = extend(turn, fresh);
    } else if (!isSame) {
      if (goesOn && turn) this.#retire(turn);
      else fill(this.#earlier, this.#turns(before.slice(-TURNS_KEPT)));
      start = make("section", { class: "turn" }, fresh);
      fill(this.#latest, start);
    }
    this.#position = position;
    this.#isUnfinished = Boolean(unfinished);
    this.#more.hidden = !this.#hidden(1).length;
    return { start, passages: isSame ? [] : passages, goesOn: goesOn || isSame };
  }

  /**
   * The last few steps before the first that is in the page.
   * @param {number} count
   */
  #hidden(count) {
    const inPage = this.#earlier.childElementCount + (this.#isUnfinished ? 0 : 1);
    const steps = latest(this.#position, inPage + count);
    return steps.slice(0, Math.max(steps.length - inPage, 0));
  }

  /** @param {Step[]} steps */
  #turns(steps) {
    return steps.map((step) => make("section", { class: "turn" }, this.#draw(step.shown)));
  }

  /** @param {Element} turn */
  #retire(turn) {
    this.#scroller.inPlace(turn, () => {
      this.#earlier.append(turn);
      for (const old of [...this.#earlier.children].slice(0, -TURNS_KEPT)) old.remove();
    });
  }

  #showMore() {
    const turns = this.#turns(this.#hidden(TURNS_KEPT));
    this.#scroller.inPlace(this.#latest, () => {
      this.#earlier.prepend(...turns);
      this.#more.hidden = !this.#hidden(1).length;
    });
    turns[0].tabIndex = -1;
    turns[0].focus({ preventScroll: true });
  }
}

/**
 * The last few steps of a journey that showed something.
 * @type {(position: Position | null, count: number) => Step[]}
 */
function latest(position, count) {
  const steps = [];
  for (const step of position?.backwards() ?? []) {
    if (steps.length === count) break;
    if (step.shown.length) steps.push(step);
  }
  return steps.reverse();
}

/**
 * Make a turn hold these blocks, leaving alone those that it has. Gives the first that is new.
 * @param {Element} turn
 * @param {Element[]} wanted
 */
function extend(turn, wanted) {
  const had = [...turn.children];
  let same = 0;
  while (had[same]?.isEqualNode(wanted[same] ?? null)) same += 1;
  for (const block of had.slice(same)) block.remove();
  turn.append(...wanted.slice(same));
  return wanted[same] ?? null;
}
