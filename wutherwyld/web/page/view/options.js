// A menu's options, as buttons with their prices and odds.

import { tr } from "../translation.js";
import { button, make, spoken } from "./dom.js";
import { withSigns, wordsOfSpans } from "./text.js";

/** @import { Span } from "../../engine/emphasis.js" */
/**
 * Plain data, so that the editor can draw a game that Python plays.
 * @typedef {{ title: string, percent: string, chance: number }} Share
 * @typedef {{ label: string, chances: Share[], exact: boolean }} Odds
 * @typedef {{
 *   label: string, spans: Span[], price: string, odds: Odds | null, anytime?: boolean,
 * }} Offer
 * @typedef {{ spans: Span[], reason: string, after: number, anytime?: boolean }} Locked
 * @typedef {{ options: Offer[], locked: Locked[], routine: boolean }} Menu
 */

/**
 * @param {Menu} menu
 * @param {(index: number) => void} choose
 */
export function optionList({ options, locked, routine }, choose) {
  const lockedAfter = (/** @type {number} */ count) =>
    locked.filter(({ after }) => after === count).map((each) => item(each, lockedButton(each)));
  const items = options.flatMap((option, index) => {
    const isDefault = routine && index === 0;
    const attributes = { class: isDefault ? "option routine" : "option", "data-key": index + 1 };
    const open = button(attributes, () => choose(index), contents(option));
    return [...lockedAfter(index), item(option, open)];
  });
  return make("ul", { class: "options" }, items, lockedAfter(options.length));
}

/** @type {(option: Offer | Locked, its: HTMLElement) => HTMLElement} */
function item({ anytime }, its) {
  return make("li", anytime ? { class: "anytime" } : {}, its);
}

/** @param {Offer} option */
function contents({ label, spans, price, odds }) {
  return [
    make("span", { class: "label" }, wordsOfSpans(spans)),
    price && " ",
    price && make("span", { class: "price" }, withSigns(tr("(pay {price})", { price }))),
    odds && " ",
    // A label may end by naming what is rolled, which the odds would say again.
    odds && oddsBlock(odds, label.endsWith(`(${odds.label})`) ? "" : odds.label),
  ];
}

/**
 * @param {Odds} odds
 * @param {string} label
 */
function oddsBlock({ chances, exact }, label) {
  const shades = chances.map((_, index) => `--shade: ${index / Math.max(chances.length - 1, 1)}`);
  const parts = chances.map(({ chance }, index) => {
    const style = `${shades[index]}; flex-grow: ${Math.floor(1000 * chance)}`;
    return chance > 0 && make("span", { style });
  });
  const shares = chances.flatMap(({ title, percent }, index) => {
    const share = exact ? percent : tr("about {percent}", { percent });
    const text = `${title} ${share}`;
    return [
      index > 0 && spoken(", "),
      make("span", { class: "share", style: shades[index] }, text),
    ];
  });
  return make(
    "span",
    { class: "odds" },
    make("span", { class: "bar", "aria-hidden": "true" }, parts),
    label && make("span", { class: "rolled" }, withSigns(`${label}: `)),
    shares,
  );
}

/**
 * It is disabled only for ARIA, so that the keyboard and a screen reader still reach its reason.
 * @param {Locked} option
 */
function lockedButton({ spans, reason }) {
  return make(
    "button",
    { type: "button", class: "option locked", "aria-disabled": "true" },
    make("span", { class: "label" }, wordsOfSpans(spans)),
    " ",
    make("span", { class: "price" }, withSigns(tr("(needs {reason})", { reason }))),
  );
}
