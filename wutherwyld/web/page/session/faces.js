// Reads the faces of real dice as people type them. It follows `session/faces.py`.

import { canShow, dieOf, FUDGE } from "../../engine/dice.js";
import { pattern } from "../../engine/patterns.js";
import { digitOf } from "../../engine/typed_words.js";

/** @import { Roll } from "../../engine/own_dice.js" */

/** @type {Record<string, number>} */
const FUDGE_FACES = { "-": -1, "-1": -1, 0: 0, "+": 1, "+1": 1, 1: 1 };

/**
 * Such as "2d6".
 * @param {Roll} roll
 */
export function rollName({ dice, sides }) {
  return `${dice}${dieOf(sides).name}`;
}

/**
 * A face as it is printed on its die.
 * @param {number} sides
 * @param {number} face
 */
export function faceName(sides, face) {
  return sides === FUDGE ? "−0+"[face + 1] : String(face);
}

/**
 * The faces in some text, or null unless it is plainly one possible roll.
 * @param {string} typed
 * @param {Roll} roll
 */
export function facesIn(typed, { dice, sides }) {
  const line = typed.replace(pattern("\\p{Cf}", "g"), "").trim();
  const faces =
    sides === FUDGE
      ? (line.replace(/[−–]/g, "-").match(/[-+]?1|[^\s,]/g) ?? []).map((mark) => FUDGE_FACES[mark])
      : numbersIn(line, { dice, sides });
  const isPossible = faces.length === dice && faces.every((face) => canShow(sides, face));
  return isPossible ? faces : null;
}

/**
 * @param {string} line
 * @param {Roll} roll
 */
function numbersIn(line, { dice, sides }) {
  const plain = line
    .replace(/[⚀-⚅]/g, (pips) => ` ${"⚀⚁⚂⚃⚄⚅".indexOf(pips) + 1} `)
    .replace(pattern("\\p{Nd}", "g"), (digit) => String(digitOf(digit)))
    .replace(/^[()[\]]+|[()[\]]+$/g, "");
  // Many dice print a stop after 6 and 9.
  let words = plain
    .split(/[\s,;/&+，、]+|(?<=\d)[-–](?=\d)|\band\b/i)
    .map((word) => word.replace(/\.$/, ""))
    .filter(Boolean);
  if (!words.every((word) => /^\d+$/.test(word))) return [];
  const [first] = words;
  if (words.length === 1 && first.length === dice && sides <= 10) {
    // "35" is a 3 and a 5, but "11" may be the total.
    if (Number(first) < dice || Number(first) > dice * sides) words = [...first];
  }
  let faces = words.map(Number);
  if (dice === 1 && sides === 100 && /^\d0 \d$/.test(words.join(" "))) {
    faces = [faces[0] + faces[1]];
  }
  return sides === 10 || sides === 100 ? faces.map((face) => face || sides) : faces;
}
