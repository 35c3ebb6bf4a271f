// Shows the text and offers the options that are the same in every game.

import { Body } from "./bodies.js";
import { StoryEvent, StoryOption } from "./events.js";

/** Generated code calls its methods. */
export class BodyWithFixedText extends Body {
  /** @type {StoryEvent[]} Text that inserts nothing is made into an event once, */
  #fixedEvents = [];
  /** @type {StoryOption[]} and so is an option that never changes. */
  #fixedOptions = [];

  /**
   * @param {{ events: StoryEvent[] }} machine
   * @param {number} text
   * @param {number} place
   * @param {number} item
   */
  show({ events }, text, place, item, kind = "prose") {
    this.#fixedEvents[place] ??= Object.assign(
      new StoryEvent(kind, this.texts[text], this.written(item)),
      { fixedAt: () => this.place(place) },
    );
    events.push(this.#fixedEvents[place]);
  }

  /**
   * @param {StoryOption[]} offered
   * @param {number} option
   * @param {number} label
   */
  offer(offered, option, label) {
    const written = this.options[option];
    const block = this.blocks[written.declared.block];
    this.#fixedOptions[option] ??= new StoryOption(written, block, this.texts[label]);
    offered.push(this.#fixedOptions[option]);
  }
}
