// What is written inside a routine, as objects: its options, sites and places.

import { Fault } from "./errors.js";
import { StoryEvent, StoryOption } from "./events.js";

/** @import { BodyData, Generated, OptionData, Place, SiteData } from "./data.js" */
/** @import { Routine } from "./symbols.js" */
/**
 * @typedef {{ body: Body, number: number, declared: OptionData }} WrittenOption
 * @typedef {{ body: Body, declared: SiteData }} Site
 * @typedef {{ body: Body, item: number, number: number }} Vary
 * @typedef {{ body: Body, number: number, place: number, locals: number[] }} Probe
 */

export class Body {
  /** @type {Generated[]} */
  blocks = [];
  /** @type {Generated[][]} The values of each probe, where the page needs them. */
  probeValues = [];

  /**
   * @param {Routine} routine
   * @param {BodyData} compiled
   * @param {string[]} files
   */
  constructor(routine, compiled, files) {
    this.routine = routine;
    this.compiled = compiled;
    this.files = files;
    const { options = [], sites = [], varies = [], probes = [] } = compiled;
    /** @type {WrittenOption[]} */
    this.options = options.map((declared, number) => ({ body: this, number, declared }));
    /** @type {Site[]} */
    this.sites = sites.map((declared) => ({ body: this, declared }));
    /** @type {Vary[]} */
    this.varies = varies.map(([item, number]) => ({ body: this, item, number }));
    /** @type {Probe[]} */
    this.probes = probes.map((probe, number) => ({ body: this, number, ...probe }));
  }

  /**
   * @param {number} place
   * @returns {Place}
   */
  place(place) {
    const [file, line, column] = this.compiled.places.slice(3 * place, 3 * place + 3);
    return { file: this.files[file], line, column };
  }

  /**
   * The source of an option's label or tag.
   * @param {number} place
   */
  quote(place) {
    return this.compiled.quotes?.[place] ?? "";
  }

  /** @param {number} place */
  callPlace(place) {
    const { label, role } = this.routine.declared;
    return { label, role, place: this.place(place) };
  }

  // What generated code calls

  /**
   * Add this call to a fault's chain.
   * @param {unknown} error
   * @param {number} place Below 0 if another block of this call has added it.
   */
  blame(error, place = 0) {
    if (error instanceof Fault && place >= 0) error.calls.push(this.callPlace(place));
    return error;
  }

  /**
   * @param {string} kind
   * @param {string} text
   * @param {number} place
   */
  fixedEvent(kind, text, place) {
    const event = new StoryEvent(kind, text);
    event.fixedAt = this.place(place);
    return event;
  }

  /**
   * @param {number} option
   * @param {Generated} block
   * @param {string} label
   */
  fixedOption(option, block, label) {
    return new StoryOption(this.options[option], block, label);
  }
}
