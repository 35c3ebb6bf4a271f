// Asks for the faces of the player's own dice. Nothing in it moves while they are given.

import { dieOf, FUDGE } from "../../engine/dice.js";
import { ChoiceError } from "../../engine/errors.js";
import { withPurpose } from "../journeys/journal.js";
import { faceName, facesIn } from "../session/faces.js";
import { tr, trPlural } from "../translation.js";
import { die } from "./dice.js";
import { button, make } from "./dom.js";
import { field } from "./field.js";

/** @import { Roll } from "../../engine/own_dice.js" */
/** @import { Child } from "./dom.js" */
/** @import { Draft } from "./field.js" */

// A die with more sides than this has too many faces to offer as buttons.
const MOST_FACES = 20;
const FACES_IN_ROW = 8;

/**
 * @param {Roll} wanted
 * @param {string} purpose
 * @param {(faces: number[] | null) => void} give
 * @param {Draft} draft The faces given so far.
 * @returns {[HTMLElement, ...Child[]]}
 */
export function diceQuestion(wanted, purpose, give, draft) {
  const { dice, sides } = wanted;
  const { low, size } = dieOf(sides);
  const isSeveral = dice > 1;
  const given = () => box.value.split(/[\s,]+/).filter(Boolean);
  const submit = (/** @type {string} */ typed) => {
    const faces = facesIn(typed, wanted);
    if (faces) return give(faces);
    const lacking = dice - given().length;
    throw new ChoiceError(
      lacking > 0 && lacking < dice
        ? trPlural("Give {count} more face.", "Give {count} more faces.", lacking)
        : trPlural(
            "Give {count} face, from {low} to {high}.",
            "Give {count} faces, from {low} to {high}.",
            dice,
            { low, high: low + size - 1 },
          ),
    );
  };
  const rows = Math.ceil(dice / FACES_IN_ROW);
  const attributes = { rows, "aria-labelledby": "question", autocomplete: "off" };
  const { element, box, problem, setText } = field(attributes, tr("Done"), submit);
  const showCount = () => {
    const count = (facesIn(box.value, wanted) ?? given()).length;
    problem.textContent = isSeveral ? tr("{count} of {total}", { count, total: dice }) : "";
  };
  const onChange = () => {
    showCount();
    draft.keep(box.value);
  };
  const setFaces = (/** @type {string[]} */ names) => {
    setText(names.slice(0, dice).join(" "));
    onChange();
  };
  box.addEventListener("input", onChange);
  setText(draft.text);
  showCount();
  const keys = Array.from({ length: size > MOST_FACES ? 0 : size }, (_, index) => {
    const name = faceName(sides, low + index);
    const add = () => (isSeveral ? setFaces([...given(), name]) : submit(name));
    return button({ "aria-label": name, "data-repeats": isSeveral }, add, die(sides, low + index));
  });
  const takeBack = () => setFaces(given().slice(0, -1));
  return [
    make("p", { class: "prompt" }, withPurpose(purpose, request(wanted))),
    make("div", { class: "faces" }, keys),
    element,
    isSeveral && button({ class: "quiet", "data-repeats": true }, takeBack, tr("Take one back")),
    button({ class: "quiet" }, () => give(null), tr("Roll for me")),
  ];
}

/** @param {Roll} roll */
function request({ dice, sides }) {
  return sides === FUDGE
    ? trPlural("Roll {count} Fudge die.", "Roll {count} Fudge dice.", dice)
    : trPlural(
        "Roll {count} die with {sides} sides.",
        "Roll {count} dice with {sides} sides each.",
        dice,
        { sides },
      );
}
