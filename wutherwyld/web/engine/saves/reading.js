// Opens a save: refuses what is not one of this story's, and resumes what is.

import { unmarked } from "../emphasis.js";
import { ChoiceError, PlayError, SaveError, unless } from "../errors.js";
import { Notice, StoryEvent } from "../events.js";
import { onGround } from "../frames.js";
import { CALLS } from "../limits.js";
import { finish, Machine } from "../machine.js";
import { mediaEvent } from "../prose.js";
import { filled } from "../wording.js";
import { directoryOf, FORMAT } from "./directory.js";
import { ifFit, Mapper } from "./mapper.js";
import { short } from "./names.js";
import { linked, movesIn } from "./record.js";
import { differences, replayed } from "./replay.js";
import { Stack } from "./stack.js";
import { putIn, readState } from "./state.js";
import { damaged, SavedTable } from "./tables.js";
import { stateHash } from "./writing.js";

/** @import { LinkedStory } from "../linked_story.js" */
/** @import { Table } from "./tables.js" */
/** @import { Trail } from "./trail.js" */

const KINDS = ["heading", "prose", "note", "line", "change", "question", "picture", "sound"];

/**
 * The game in a parsed save, and its record. Throws SaveError.
 * @param {LinkedStory} story
 * @param {Table} save
 * @param {boolean} isVouchedFor Whether the caller has its own way to tell that it fits the story.
 * @returns {[Machine, Trail]}
 */
export function opened(story, save, isVouchedFor = false) {
  const document = new SavedTable(save, "");
  const mapper = mapperOf(story, document);
  const unedited = isVouchedFor || mapper.seesNoEdit();
  const moves = isAsWritten(save) ? movesIn(save.record) : [];
  const again = () => replayOf(story, document, moves);
  const replay =
    moves.length > 0 && !unedited && unless([ChoiceError, PlayError, SaveError], again);
  if (replay) return [replay.machine, replay];
  const machine = fitted(document, mapper, unedited);
  const record = linked(moves, new Set(mapper.names.former.keys()));
  return [machine, record && unedited && !mapper.notices.size ? { record, machine } : machine];
}

/**
 * Whether its record explains its state, which may have been edited by hand.
 * @param {Table} save
 */
function isAsWritten(save) {
  // It may be nested too deeply to be a state.
  return unless([RangeError], () => save.record?.reaches === stateHash(save));
}

/**
 * The record played again, if that is the saved game but for its bookkeeping.
 * Throws as `replayed` does.
 * @param {LinkedStory} story
 * @param {SavedTable} document
 * @param {Table[]} moves
 */
function replayOf(story, document, moves) {
  const mapper = mapperOf(story, document);
  // The replay vouches for the names that were recognised.
  mapper.notices.clear();
  const fit = (/** @type {string} */ snapshot) => {
    const saved = new SavedTable(parsed(snapshot), "");
    return fitted(saved, mapperOf(story, saved), false);
  };
  const replay = replayed(document, moves, mapper, fit);
  if (!replay) return null;
  const { record, machine, samePassages } = replay;
  const changes = differences(document, machine, mapper);
  if (changes.length && !samePassages) return null;
  // What came before a snapshot cannot be played again, so there the edit is unchecked.
  const why = "snapshot" in moves[0] ? rewritten(machine.over) : changes.length && "save_replayed";
  const told = why ? filled(story.words[why], { name: titleOf(machine) }) : "";
  const notices = [told, ...changes, ...mapper.notices].filter(Boolean);
  const shown = machine.events.filter((event) => !(event instanceof Notice));
  machine.events = [...notices.map((text) => new Notice("note", text)), ...shown];
  return { record, machine };
}

/** @param {boolean} over */
function rewritten(over) {
  return over ? "save_finished" : "save_rewritten";
}

/** @param {Machine} machine */
function titleOf(machine) {
  return machine.story.toPlay ? machine.words(machine.story.toPlay) : machine.story.name;
}

/**
 * A save's text, which is JSON. `reading.py` says when its accents are composed. Throws SaveError.
 * @param {string} written
 * @returns {Table}
 */
export function parsed(written) {
  const text = written.trim();
  const composed = text.normalize("NFC");
  if (composed !== text && text === text.normalize("NFD")) {
    const save = unless([SaveError], () => parsed(composed));
    if (save && isAsWritten(save)) return save;
  }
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
  const document = new SavedTable(table, "");
  const version = document.count("format", 1);
  if (version > FORMAT) {
    const message = `This save is in format ${version}, from a newer Wutherwyld`;
    throw new SaveError(`${message}; this one reads up to format ${FORMAT}. Upgrade to open it.`);
  }
  if (document.table("end").entries.get("whole") !== true) throw damaged("it is cut short");
  return table;
}

/**
 * Throws SaveError if the save is another story's.
 * @param {LinkedStory} story
 * @param {SavedTable} document
 */
function mapperOf(story, document) {
  const mapper = new Mapper(directoryOf(story), document);
  const { names } = mapper;
  const savedStory = document.string("story");
  const plays = document.string("plays", "");
  const familiar = names.storyMoved
    ? mapper.recognisesStory()
    : story.packages.includes(savedStory);
  if (!familiar || names.current(plays) !== (story.toPlay?.qualified ?? "")) {
    const theirs = unmarked(document.string("title", "")) || short(plays);
    throw new SaveError(`This save belongs to another story: ${theirs}, from \`${savedStory}\`.`);
  }
  return mapper;
}

/** @type {(document: SavedTable, mapper: Mapper, unedited: boolean) => Machine} */
function fitted(document, mapper, unedited) {
  try {
    return resume(document, mapper, unedited);
  } catch (error) {
    if (!(error instanceof PlayError)) throw error;
    throw new SaveError(`The story goes wrong when this save is resumed.\n${error}`);
  }
}

/** @type {(document: SavedTable, mapper: Mapper, unedited: boolean) => Machine} */
function resume(document, mapper, unedited) {
  const { story } = mapper;
  const savedCalls = document.tables("calls");
  if (document.flag("over", false) === savedCalls.length > 0 || savedCalls.length > 2 * CALLS) {
    throw damaged("its calls do not describe a game");
  }
  const machine = new Machine(story, document.unsigned("seed", 10));
  const script = document.list("scripted_dice");
  if (!script.every(Number.isInteger)) throw damaged("`scripted_dice` should be numbers");
  machine.script = script.map(Number);
  const declared = { values: story.start, marks: new Map(), diceState: 0n };
  const state = readState(document.table("state"), declared, mapper);
  putIn(state, machine);
  let shown = document.tables("shown").flatMap((table) => event(table, mapper));
  let step = onGround(finish, ending(document, mapper));
  let wentBack = false;
  if (savedCalls.length) {
    [step, wentBack] = new Stack(savedCalls, state, mapper).resume(machine, step);
    const purposes = document.strings("openly");
    machine.openly = Array.from({ length: machine.openlyIn(step) }, (_, n) => purposes[n] ?? "");
  }
  if (wentBack) shown = machine.events;
  else if (!unedited) mapper.tell(rewritten(!savedCalls.length), { name: titleOf(machine) });
  machine.events = [...[...mapper.notices].map((text) => new Notice("note", text)), ...shown];
  machine.run(step);
  return machine;
}

/**
 * @param {SavedTable} document
 * @param {Mapper} mapper
 */
function ending(document, mapper) {
  const saved = document.string("ending", "@none");
  const kind = mapper.story.kinds.indexOf(mapper.story.builtInKind("ending"));
  const thing = ifFit(() => mapper.value(saved, ["kind", kind]));
  if (thing === undefined) mapper.tell("save_ending_gone", { name: short(saved) });
  return thing ?? null;
}

/**
 * @param {SavedTable} table
 * @param {Mapper} mapper
 */
function event(table, { story, names }) {
  const kind = KINDS.find((each) => table.has(each)) ?? "prose";
  const text = table.string(kind);
  if (kind !== "picture" && kind !== "sound") return [new StoryEvent(kind, text)];
  const file = names.file(table.string("file"));
  const media = story.media.find(({ name }) => name === file);
  if (media) return [mediaEvent(media, text)];
  // The words of one whose file is gone are still shown.
  return text ? [new StoryEvent("note", text)] : [];
}
