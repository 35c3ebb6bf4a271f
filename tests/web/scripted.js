// The twin of runtime/scripted.py, which only tests need. It says whether a test passed, not why.

import { answerOption } from "../../wutherwyld/web/engine/answers.js";
import { unmarked } from "../../wutherwyld/web/engine/emphasis.js";
import { ChoiceError, Fault, PlayError } from "../../wutherwyld/web/engine/errors.js";
import { onGround } from "../../wutherwyld/web/engine/frames.js";
import { SHOWN, STEPS } from "../../wutherwyld/web/engine/limits.js";
import { finish, Machine, startCall, stop } from "../../wutherwyld/web/engine/machine.js";
import { dotted, equal } from "../../wutherwyld/web/engine/operations.js";

// JavaScript has no casefold. This is near enough for the tests that we have.
const folded = (text) => unmarked(text).toUpperCase().toLowerCase().normalize("NFC");

function check(holds) {
  if (!holds) throw new Fault("test-failed", "The test failed.");
}

function backToTest(routine) {
  return onGround((m) => {
    if (routine?.declared.result) m.lastResult = m.result;
    return null;
  });
}

export class ScriptedMachine extends Machine {
  earlier = [];
  checked = false;
  running = false;
  lastResult = undefined;

  get history() {
    return [...this.earlier, ...this.events].map((shown) => shown.text ?? shown);
  }

  passes(test) {
    try {
      test.run(this, 0);
      check(this.checked && this.script.length === 0);
      this.checkAlways();
      return true;
    } catch (error) {
      if ([Fault, PlayError, ChoiceError].some((sort) => error instanceof sort)) return false;
      throw error;
    }
  }

  checkAlways() {
    check(this.story.always.every((always) => this.look(always)));
  }

  runStory(step) {
    const own = this.steps;
    Object.assign(this, { steps: STEPS, room: SHOWN, running: true });
    this.run(step);
    this.steps = own - 10 - Math.floor((STEPS - this.steps) / 10);
    this.running = false;
  }

  go(step) {
    this.runStory(step);
    if (this.question || this.over) this.checkAlways();
  }

  goAfresh(step) {
    this.earlier.push(...this.events);
    Object.assign(this, { events: [], question: null, options: [], lastResult: undefined });
    Object.assign(this, { over: false, ending: null, endedAt: null });
    this.go(step);
  }

  /** Do something with the open question set aside, and then draw it again. */
  aside(change) {
    const { question } = this;
    this.question = null;
    if (question) this.marks = this.marksBeforeMenu;
    if (question && this.events.at(-1)?.kind === "question") this.events.pop();
    change();
    if (question && !this.question && !this.over) this.runStory(question);
  }

  take(option) {
    this.checked = true;
    const step = this.picked(option);
    this.earlier.push(...this.events, option.label);
    Object.assign(this, { events: [], question: null, options: [] });
    this.go(step);
  }

  reset(thing) {
    if (this.running) super.reset(thing);
    else this.aside(() => super.reset(thing));
  }

  test_call(named, key, args, forValue) {
    const routine = key ? dotted(args[0], key).routine(key) : named;
    this.goAfresh(onGround(startCall, backToTest(routine), routine, ...args));
    check(!forValue || this.lastResult !== undefined);
    return this.lastResult;
  }

  test_play(thing) {
    const isStory = thing?.isA(this.story.builtInKind("story"));
    this.goAfresh(
      onGround(() => this.play(isStory ? onGround(finish, null) : backToTest(), thing)),
    );
  }

  test_end(ending) {
    this.goAfresh(onGround(() => this.end(backToTest(), ending)));
  }

  test_leave(thing) {
    const back = this.question ?? backToTest();
    this.goAfresh(onGround(() => this.leave(back, thing)));
  }

  test_assign(cell, value) {
    const handler = cell.variable.onChange;
    this.aside(() => {
      if (handler) this.go(onGround(startCall, onGround(stop), handler, ...cell.owner, value));
      else this.store(0, cell, value);
    });
  }

  test_seed(seed) {
    this.seed = BigInt.asUintN(64, BigInt(seed));
    this.diceState = this.seed;
  }

  test_dice([, ...faces]) {
    this.script = [...this.script, ...faces];
  }

  test_answer(paragraphs) {
    this.take(answerOption(this, unmarked(paragraphs.join("\n"))));
  }

  test_choose(choice) {
    let found = this.options.slice(choice - 1, choice);
    if (typeof choice === "string") {
      const wanted = folded(choice);
      const ways = [(l) => l === wanted, (l) => l.startsWith(wanted), (l) => l.includes(wanted)];
      const matches = ways.map((fits) => this.options.filter(({ label }) => fits(folded(label))));
      found = matches.find((options) => options.length) ?? [];
    }
    check(new Set(found.map(({ label }) => folded(label))).size === 1);
    this.take(found[0]);
  }

  test_expect(holds) {
    this.checked = true;
    check(holds);
  }

  said(text) {
    return folded(this.events.map((event) => event.text).join("\n")).includes(folded(text));
  }

  offered(text) {
    return this.options.some(({ label }) => folded(label).includes(folded(text)));
  }

  offers() {
    return this.options.map(({ label }) => label);
  }

  ended(ending) {
    return this.over && this.ending === ending;
  }

  returned(value) {
    return equal(this.lastResult, value);
  }
}
