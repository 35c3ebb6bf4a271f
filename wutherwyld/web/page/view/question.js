// What the game is waiting for: a choice, some words or some dice. Or else its end, or its fault.

import { dieOf } from "../../engine/dice.js";
import { ChoiceError } from "../../engine/errors.js";
import { withPurpose } from "../journeys/journal.js";
import { asked } from "../journeys/passages.js";
import { faceName, facesIn, rollName } from "../session/faces.js";
import { tr, trPlural } from "../translation.js";
import { faultBlock, panelBlocks } from "./blocks.js";
import { die } from "./dice.js";
import { button, make } from "./dom.js";
import { endingsList } from "./endings.js";
import { field } from "./field.js";
import { optionList } from "./options.js";
import { words } from "./text.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Roll } from "../../engine/own_dice.js" */
/** @import { Context } from "./context.js" */
/** @import { Child } from "./dom.js" */
/** @import { Menu } from "./options.js" */

// A die with more sides than this has too many faces to offer as buttons.
const MOST_FACES = 20;

/**
 * It is named by its first child, which a screen reader therefore says when it takes the focus.
 * @param {Context} context
 */
export function question(context) {
  const [first, ...rest] = contents(context);
  first.id = "question";
  const attributes = { role: "group", tabindex: -1, "aria-labelledby": first.id };
  return make("div", { class: "question", ...attributes }, first, rest);
}

/**
 * @param {Context} context
 * @returns {[HTMLElement, ...Child[]]}
 */
function contents(context) {
  const { play, settings, draftFor } = context;
  const { game, fault } = play;
  if (fault || !game) {
    const advice = play.canUndo && make("p", { class: "advice" }, tr("Undo takes you back."));
    return [faultBlock(fault?.error ?? new Error()), advice];
  }
  if (game.wantsDice)
    return diceQuestion(game.wantsDice, game.wantsDiceFor, (faces) => play.roll(faces));
  if (game.over) return ending(game, context);
  const prompt = asked(game)
    ? make("p", { class: "prompt" }, words(asked(game)))
    : make("p", { class: "spoken" }, game.wantsText ? tr("Your own words") : tr("Your options"));
  if (!game.wantsText)
    return [prompt, optionList(menuOf(game, settings.odds), (n) => play.choose(n))];
  const text = game.options[0].label;
  const advice = text
    ? tr("Type your own words, or leave it empty for “{text}”.", { text })
    : tr("Type your own words, or leave it empty to pass.");
  const named = { placeholder: text, "aria-labelledby": "question", "aria-describedby": "advice" };
  const draft = draftFor("answer");
  draft.text ||= play.position?.draft ?? "";
  const { element } = field(named, tr("Answer"), (typed) => play.answer(typed), draft);
  return [prompt, element, make("p", { class: "advice", id: "advice" }, advice)];
}

/** @type {(game: Game, withOdds: boolean) => Menu} */
function menuOf(game, withOdds) {
  const options = game.options.map(({ label, spans, price, anytime }, index) => {
    const odds = withOdds ? game.odds(index) : null;
    const chances = odds?.chances.map(({ title, percent, numerator, denominator }) => {
      // Either may be too large for a number. Rounding up keeps a slim chance above 0.
      const millionths = (1_000_000n * numerator + denominator - 1n) / denominator;
      return { title, percent, chance: Number(millionths) / 1_000_000 };
    });
    return { label, spans, price, anytime, odds: odds && { ...odds, chances: chances ?? [] } };
  });
  return { options, locked: game.locked, routine: game.routine };
}

/**
 * @param {Roll} wanted
 * @param {string} purpose
 * @param {(faces: number[] | null) => void} give
 * @returns {[HTMLElement, ...Child[]]}
 */
function diceQuestion(wanted, purpose, give) {
  const { dice, sides } = wanted;
  const { low, size } = dieOf(sides);
  const roll = rollName(wanted);
  const submit = (/** @type {string} */ typed) => {
    const faces = facesIn(typed, wanted);
    if (faces) return give(faces);
    throw new ChoiceError(
      trPlural(
        "Give {count} face, from {low} to {high}.",
        "Give {count} faces, from {low} to {high}, with spaces between.",
        dice,
        { low, high: low + size - 1 },
      ),
    );
  };
  const attributes = { "aria-labelledby": "question", autocomplete: "off" };
  const { element, box, setText } = field(attributes, tr("Done"), submit);
  const keys = Array.from({ length: size > MOST_FACES ? 0 : size }, (_, index) => {
    const name = faceName(sides, low + index);
    // A tap past the last die starts the roll again, which is how a slip is mended.
    const add = () => {
      const given = box.value.split(" ").filter(Boolean);
      setText([...(given.length < dice ? given : []), name].join(" "));
    };
    return button({ "aria-label": name, "data-repeats": true }, add, die(sides, low + index));
  });
  const prompt = trPlural(
    "Roll {roll} and give the face.",
    "Roll {roll} and give the faces.",
    dice,
    {
      roll,
    },
  );
  return [
    make("p", { class: "prompt" }, withPurpose(purpose, prompt)),
    keys.length > 0 && make("div", { class: "faces" }, keys),
    element,
    button({ class: "quiet" }, () => give(null), tr("Roll for me")),
  ];
}

/**
 * @param {Game} game
 * @param {Context} context
 * @returns {[HTMLElement, ...Child[]]}
 */
function ending(game, { play, media, store, downloadJournal }) {
  return [
    make("h2", { class: "the-end" }, tr("The End")),
    make("div", { class: "book" }, panelBlocks(game, "summary", media)),
    endingsList(game, store, play.isNewEnding),
    make(
      "div",
      { class: "buttons" },
      button({ class: "solid" }, () => play.start(), tr("Begin a new journey")),
      button({ class: "plain" }, downloadJournal, tr("Download the journal")),
    ),
    make("p", { class: "advice seed" }, tr("The seed was {seed}.", { seed: game.seed })),
  ];
}
