// The page while a game is on: status, text, question and toolbar.

import { shownBy } from "../journeys/moves.js";
import { panel, panelIfSound } from "../journeys/passages.js";
import { tr } from "../translation.js";
import { orFault } from "./blocks.js";
import { button, fill, make } from "./dom.js";
import { question } from "./question.js";
import { statusBlocks } from "./status.js";
import { words } from "./text.js";
import { toolbar } from "./toolbar.js";
import { Transcript } from "./transcript.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Context } from "./context.js" */

export class PlayScreen {
  #context;
  #transcript;
  #toolbar;
  #status = make("div", {
    class: "status",
    role: "group",
    "aria-label": tr("Status"),
    tabindex: 0,
  });
  #remarks = make("div", { class: "remarks", role: "status" });
  #question = make("div");
  #header;
  /** @type {Element} The start of what is new. */
  #restingPlace = this.#question;
  /** @type {Game | null} The one whose status is on show. */
  #game = null;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#transcript = new Transcript(context.media);
    this.#toolbar = toolbar(context);
    this.#header = make(
      "header",
      {},
      make("h1", {}, words(context.play.story.title)),
      this.#status,
    );
    const main = make("main", {}, this.#transcript.element, this.#remarks, this.#question);
    fill(document.body, this.#header, main, this.#toolbar.element);
    document.body.className = "playing";
    new ResizeObserver(() => this.#leaveRoomForHeader()).observe(this.#header);
  }

  /** Show the game as it now stands, and take the reader to what is new. */
  update() {
    const { play, media } = this.#context;
    const { rolling } = play;
    const isFirst = !this.#game;
    const isStarting = rolling?.move.verb === "play";
    const { start, passages } = this.#transcript.show(
      isStarting ? null : play.position,
      rolling && shownBy(rolling.before, rolling.move, rolling.game),
    );
    this.#showStatus();
    this.#showRemarks();
    this.#toolbar.update();
    this.redrawQuestion();
    this.#focus();
    this.#restingPlace = start ?? this.#question;
    this.#scroll(isFirst ? "instant" : "auto");
    // A picture has no height until it has loaded, which is a moment later even from data.
    for (const picture of this.#transcript.element.querySelectorAll("img")) {
      if (!picture.complete) picture.onload = () => this.#scroll("instant");
    }
    if (!rolling) media.play(passages);
  }

  redrawQuestion() {
    const next = question(this.#context);
    this.#question.replaceWith(next);
    this.#question = next;
  }

  /** @param {ScrollBehavior} behavior */
  #scroll(behavior) {
    const isOpening = this.#restingPlace.matches(".earlier:empty + .latest > *");
    if (!isOpening) {
      this.#leaveRoomForHeader();
      this.#restingPlace.scrollIntoView({ block: "start", behavior });
    } else if (scrollY > 0) {
      scrollTo({ top: 0, behavior: "instant" });
    }
  }

  #focus() {
    if (document.querySelector("dialog[open]")) return;
    // On a phone, to focus a box would bring up the keyboard over the new text.
    const box = matchMedia("(pointer: fine)").matches && this.#question.querySelector("textarea");
    (box || this.#question).focus({ preventScroll: true });
  }

  #showStatus() {
    const game = this.#context.play.position?.game ?? null;
    if (game && game !== this.#game) {
      const before = this.#game && panelIfSound(this.#game, "status");
      fill(
        this.#status,
        orFault(() => statusBlocks(panel(game, "status"), before)),
      );
    }
    this.#status.hidden = !this.#status.hasChildNodes();
    this.#game = game;
  }

  #showRemarks() {
    const { play, exportSave } = this.#context;
    const remarks = play.takeRemarks().map((text) => make("p", {}, text));
    const offersFile = play.isUnsaved && remarks.length > 0;
    const offer = offersFile && button({ class: "plain" }, exportSave, tr("Export a save"));
    fill(this.#remarks, remarks, offer);
    this.#toolbar.element.classList.toggle("unsaved", play.isUnsaved);
  }

  /** So that whatever is scrolled to, or takes the focus, is not under it. */
  #leaveRoomForHeader() {
    const isAbove = getComputedStyle(this.#header).position === "sticky";
    const room = `calc(${isAbove ? this.#header.offsetHeight : 16}px + 1rem)`;
    document.documentElement.style.scrollPaddingBlockStart = room;
  }
}
