// The open question, with what only an author sees: hidden options, and a say in how rolls fall.

import { button, make } from "../../../web/page/view/dom.js";
import { field } from "../../../web/page/view/field.js";
import { optionList } from "../../../web/page/view/options.js";
import { words } from "../../../web/page/view/text.js";
import { counted, iconButton } from "../ui/parts.js";

/** @import { Child } from "../../../web/page/view/dom.js" */
/** @import { Hidden, Option, Question } from "../types.js" */
/** @import { Actions } from "./book.js" */

const NOTHING_FOLLOWS =
  "Nothing follows this. To go on, click at its end in your text, and Insert a scene or an ending.";

/**
 * @param {Question} game
 * @param {HTMLElement[]} summary
 * @param {string} draft What has been typed in answer so far.
 * @param {Actions} actions
 * @returns {Child[]}
 */
export function questionBlocks(game, summary, draft, actions) {
  if (game.over) {
    const again = button({ class: "plain" }, () => actions.do("rewind", 0), "Play it again");
    return [
      make("h2", { class: "the-end" }, game.ending ? "The End" : "Play stops here"),
      game.ending
        ? make("div", { class: "book" }, summary)
        : make("p", { class: "advice" }, NOTHING_FOLLOWS),
      make("div", { class: "buttons" }, again),
    ];
  }
  const prompt = game.asked && make("p", { class: "prompt" }, words(game.asked));
  if (game.wantsText) {
    const named = { placeholder: game.menu.options[0].label, "aria-label": "Your own words" };
    const answer = (/** @type {string} */ typed) => actions.do("answer", typed);
    return [prompt, field(named, "Answer", answer, { text: draft, keep() {} }).element];
  }
  const list = optionList(game.menu, (index) => actions.do("choose", index));
  for (const [index, option] of [...list.querySelectorAll(".option:not(.locked)")].entries()) {
    option.after(...toolsFor(game.menu.options[index], index, actions));
  }
  const [own, others] = [true, false].map((isOwn) =>
    game.hidden.filter((each) => each.isOwn === isOwn).map((each) => hidden(each, actions)),
  );
  const heading = make(
    "summary",
    {},
    `${counted(others.length, "hidden option")} from other stories`,
  );
  return [
    prompt,
    list,
    own.length > 0 && make("ul", { class: "hidden", "aria-label": "Hidden options" }, own),
    others.length > 0 && make("details", {}, heading, make("ul", { class: "hidden" }, others)),
  ];
}

/** @type {(option: Option, index: number, actions: Actions) => HTMLElement[]} */
function toolsFor({ odds, place, label }, index, actions) {
  const results = (odds?.chances ?? [])
    .filter(({ chance }) => chance > 0)
    .map(({ name, title }) => button({}, () => actions.do("choose", index, name), title));
  const forcing = make("div", { class: "forcing", hidden: true }, "Pick it, and get:", results);
  const die = iconButton("die", "Decide how this roll turns out", () => {
    forcing.hidden = !forcing.hidden;
    die.ariaExpanded = String(!forcing.hidden);
  });
  die.ariaExpanded = "false";
  const pencil = place && iconButton("pencil", "Show in the text", () => actions.show(place));
  const group = { class: "tools", role: "group", "aria-label": label };
  return [make("div", group, odds && die, pencil), forcing];
}

/** @type {(option: Hidden, actions: Actions) => HTMLElement} */
function hidden({ label, why, values, place }, actions) {
  const reason = make("small", {}, `Hidden: ${[why, ...values].join("; ")}`);
  const show = () => place && actions.show(place);
  return make("li", {}, button({}, show, make("span", {}, label), reason));
}
