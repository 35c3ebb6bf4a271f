// What a game shows, and what it offers.

import { spansOf, unmarked } from "./emphasis.js";

/** @import { Written, WrittenOption } from "./bodies.js" */
/** @import { Generated, Place, Value } from "./data.js" */
/** @import { Span } from "./emphasis.js" */

/** One thing shown. Its `text` is without emphasis marks. */
export class StoryEvent {
  /**
   * @param {string} kind
   * @param {string} marked
   * @param {Written} written
   */
  constructor(kind, marked, written = []) {
    this.written = written;
    this.kind = kind;
    this.marked = marked;
    this.text = unmarked(marked);
    /** @type {string | null} A picture's or a sound's name. With no text, it is decoration. */
    this.file = null;
    /** @type {(() => Place) | null} Where it is written, if it inserts nothing. */
    this.fixedAt = null;
  }

  get spans() {
    return spansOf(this.marked);
  }
}

/** A note that says how a restored game had to change to fit its story. */
export class Notice extends StoryEvent {}

/** One thing on offer. Its `price` is in words, or "" if it is free. */
export class StoryOption {
  /** Whether it is from an `anytime` block. Those come after a menu's own. */
  anytime = false;

  /**
   * @param {WrittenOption} written
   * @param {Generated} block
   * @param {string} marked
   * @param {Value[]} items
   */
  constructor(written, block, marked, items = [], price = "") {
    this.written = written;
    this.block = block;
    this.marked = marked;
    this.items = items;
    this.label = unmarked(marked);
    this.price = unmarked(price);
  }

  get spans() {
    return spansOf(this.marked);
  }
}

export class AnytimeOption extends StoryOption {
  anytime = true;
}

/** The option of an `ask`, with the player's own words in place of the default. */
export class Answer extends StoryOption {}

/**
 * An option that is shown but cannot be picked. `after` options on offer come before it.
 * @typedef {{
 *   label: string, reason: string, spans: Span[], after: number, anytime: boolean,
 * }} LockedOption
 * @typedef {StoryOption[] & { locked?: LockedOption[] }} Offered
 */
