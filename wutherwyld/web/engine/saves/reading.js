// Opens a save: refuses what is not one of this story's, and resumes what is.

import { unmarked } from "../emphasis.js";
import { PlayError, SaveError } from "../errors.js";
import { Notice, StoryEvent } from "../events.js";
import { onGround } from "../frames.js";
import { CALLS } from "../limits.js";
import { finish, Machine } from "../machine.js";
import { mediaEvent } from "../prose.js";
import { directoryOf, FORMAT } from "./directory.js";
import { short } from "./names.js";
import { damaged, SavedRecord } from "./records.js";
import { Stack } from "./stack.js";
import { putIn, readState } from "./state.js";
import { ifFit, Translator } from "./translator.js";

/** @import { LinkedStory } from "../linked_story.js" */

const KINDS = ["heading", "prose", "note", "line", "change", "question", "picture", "sound"];

/**
 * The game in a save's text, which is JSON. Throws SaveError.
 * @param {LinkedStory} story
 * @param {string} text
 */
export function loads(story, text) {
  const document = parsed(text.trim());
  const translator = new Translator(directoryOf(story), document);
  checkStory(document, translator);
  try {
    return resume(document, translator);
  } catch (error) {
    if (!(error instanceof PlayError)) throw error;
    throw new SaveError(`The story goes wrong when this save is resumed.\n${error}`);
  }
}

/** @param {string} text */
function parsed(text) {
  if (!text) throw new SaveError("It is empty.");
  if (/^format *= *[0-9]/m.test(text)) {
    const how = "Open it in the terminal, type `save NAME.json`, and import that file.";
    throw new SaveError(`This save is in the terminal's own form. ${how}`);
  }
  let table;
  try {
    table = JSON.parse(text);
  } catch {
    throw new SaveError("This is not a save, or it is damaged or cut short.");
  }
  if (table?.format === undefined) throw new SaveError("This is not a save: it has no `format`.");
  const document = new SavedRecord(table, "");
  const version = document.count("format", 1);
  if (version > FORMAT) {
    const message = `This save is in format ${version}, from a newer Wutherwyld`;
    throw new SaveError(`${message}; this one reads up to format ${FORMAT}. Upgrade to open it.`);
  }
  if (document.record("end").table.get("whole") !== true) throw damaged("it is cut short");
  return document;
}

/**
 * @param {SavedRecord} document
 * @param {Translator} translator
 */
function checkStory(document, translator) {
  const { story, names } = translator;
  const savedStory = document.string("story");
  const plays = document.string("plays", "");
  const familiar = names.storyMoved
    ? translator.recognisesStory()
    : story.packages.includes(savedStory);
  if (!familiar || names.current(plays) !== (story.toPlay?.qualified ?? "")) {
    const theirs = unmarked(document.string("title", "")) || short(plays);
    throw new SaveError(`This save belongs to another story: ${theirs}, from \`${savedStory}\`.`);
  }
}

/**
 * @param {SavedRecord} document
 * @param {Translator} translator
 */
function resume(document, translator) {
  const { story } = translator;
  const records = document.records("calls");
  if (document.flag("over", false) === records.length > 0 || records.length > 2 * CALLS) {
    throw damaged("its calls do not describe a game");
  }
  const machine = new Machine(story, document.unsigned("seed", 10));
  const script = document.list("scripted_dice");
  if (!script.every(Number.isInteger)) throw damaged("`scripted_dice` should be numbers");
  machine.script = script.map(Number);
  const declared = { values: story.start, marks: new Map(), diceState: 0n };
  const state = readState(document.record("state"), declared, translator);
  putIn(state, machine);
  let shown = document.records("shown").flatMap((record) => event(record, translator));
  let step = onGround(finish, ending(document, translator));
  if (records.length)
    [step, shown] = new Stack(records, state, translator).resume(machine, step, shown);
  machine.events = [...[...translator.notices].map((text) => new Notice("note", text)), ...shown];
  machine.run(step);
  return machine;
}

/**
 * @param {SavedRecord} document
 * @param {Translator} translator
 */
function ending(document, translator) {
  const saved = document.string("ending", "@none");
  const kind = translator.story.kinds.indexOf(translator.story.builtInKind("ending"));
  const thing = ifFit(() => translator.value(saved, ["kind", kind]));
  if (thing === undefined) translator.tell("save_ending_gone", { name: short(saved) });
  return thing ?? null;
}

/**
 * @param {SavedRecord} record
 * @param {Translator} translator
 */
function event(record, { story, names }) {
  const kind = KINDS.find((each) => record.has(each)) ?? "prose";
  const text = record.string(kind);
  if (kind !== "picture" && kind !== "sound") return [new StoryEvent(kind, text)];
  const file = names.file(record.string("file"));
  const media = story.media.find(({ name }) => name === file);
  if (media) return [mediaEvent(media, text)];
  // The words of one whose file is gone are still shown.
  return text ? [new StoryEvent("note", text)] : [];
}
