// What the game is waiting for: a choice, some words or some dice. Or else its end, or its fault.

import { asked } from "../journeys/passages.js";
import { tr } from "../translation.js";
import { faultBlock, panelBlocks } from "./blocks.js";
import { diceQuestion } from "./dice_question.js";
import { button, make } from "./dom.js";
import { endingsList } from "./endings.js";
import { field } from "./field.js";
import { optionList } from "./options.js";
import { words } from "./text.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Context } from "./context.js" */
/** @import { Child } from "./dom.js" */
/** @import { Menu } from "./options.js" */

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
  if (game.wantsDice) {
    const give = play.roll.bind(play);
    return diceQuestion(game.wantsDice, game.wantsDiceFor, give, draftFor("faces"));
  }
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
