// What is written inside a routine, as objects: its options, sites and places.

import { Fault } from "./errors.js";
import { StoryEvent, StoryOption } from "./events.js";

/** @import { BodyData, Generated, OptionData, Place, SiteData } from "./data.js" */
/** @import { Routine } from "./symbols.js" */
/**
 * @typedef {{ body: Body, number: number, declared: OptionData }} WrittenOption
 * @typedef {{ body: Body, declared: SiteData }} Site
 * @typedef {{ body: Body, item: number, number: number }} Vary
 */
/**
 * The lines of a story that show a passage: for each, its routine and its item in the outline.
 * @typedef {[Body, number][]} Written
 */

export class Body {
  /** @type {Generated[]} */
  blocks = [];
  /** @type {Record<number, Generated>} What works out each pure `let`, by its probe's number. */
  probes = {};
  /** @type {StoryEvent[]} Text that inserts nothing is made into an event once, */
  #fixedEvents = [];
  /** @type {StoryOption[]} and so is an option that never changes. */
  #fixedOptions = [];

  /**
   * @param {Routine} routine
   * @param {BodyData} compiled
   * @param {string[]} files
   */
  constructor(routine, compiled, files) {
    this.routine = routine;
    this.compiled = compiled;
    this.files = files;
    const { options = [], sites = [], varies = [] } = compiled;
    /** @type {WrittenOption[]} */
    this.options = options.map((declared, number) => ({ body: this, number, declared }));
    /** @type {Site[]} */
    this.sites = sites.map((declared) => ({ body: this, declared }));
    /** @type {Vary[]} */
    this.varies = varies.map(([item, number]) => ({ body: this, item, number }));
    this.texts = compiled.texts ?? [];
  }

  /**
   * @param {number} place
   * @returns {Place}
   */
  place(place) {
    const { files = [], lines = [], columns = [] } = this.compiled;
    const line = lines.slice(0, place + 1).reduce((sum, step) => sum + step);
    return { file: this.files[files[place] ?? files[0]], line, column: columns[place] };
  }

  /** @param {number} place */
  callPlace(place) {
    return { label: this.routine.declared.label, place: this.place(place) };
  }

  // What generated code calls

  /**
   * Add this call to a fault's chain.
   * @param {unknown} error
   * @param {number} place
   */
  blame(error, place) {
    if (error instanceof Fault) error.calls.push(this.callPlace(place));
    return error;
  }

  /**
   * @param {number} item Below 0 for a question, which is no passage.
   * @returns {Written}
   */
  written(item) {
    return item < 0 ? [] : [[this, item]];
  }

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
