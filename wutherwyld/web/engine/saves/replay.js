// Plays a save's record in a story that has been edited, and says whether that is its game.

import { answerOption, wantsText } from "../answers.js";
import { Machine } from "../machine.js";
import { equal } from "../operations.js";
import { change } from "../wording.js";
import { REFERENCE } from "./directory.js";
import { ifFit } from "./mapper.js";
import { cellsIn } from "./state.js";
import { SavedTable } from "./tables.js";
import { extended, recorded } from "./trail.js";
import { labelOf, Spelling, Witness } from "./witness.js";
import { documentOf } from "./writing.js";

/** @import { Cell } from "../symbols.js" */
/** @import { GameRecord } from "./record.js" */
/** @import { Table } from "./tables.js" */
/** @import { Mapper } from "./mapper.js" */

/** @param {Table} question */
const keysIn = ({ menu = "" }) => /** @type {string[]} */ (menu.match(/\S+/g) ?? []);

/**
 * Which option on offer a move picked: by its name, or its key, or else by its place.
 * @type {(move: Table, machine: Machine, spelling: Spelling) => number | null}
 */
export function optionOf(move, machine, spelling) {
  const { menu } = machine;
  const question = spelling.question(machine);
  const [old, now, place] = [keysIn(move), keysIn(question), move.choose];
  if (place >= old.length || !menu || wantsText(machine) !== "answer" in move) return null;
  const key = old[place];
  const named = [...machine.options.entries()].filter(
    ([n, { written }]) =>
      written.declared.names?.includes(move.name) && now[n].split(".")[1] === key.split(".")[1],
  );
  if (named.length === 1) return named[0][0];
  const [were, same] = [old, now].map((keys) => [...keys.keys()].filter((n) => keys[n] === key));
  if (same.length === were.length) return same[were.indexOf(place)];
  if (question.in !== move.in || old.length !== now.length) return null;
  const [olds, nows] = [new Set(old), new Set(now)];
  const hasMoved = old.some((each, n) => each !== now[n] && (nows.has(each) || olds.has(now[n])));
  const [label] = key.split(".");
  const written = menu.body.options.filter((option) => labelOf(option) === label).length;
  const isElsewhere = !now[place].startsWith(label) && written > (move.twins ?? 0);
  return hasMoved || isElsewhere ? null : place;
}

/**
 * The game that some moves give, if the same happens in it and it comes to the same question.
 * Throws ChoiceError, PlayError or SaveError if a move cannot be made.
 * @param {SavedTable} document
 * @param {Table[]} moves
 * @param {Mapper} mapper
 * @param {(snapshot: string) => Machine} fit
 */
export function replayed(document, moves, mapper, fit) {
  let machine = new Machine(mapper.story, document.unsigned("seed", 10));
  const spelling = new Spelling(mapper.names.former);
  let samePassages = true;
  /** @type {GameRecord | null} */
  let record = null;
  for (const move of moves) {
    if ("snapshot" in move) {
      ({ machine, record } = recorded(fit(move.snapshot)));
      continue;
    }
    if ("play" in move) machine.script = move.dice ?? [];
    const what = whatIn(move, machine, mapper, spelling);
    if (!what) return null;
    const witness = Witness.of(machine, what, move.rolls ?? []);
    const again = witness.move(spelling);
    if (again.happened !== move.happened) return null;
    samePassages &&= again.read === move.read;
    [machine, record] = [witness.machine, extended(record, witness.move)];
  }
  if (!record || !isSameQuestion(document.table("record"), machine, spelling)) return null;
  return { record, machine, samePassages };
}

/**
 * @param {Table} move
 * @param {Machine} machine
 * @param {Mapper} mapper
 * @param {Spelling} spelling
 */
function whatIn(move, machine, mapper, spelling) {
  if ("play" in move) return mapper.names.thing(move.play);
  const index = optionOf(move, machine, spelling);
  if (index === null) return null;
  return "answer" in move ? answerOption(machine, move.answer) : machine.options[index];
}

/** @type {(record: SavedTable, machine: Machine, spelling: Spelling) => boolean} */
function isSameQuestion(record, machine, spelling) {
  const question = record.table("question");
  const old = { in: question.string("in", ""), menu: question.string("menu", "") };
  if (machine.over || !old.menu) return machine.over && !old.menu;
  const keys = keysIn(spelling.question(machine));
  const now = new Set(keys.filter((_, n) => !machine.options[n].anytime));
  if (keysIn(old).some((key) => now.has(key))) return true;
  const first = { ...old, choose: 0, ...(wantsText(machine) && { answer: "" }) };
  return optionOf(first, machine, spelling) !== null;
}

/**
 * For each saved value that a game does not have, the change in words, or "" with no title.
 * The mapper is told of what the story has no place for.
 * @type {(document: SavedTable, machine: Machine, mapper: Mapper) => string[]}
 */
export function differences(document, machine, mapper) {
  /** @type {(saved: unknown, cell: Cell) => any} */
  const valueFor = (saved, cell) => ifFit(() => mapper.value(saved, cell.variable.type));
  /** @type {(was: any, cell: Cell) => boolean} */
  const isHeld = (was, cell) => was !== undefined && equal(was, machine.values[cell.slot]);
  const held = cellsIn(document.table("state"), mapper);
  const taken = new Set(held.map(({ cell }) => cell));
  const found = [];
  for (const { name, owner, cell, value } of held) {
    if (cell) {
      const was = valueFor(value, cell);
      if (isHeld(was, cell)) continue;
      const words = () => change(machine, 1, cell, was, machine.values[cell.slot]);
      found.push(was !== undefined && cell.variable.title ? machine.peek(words) : "");
    } else {
      // It has been renamed, if a new variable has its value.
      const renamed = [...(owner?.fields ?? mapper.directory.variables).values()].find(
        (c) => !taken.has(c) && (c.variable.assigned || !owner) && isHeld(valueFor(value, c), c),
      );
      if (renamed) taken.add(renamed);
      else mapper.tell("save_dropped", { name });
    }
  }
  const now = new Map(localsIn(new SavedTable(documentOf(machine), ""), String));
  const then = localsIn(document, (name) => mapper.names.current(name));
  const changed = then.filter(([key, value]) => (now.get(key) ?? value) !== value);
  return [...found, ...changed.map(() => "")];
}

/** @type {(document: SavedTable, current: (name: string) => string) => [string, string][]} */
function localsIn(document, current) {
  /** @type {(key: string, value: unknown) => unknown} */
  const renamed = (_, value) =>
    typeof value === "string" && value.startsWith(REFERENCE)
      ? REFERENCE + current(value.slice(1))
      : value;
  /** @type {Map<string, number>} */
  const calls = new Map();
  return document.tables("calls").flatMap((call) => {
    const routine = current(call.string("in", ""));
    calls.set(routine, (calls.get(routine) ?? 0) + 1);
    return [...call.table("locals").entries].map(([name, value]) => {
      const key = `${routine} ${calls.get(routine)} ${name}`;
      return /** @type {[string, string]} */ ([key, JSON.stringify(value, renamed)]);
    });
  });
}
