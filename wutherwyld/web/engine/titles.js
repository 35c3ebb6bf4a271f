// What a front end shows about a story's things: its title, its endings, and its help.

import { spansOf, unmarked } from "./emphasis.js";
import { PlayError, unless } from "./errors.js";
import { Machine } from "./machine.js";
import { named, spaced } from "./wording.js";

/** @import { LinkedStory } from "./linked_story.js" */
/** @import { Thing } from "./symbols.js" */

/** @param {LinkedStory} story */
export function storyTitle(story) {
  return story.toPlay ? title(new Machine(story), story.toPlay) : spaced(story.name);
}

/**
 * Any text that the story leaves out is "". The cover is a picture's name.
 * @param {LinkedStory} story
 */
export function titlePage(story) {
  const { author, blurb, cover, language, ifid, website, undo } = story.compiled.title_page;
  const name = cover === null ? "" : story.media[cover].name;
  return {
    author,
    blurb: unmarked(blurb),
    blurbSpans: spansOf(blurb),
    cover: name,
    language,
    ifid,
    website,
    undo,
  };
}

/** @param {Machine} machine */
export function place(machine) {
  const things = machine.ending ? [machine.ending] : machine.playing();
  const titled = things.filter((thing) => thing.title);
  return titled.map((thing) => title(machine, thing)).find(Boolean) ?? "";
}

/** @param {Machine} machine */
export function endings(machine) {
  const { story } = machine;
  const { renamed } = story.compiled;
  return story.every(story.builtInKind("ending")).map((ending) => ({
    key: ending.qualified,
    title: title(machine, ending),
    reached: ending === machine.ending,
    formerKeys: Object.keys(renamed).filter((old) => renamed[old] === ending.qualified),
  }));
}

/**
 * The `help` of the things with each title.
 * @param {Machine} machine
 */
export function topics(machine) {
  /** @type {Map<string, { first: Thing, text: string }>} */
  const found = new Map();
  for (const thing of machine.story.things) {
    const more = help(machine, thing);
    if (more) {
      const name = title(machine, thing);
      const { first, text } = found.get(name) ?? { first: thing, text: "" };
      found.set(name, { first, text: text.includes(more) ? text : `${text} ${more}`.trim() });
    }
  }
  return [...found].map(([name, { first, text }]) => ({
    title: name,
    kind: named(machine.story.words, kindWithHelp(first)),
    text: unmarked(text),
    spans: spansOf(text),
  }));
}

/**
 * @param {Machine} machine
 * @param {Thing} thing
 */
function title(machine, thing) {
  // A title may be a formula that only works once the thing is in play.
  const words = unless([PlayError], () => machine.words(thing));
  return unmarked(words ?? named(machine.story.words, thing.name));
}

/**
 * @param {Machine} machine
 * @param {Thing} thing
 */
function help(machine, thing) {
  const [cell, member] = [thing.fields.get("help"), thing.routine("help")];
  const isFormula = member?.declared.role === "def" && member.arity === 1;
  const text = cell ? machine.values[cell.slot] : isFormula && machine.look(member, thing);
  return typeof text === "string" ? text.trim() : "";
}

/**
 * The broadest kind that gave a thing its help.
 * @param {Thing} thing
 */
function kindWithHelp(thing) {
  const kinds = thing.lineage().filter((shape) => shape !== thing && shape.members.has("help"));
  return kinds.at(-1)?.name ?? "";
}
