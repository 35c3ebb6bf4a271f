// Plays a story in the JavaScript engine, and records what twin.py records in Python's.

import { PlayError } from "../../wutherwyld/web/engine/errors.js";
import { Story } from "../../wutherwyld/web/engine/game.js";
import { STEPS } from "../../wutherwyld/web/engine/limits.js";
import { NAMED_OPERATIONS } from "../../wutherwyld/web/engine/operation_table.js";
import { ScriptedMachine } from "./scripted.js";

const TYPED = ["", "\u200e Zo\u00ade\u0308 {x} *y* ", "a\r\nb\ufdd0\u{1f989}"];

function plain(value) {
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value === "number" || typeof value === "bigint") return `#${value}`;
  return value?.qualified ? `@${value.qualified}` : value;
}

function orFault(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof PlayError) return String(error);
    throw error;
  }
}

const events = (shown) => shown.map((event) => [event.kind, event.marked, event.file]);

function odds(found) {
  if (!found) return null;
  const about = found.exact ? "" : "about ";
  const shares = found.chances.map(({ title, percent }) => `${title} ${about}${percent}`);
  const chances = found.chances.map((c) => [c.name, `${c.numerator}/${c.denominator}`]);
  const label = found.label && `${found.label}: `;
  return [label + shares.join(", "), chances];
}

function view(game, closely) {
  const { machine } = game;
  const seen = {
    events: events(game.events),
    rolls: game.rolls,
    "dice for": game.wantsDiceFor,
    options: game.options.map((option) => [option.marked, option.price, option.anytime]),
    locked: game.locked.map((each) => [each.label, each.reason, each.after, each.anytime]),
    asks: [game.routine, game.wantsText, game.wantsDice && Object.values(game.wantsDice)],
    steps: STEPS - machine.steps,
    odds: game.options.slice(0, 6).map((_, n) => odds(game.odds(n))),
    dice: String(machine.diceState),
    ending: [game.over, game.ending],
  };
  if (!closely) return seen;
  return {
    ...seen,
    values: plain(machine.values),
    panels: game.panels.map((name) => [name, orFault(() => events(game.panel(name)))]),
    record: game.wantsDice ? null : game.record().move,
    place: game.place,
    endings: game.endings.map(({ key, title, reached }) => [key, title, reached]),
    topics: orFault(() => game.topics.map(({ title, kind, text }) => [title, kind, text])),
  };
}

function play(story, { seed, moves, closely, own_dice: ownDice }) {
  const views = [];
  let pick = Number(BigInt(seed) % 1000n) + 1;
  const fault = orFault(() => {
    const game = story.start(BigInt(seed), { ownDice });
    for (let move = 0; ; move += 1) {
      views.push(view(game, move % closely === 0));
      if (game.over || move === moves) return null;
      pick = (pick * 48271) % 2147483647;
      const { dice, sides } = game.wantsDice ?? {};
      if (dice) game.roll(pick % 3 ? Array(dice).fill(sides ? 1 + (pick % sides) : -1) : null);
      else if (game.wantsText) game.answer(TYPED[pick % TYPED.length]);
      else game.choose(pick % game.options.length);
    }
  });
  return [...views, { fault }];
}

function runTest(story, number) {
  const machine = new ScriptedMachine(story.linked);
  const passed = machine.passes(story.linked.routines[number]);
  return { passed, shown: machine.history, dice: String(machine.diceState) };
}

export function run(script, job) {
  const story = new Story(script);
  return {
    title: [story.name, story.title, story.titlePage.author, story.titlePage.blurb],
    games: job.games.map((game) => play(story, game)),
    tests: story.linked.compiled.tests.map(([title, number]) => ({
      title,
      ...runTest(story, number),
    })),
  };
}

export function operations() {
  const methods = Object.getOwnPropertyNames(ScriptedMachine.prototype);
  return { engine: Object.keys(NAMED_OPERATIONS), tests: methods };
}
