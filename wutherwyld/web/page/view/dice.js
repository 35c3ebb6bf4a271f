// Draws dice: a d6 with its pips, and any other in its own outline, with its number.

import { rollsInWords } from "../journeys/journal.js";
import { faceName } from "../session/faces.js";
import { drawing, make } from "./dom.js";
import { words } from "./text.js";

/** @import { Rolled } from "../journeys/passages.js" */

const SQUARE = "M6 2h12a4 4 0 0 1 4 4v12a4 4 0 0 1-4 4H6a4 4 0 0 1-4-4V6a4 4 0 0 1 4-4z";
const KITE = "M12 .8 23.2 11.5v3L12 23.2.8 14.5v-3z";
/** @type {Record<number, string>} */
const OUTLINES = {
  2: "M12 1.5a10.5 10.5 0 1 0 0 21 10.5 10.5 0 0 0 0-21z",
  4: "M12 .5 23.5 20.5H.5z",
  8: "M12 .6 23.4 12 12 23.4.6 12z",
  10: KITE,
  12: "M12 .8 23.2 9 19 22H5L.8 9z",
  20: "M12 .6 22 6.3v11.4L12 23.4 2 17.7V6.3z",
  100: KITE,
};
// The places of each face's pips, on a grid of three by three that is numbered from 0.
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @type {(rolls: Rolled[], purpose: string) => HTMLElement} */
export function diceRow(rolls, purpose) {
  const groups = rolls.map(({ sides, faces }) => {
    const dice = faces.map((face) => die(sides, face));
    return make("span", { class: "roll" }, dice);
  });
  const label = rollsInWords(rolls, purpose);
  const attributes = { class: "dice", role: "img", "aria-label": label, title: label };
  return make(
    "div",
    attributes,
    purpose && make("span", { class: "purpose" }, words(purpose)),
    groups,
  );
}

/**
 * @param {number} sides
 * @param {number} face
 */
export function die(sides, face) {
  const outline = drawing(OUTLINES[sides] ?? SQUARE);
  if (sides !== 6) {
    const name = faceName(sides, face);
    const attributes = { class: "die", "data-face": name, "data-digits": name.length };
    return make("span", attributes, outline);
  }
  const dots = [...(PIPS[face - 1] ?? "")].map(Number).map((place) => {
    const [x, y] = [place % 3, Math.floor(place / 3)].map((step) => 7.2 + step * 4.8);
    return `M${x} ${y}h0`;
  });
  return make("span", { class: "die" }, outline, drawing(dots.join("")));
}
