// The machine: the trampoline that runs a game to its next question, and its calls.
//
// Each move is made on a fork. So to keep a position, for undo, is only to keep the machine.

import { lengthOf } from "./emphasis.js";
import { ChoiceError, Fault, PlayError } from "./errors.js";
import { GROUND, onGround, STAGES, stack } from "./frames.js";
import { STEPS } from "./limits.js";
import { chargeDeeply, dotted, equal, missing } from "./operations.js";
import { State, tooMuchShown } from "./state.js";
import { PICKS } from "./symbols.js";
import { located } from "./tracebacks.js";
import { change, show } from "./wording.js";

/** @import { Value } from "./data.js" */
/** @import { Offered, StoryOption } from "./events.js" */
/** @import { Frame, Step } from "./frames.js" */
/** @import { Cell, Routine, Thing } from "./symbols.js" */

const EXIT = STAGES.indexOf("exit");

export class Machine extends State {
  // Driving it

  /**
   * Play a story, or any other thing, as the whole game.
   * @param {Thing} thing
   */
  begin(thing) {
    this.run(onGround(startPlay, onGround(finish, null), thing));
  }

  /** @param {StoryOption | Thing} what An option to pick, or a thing to begin. */
  make(what) {
    if ("block" in what) this.run(this.picked(what));
    else this.begin(what);
  }

  /**
   * @param {StoryOption} option
   * @returns {Step}
   */
  picked({ block, items }) {
    if (!this.question) throw new ChoiceError("The game is over.");
    const { frame, live } = this.question;
    return { block, frame, live: items.length ? [...live, ...items] : live };
  }

  /** @param {Step | null} first */
  run(first) {
    let step = first;
    try {
      while (step) step = step.block(this, step.frame, step.live);
    } catch (error) {
      const routine = step?.frame.routine;
      if (routine) this.story.body(routine).blame(error, this.p);
      throw located(error, step, this.story.sites, this.story.nowhere);
    }
    this.#countFixedText();
  }

  /** Text with no insertions takes no memory, so it is counted late. */
  #countFixedText() {
    const fixed = this.events.filter((event) => event.fixedAt);
    if (fixed.reduce((atMost, event) => atMost + event.text.length + 1, 0) <= this.room) return;
    let { room } = this;
    for (const { text, fixedAt } of fixed) {
      room -= lengthOf(text) + 1;
      if (room < 0 && fixedAt) {
        const { code, message } = tooMuchShown();
        throw new PlayError(code, fixedAt(), message);
      }
    }
  }

  // Looking at it

  /** Where the open question is written. */
  get menu() {
    return (this.question && this.story.sites.get(this.question.block)) ?? null;
  }

  /**
   * The things in play, innermost first; at an ending, those that were at the `end`.
   * @returns {Thing[]}
   */
  playing() {
    const step = this.endedAt ?? this.question;
    const frames = step ? stack(step).map(({ frame }) => frame) : [];
    return frames.filter((frame) => !frame.routine && frame !== GROUND).map(({ args }) => args[0]);
  }

  /**
   * A formula's value. Nothing about the game changes. Throws PlayError.
   * @param {Routine} formula
   * @param {Value[]} given
   */
  look(formula, ...given) {
    if (formula.constant !== undefined) return formula.constant;
    return this.peek(() => formula.run(this, 1, ...given));
  }

  /**
   * Do something pure, with an allowance of its own, and without advancing `vary`.
   * @param {() => Value} pure
   */
  peek(pure) {
    const { marks, steps } = this;
    this.steps = STEPS;
    try {
      return pure();
    } catch (error) {
      throw located(error, null, this.story.sites, this.story.nowhere);
    } finally {
      this.marks = marks;
      this.steps = steps;
    }
  }

  /**
   * A value as `{...}` would insert it, with its emphasis marks.
   * @param {Value} value
   * @returns {string}
   */
  words(value) {
    return this.peek(() => show(this, 1, value));
  }

  /** @param {string} name */
  panel(name) {
    const viewer = this.fork(Machine);
    viewer.run(onGround(startCall, onGround(stop), this.story.panels.get(name)));
    return viewer.events;
  }

  // What generated code calls: asking

  /** @returns {Offered} */
  openMenu() {
    this.marksBeforeMenu = this.marks;
    return [];
  }

  /**
   * @param {Step} question
   * @param {Offered} options
   */
  ask(question, options) {
    this.question = question;
    this.options = options;
    return null;
  }

  // What generated code calls: changing the state

  /**
   * Assign directly, and announce it if the variable has a title.
   * @param {number} depth
   * @param {Cell} cell
   * @param {Value} value
   */
  store(depth, cell, value) {
    const old = this.values[cell.slot];
    this.values[cell.slot] = value;
    if (cell.variable.title) {
      if (Array.isArray(value)) chargeDeeply(this, old.concat(value));
      if (!equal(old, value)) this.tell("change", change(this, depth, cell, old, value));
    }
  }

  /**
   * Assign through an `on change` that cannot wait.
   * @param {number} depth
   * @param {Cell} cell
   * @param {Value} value
   */
  assignNow(depth, cell, value) {
    const handler = cell.variable.onChange;
    if (handler) handler.run(this, depth + 1, ...cell.owner, value);
    else this.store(depth, cell, value);
  }

  /**
   * @param {Step} back
   * @param {Cell} cell
   * @param {Value} value
   */
  assign(back, cell, value) {
    const handler = cell.variable.onChange;
    if (handler) return this.call(back, handler, [...cell.owner, value]);
    this.store(back.frame.depth, cell, value);
    return back;
  }

  /** @param {Thing | null} thing */
  reset(thing) {
    for (const [key, { slot }] of (thing ?? missing("`reset`")).fields) {
      if (!key.endsWith(PICKS)) this.values[slot] = this.story.start[slot];
    }
  }

  // What generated code calls: calling and playing

  /**
   * Enter a routine that may wait.
   * @param {Step} back
   * @param {Routine} routine
   * @param {Value[]} args
   */
  call(back, routine, args) {
    const depth = back.frame.depth + 1;
    this.checkCall(depth);
    return this.enter(back, depth, routine, args, this.values.slice());
  }

  /**
   * @param {Step} back
   * @param {number} depth
   * @param {Routine} routine
   * @param {Value[]} args
   * @param {Value[]} values A copy of the machine's.
   * @returns {Step}
   */
  enter(back, depth, routine, args, values) {
    const { marks, diceState } = this;
    const frame = { back, depth, routine, args, values, marks, diceState };
    return { block: this.story.body(routine).blocks[0], frame, live: args };
  }

  /**
   * @param {Step} back
   * @param {string} key
   * @param {Value[]} args
   */
  callPart(back, key, args) {
    const routine = dotted(args[0], key).part(key);
    return routine ? this.call(back, routine, args) : back;
  }

  /**
   * @param {Step} back
   * @param {Thing | null} thing
   * @returns {Step}
   */
  play(back, thing) {
    this.steps -= 4 + (this.marks.size >> 6);
    this.checkCall(back.frame.depth + 1);
    return this.enterPlay(back, thing ?? missing("`play`"));
  }

  /**
   * @param {Step} back
   * @param {Thing} thing
   * @returns {Step}
   */
  enterPlay(back, thing) {
    const depth = back.frame.depth + 1;
    const { marks } = this;
    this.marks = new Map(marks).set(thing, (marks.get(thing) ?? 0) + 1);
    if (thing.title) this.tell("heading", this.title(depth, thing.title, thing));
    const values = this.values.slice();
    const { diceState } = this;
    const play = { back, depth, routine: null, args: [thing], values, marks, diceState };
    return playOn(this, play, [0], values);
  }

  /**
   * @param {Step} back
   * @param {Thing | null} ending
   */
  end(back, ending) {
    this.endedAt ??= back;
    this.openly = [];
    return this.play(onGround(finish, ending), ending ?? missing("`end`"));
  }

  /**
   * @param {Step} back
   * @param {Thing | null} thing
   * @returns {Step}
   */
  leave(back, thing) {
    const play = stack(back).find(
      ({ block, frame }) => block === playOn && frame.args[0] === thing,
    );
    if (!play) {
      throw new Fault(
        "not-in-play",
        `\`${thing ?? "none"}\` is not in play, so it cannot be left.`,
      );
    }
    const [stage, ...goal] = play.live;
    return this.#goingTo({ ...play, live: [Math.max(stage, EXIT), ...goal] });
  }

  /**
   * @param {Step} back
   * @param {Thing | null} thing
   * @returns {Step}
   */
  goto(back, thing) {
    this.spend(4 + (this.marks.size >> 6));
    const ending = this.story.builtInKind("ending");
    if ((thing ?? missing("`goto`")).isA(ending)) {
      throw new Fault("bad-goto", `\`${thing}\` is an ending.`, "Reach it with `end`.");
    }
    const play = stack(back).find(({ block }) => block === playOn);
    if (!play) {
      throw new Fault(
        "not-in-play",
        "Nothing is in play, so there is nothing for `goto` to leave.",
      );
    }
    const [left] = play.frame.args;
    if (play.live[0] > EXIT || left.isA(ending)) {
      const where = play.live[0] > EXIT ? "the `exit` of" : "the ending";
      const hint = "To play something and come back, use `play`.";
      throw new Fault("bad-goto", `\`goto\` cannot be used in ${where} \`${left}\`.`, hint);
    }
    return this.#goingTo({ ...play, live: [EXIT, thing] });
  }

  /**
   * Finish each `openly` that play has jumped out of, to get to this step.
   * @param {Step} step
   */
  #goingTo(step) {
    if (this.openly.length) this.openly = this.openly.slice(0, this.openlyIn(step));
    return step;
  }

  /** @param {Step} step */
  openlyIn(step) {
    const sites = stack(step).map(({ block }) => this.story.sites.get(block));
    return sites.reduce((sum, site) => sum + (site?.declared.openly ?? 0), 0);
  }
}

// The blocks that no story writes

/** @typedef {(m: Machine, frame: Frame, live: Value[]) => Step | null} Block */

/**
 * Run a thing's next stage, of `enter`, its body and `exit`, or else finish playing it.
 * @param {Machine} m
 * @param {Frame} play
 * @param {Value[]} live The stage's number and, after a `goto`, the thing to play in its place.
 * @param {Value[]} [values] A copy of the machine's, if one is at hand.
 * @returns {Step}
 */
export function playOn(m, play, live, values) {
  for (let stage = live[0]; stage < STAGES.length; stage += 1) {
    const routine = play.args[0].part(STAGES[stage]);
    if (routine) {
      const back = { block: playOn, frame: play, live: [stage + 1, ...live.slice(1)] };
      return m.enter(back, play.depth, routine, play.args, values ?? m.values.slice());
    }
  }
  return live.length > 1 ? m.enterPlay(play.back, live[1]) : play.back;
}

/** @type {Block} */
export function startPlay(m, _, [back, thing]) {
  return m.play(back, thing);
}

/** @type {Block} */
export function startCall(m, _, [back, routine, ...args]) {
  if (routine.mayWait) return m.call(back, routine, args);
  m.result = routine.run(m, back.frame.depth + 1, ...args);
  return back;
}

/** @type {Block} */
export function finish(m, _, [ending]) {
  m.over = true;
  m.ending = ending;
  m.question = null;
  m.options = [];
  return null;
}

/** Go no further, and leave any open question open. */
export function stop() {
  return null;
}
