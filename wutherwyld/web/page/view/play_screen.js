// The page while a game is on: status, text, question, remarks and toolbar.
//
// After any action the view rests at the start of the text that is new to the reader, or at the
// question if none is. The focus rests on the question, unless it is on Undo or Redo.

import { shownBy } from "../journeys/moves.js";
import { panel, panelIfSound } from "../journeys/passages.js";
import { helpSheet } from "../sheets/help.js";
import { panelLinks } from "../sheets/panels.js";
import { tr } from "../translation.js";
import { blocks, orFault } from "./blocks.js";
import { fill, hasKeyboard, make } from "./dom.js";
import { withLinks } from "./links.js";
import { question } from "./question.js";
import { remarksPlace } from "./remarks.js";
import { Scroller } from "./scroller.js";
import { statusBlocks } from "./status.js";
import { words } from "./text.js";
import { toolbar } from "./toolbar.js";
import { Transcript } from "./transcript.js";

/** @import { Context } from "./context.js" */
/** @import { Link } from "./links.js" */

export class PlayScreen {
  #context;
  #transcript;
  #toolbar;
  #scroller;
  #status = make("div", {
    class: "status",
    role: "group",
    "aria-label": tr("Status"),
    tabindex: 0,
  });
  /** It stays in the page as its question changes, so that the view can be tied to it. */
  #asking = make("div", { class: "asking" });
  #isFirst = true;

  /** @param {Context} context */
  constructor(context) {
    const main = make("main");
    this.#context = context;
    this.#scroller = new Scroller(main);
    /** @type {() => Link[]} */
    const links = () => [...panelLinks(context), ["help", () => helpSheet(context)]];
    this.#transcript = new Transcript(
      (passages) => withLinks(blocks(passages, context.media), links),
      this.#scroller,
    );
    this.#toolbar = toolbar(context);
    fill(main, this.#transcript.element, this.#asking);
    const title = make("h1", {}, words(context.play.story.title));
    const header = make("header", {}, title, this.#status);
    const { element, sign } = this.#scroller;
    fill(document.body, header, element, sign, remarksPlace(), this.#toolbar.element);
    document.body.className = "screen playing";
  }

  /** Show the game as it now stands, and take the reader to what is new. */
  update() {
    const { play, media, tell } = this.#context;
    const { rolling, hasGoneBack } = play;
    const isStarting = rolling?.move.verb === "play";
    const { start, passages, goesOn } = this.#transcript.show(
      isStarting ? null : play.position,
      rolling && shownBy(rolling.before, rolling.move, rolling.game),
    );
    this.#showStatus();
    this.#toolbar.update();
    this.redrawQuestion();
    tell();
    const fresh = hasGoneBack || play.fault ? null : start;
    const isOpening = fresh?.matches(".earlier:empty + .latest > *");
    this.#scroller.restAt(isOpening ? null : (fresh ?? this.#asking), goesOn && !this.#isFirst);
    this.#focus();
    this.#isFirst = false;
    if (!goesOn) media.stop();
    if (!rolling && !hasGoneBack) media.play(passages);
  }

  redrawQuestion() {
    fill(this.#asking, question(this.#context));
  }

  #focus() {
    if (document.activeElement?.matches(".undo, .redo")) return;
    // On a phone, to focus a box would bring up the keyboard over the new text.
    const box = hasKeyboard() && this.#asking.querySelector("textarea");
    const place = box || /** @type {HTMLElement} */ (this.#asking.firstChild);
    place.focus({ preventScroll: true });
  }

  #showStatus() {
    const { game, gameBefore, rolling } = this.#context.play;
    const before = gameBefore && panelIfSound(gameBefore, "status");
    // Part of the way through a move, the status may ask for something that is not there yet.
    const read = rolling ? panelIfSound : panel;
    const shown = game ? orFault(() => statusBlocks(read(game, "status"), before)) : [];
    if (shown.length || !rolling || !gameBefore) fill(this.#status, shown);
    this.#status.hidden = !this.#status.hasChildNodes();
  }
}
