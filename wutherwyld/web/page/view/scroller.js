// The one element that scrolls the text. The document never does, and nothing here calls
// `scrollIntoView`: in a frame that scrolls the host's page, and the frame may allow no scrolling.
//
// The view is tied to an anchor, and follows it when the text changes size, the phone is turned, a
// picture loads or a remark takes room. The game sets the anchor, and so does scrolling by hand.

import { tr } from "../translation.js";
import { button, make } from "./dom.js";

const GAP_PX = 12;
// The margin under the question, which holds nothing to see.
const FOOT_PX = 28;
const BLOCKS = ".turn > *, .asking";

export class Scroller {
  /** @type {{ block: Element, share: number } | null} The share of it that is above the view. */
  #anchor = null;
  /** Whether the view is still gliding to the anchor. */
  #isGliding = false;
  /** The sizes that the view was last put right for. */
  #sizes = "";
  /** It shows while there is more below. Keys and screen readers have their own ways down. */
  sign = button(
    { class: "below", hidden: true, tabindex: -1, "aria-hidden": "true" },
    () => this.#pageDown(),
    make("span", {}, tr("More")),
  );

  /** @param {HTMLElement} content */
  constructor(content) {
    this.element = make("div", { class: "scroller" }, content);
    const observer = new ResizeObserver(() => this.#sizes === this.#sizesNow() || this.#settle());
    for (const each of [this.element, content]) observer.observe(each);
    this.element.addEventListener("scroll", () => this.#onScroll());
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      this.element.addEventListener(type, () => this.#takeOver(), { passive: true });
    }
  }

  /**
   * Bring a block to the top of the view, or as near as the text below it allows.
   * @param {Element | null} block Null is the very start.
   * @param {boolean} glides
   */
  restAt(block, glides) {
    // To read a position would lay out the first screen twice.
    if (!block && !this.#sizes) return;
    this.#anchor = block && { block, share: 0 };
    this.#isGliding = glides && mayGlide();
    this.#settle();
  }

  /**
   * Make a change above a block, and keep the block where it is on the screen.
   * @type {(block: Element, change: () => void) => void}
   */
  inPlace(block, change) {
    const { top } = block.getBoundingClientRect();
    change();
    this.element.scrollTop += block.getBoundingClientRect().top - top;
    this.#sizes = this.#sizesNow();
  }

  #settle() {
    const top = this.#wanted();
    this.#sizes = this.#sizesNow();
    this.#isGliding &&= !this.#isAt(top);
    this.element.scrollTo({ top, behavior: this.#isGliding ? "smooth" : "instant" });
    this.#showSign();
  }

  #showSign() {
    this.sign.hidden = this.#end() - this.element.scrollTop < FOOT_PX;
  }

  #pageDown() {
    this.#takeOver();
    this.element.scrollBy({
      top: 0.85 * (this.element.clientHeight - this.sign.offsetHeight),
      behavior: mayGlide() ? "smooth" : "instant",
    });
  }

  #takeOver() {
    this.#isGliding = false;
  }

  #onScroll() {
    this.#showSign();
    // A change of size scrolls too, before the observer hears of it.
    if (this.#sizes !== this.#sizesNow()) return;
    if (this.#isAt(this.#wanted())) this.#isGliding = false;
    else if (!this.#isGliding) this.#anchor = this.#blockInView();
  }

  #blockInView() {
    const blocks = [...this.element.querySelectorAll(BLOCKS)];
    const line = this.#line();
    const block = blocks.find((each) => each.getBoundingClientRect().bottom > line);
    if (!block || this.#isAt(this.#end())) return { block: blocks[blocks.length - 1], share: 0 };
    const { top, height } = block.getBoundingClientRect();
    return { block, share: (line - top) / Math.max(height, 1) };
  }

  #wanted() {
    if (!this.#anchor) return 0;
    const { block, share } = this.#anchor;
    if (!block.isConnected) return this.element.scrollTop;
    const { top, height } = block.getBoundingClientRect();
    const wanted = this.element.scrollTop + top + share * height - this.#line();
    return Math.max(0, Math.min(wanted, this.#end()));
  }

  /** Where on the screen the anchor belongs. */
  #line() {
    return this.element.getBoundingClientRect().top + GAP_PX;
  }

  #end() {
    return this.element.scrollHeight - this.element.clientHeight;
  }

  /** @param {number} top */
  #isAt(top) {
    return Math.abs(this.element.scrollTop - top) < 2;
  }

  #sizesNow() {
    const { scrollHeight, clientHeight, clientWidth } = this.element;
    return `${scrollHeight} ${clientHeight} ${clientWidth}`;
  }
}

function mayGlide() {
  return matchMedia("(prefers-reduced-motion: no-preference)").matches;
}
