// The margin: a button beside each thing that can be played, and marks where nothing reached.

import { make } from "../../../web/page/view/dom.js";
import { GutterMarker, gutter, RangeSet, StateEffect, StateField } from "../libraries.js";
import { icon } from "../ui/icons.js";
import { offsetOf } from "./places.js";

/** @import { EditorState, RangeSet as Ranges, StateEffectType } from "@codemirror/state" */
/** @import { Entry, Place } from "../types.js" */

class Marker extends GutterMarker {
  /** @param {Entry | null} entry None for a line that nothing reached. */
  constructor(entry) {
    super();
    this.entry = entry;
  }

  /** @param {Marker} other */
  eq(other) {
    return this.entry?.name === other.entry?.name && this.entry?.plays === other.entry?.plays;
  }

  toDOM() {
    const title = "No test and no random game reached this";
    if (!this.entry) return make("span", { class: "unreached", title });
    if (!this.entry.plays) return make("span");
    return make("span", { class: "play-this", title: "Play this" }, icon("play"));
  }
}

function markers() {
  /** @type {StateEffectType<Ranges<Marker>>} */
  const effect = StateEffect.define();
  const field = StateField.define({
    create: () => /** @type {Ranges<Marker>} */ (RangeSet.empty),
    update: (old, { effects, changes }) =>
      effects.find((each) => each.is(effect))?.value ?? old.map(changes),
  });
  /** @type {(state: EditorState, marked: [Place, Entry | null][]) => StateEffect<unknown>} */
  const set = ({ doc }, marked) => {
    const ranges = marked.map(([{ from }, entry]) =>
      new Marker(entry).range(offsetOf(doc, [from[0], 0])),
    );
    return effect.of(RangeSet.of(ranges, true));
  };
  return { field, set };
}

export const entries = markers();
export const unreached = markers();

/**
 * The declaration that an offset is in.
 * @type {(state: EditorState, offset: number) => Entry | null}
 */
export function entryAt(state, offset) {
  let found = null;
  state.field(entries.field, false)?.between(0, offset, (_from, _to, marker) => {
    found = marker.entry;
  });
  return found;
}

/** @param {(entry: Entry) => void} play */
export function margin(play) {
  return [
    entries.field,
    unreached.field,
    gutter({
      class: "margin",
      markers: ({ state }) => [state.field(entries.field), state.field(unreached.field)],
      domEventHandlers: {
        click({ state }, line, { target }) {
          const isButton = target instanceof Element && target.closest(".play-this");
          const entry = isButton && entryAt(state, line.from);
          if (entry) play(entry);
          return Boolean(entry);
        },
      },
    }),
  ];
}
