// Adds the options of the story's `anytime` blocks to a menu.
//
// Each block is a routine of one menu, which is drawn here and never waited at. Picking one of its
// options calls that routine at the option's block. It returns to the block that draws the other menu.

import { AnytimeOption } from "./events.js";
import { GROUND, stack } from "./frames.js";

/** @import { Value } from "./data.js" */
/** @import { Offered } from "./events.js" */
/** @import { Frame, Step } from "./frames.js" */
/** @import { Machine } from "./machine.js" */
/** @import { Routine } from "./symbols.js" */

/**
 * Not inside a roll, an `on change`, an `exit`, an ending or an `anytime` block.
 * @param {Machine} m
 * @param {Step} question
 */
function isAllowed(m, question) {
  const ending = m.story.builtInKind("ending");
  const bars = (/** @type {Frame} */ { routine, args }) =>
    routine ? routine.declared.no_anytime : args[0].isA(ending);
  return !m.openly.length && !stack(question).some(({ frame }) => frame !== GROUND && bars(frame));
}

/**
 * @param {Machine} m
 * @param {Offered} offered
 * @param {Step} question
 */
export function offerAnytime(m, offered, question) {
  if (!isAllowed(m, question)) return;
  const { marksBeforeMenu } = m;
  offered.locked ??= [];
  for (const routine of m.story.anytime) {
    const options = drawn(m, routine, question);
    for (const each of options.locked ?? []) {
      offered.locked.push({ ...each, after: offered.length + each.after, anytime: true });
    }
    for (const { written, block, marked, items, price } of options) {
      const pick = picking(question.block, question.live.length, routine, block);
      offered.push(new AnytimeOption(written, pick, marked, items, price));
    }
  }
  m.marksBeforeMenu = marksBeforeMenu;
}

/**
 * @param {Machine} m
 * @param {Routine} routine
 * @param {Step} question
 */
function drawn(m, routine, question) {
  const { p } = m;
  /** @type {Step | null} */
  let step = m.enter(question, question.frame.depth + 1, routine, [], []);
  try {
    while (step) step = step.block(m, step.frame, step.live);
  } catch (error) {
    throw m.story.body(routine).blame(error, m.p);
  } finally {
    m.p = p;
  }
  return m.options;
}

/**
 * The first `own` of its `live` are the other menu's locals, and the rest are `[for]` items.
 * @param {Step["block"]} draw
 * @param {number} own
 * @param {Routine} routine
 * @param {Step["block"]} block
 * @returns {(m: Machine, frame: Frame, live: Value[]) => Step}
 */
function picking(draw, own, routine, block) {
  return (m, frame, live) => {
    m.marks = m.marksBeforeMenu; // so that a `vary` draws the same question again
    const called = m.call({ block: draw, frame, live: live.slice(0, own) }, routine, []);
    return { block, frame: called.frame, live: live.slice(own) };
  };
}
