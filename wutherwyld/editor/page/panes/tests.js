// The Tests pane: the story's tests, random games, and what neither reached.

import { button, fill, make } from "../../../web/page/view/dom.js";
import { isWyld } from "../keeping/names.js";
import { icon } from "../ui/icons.js";
import { say } from "../ui/notices.js";
import { counted, placeName, toolButton } from "../ui/parts.js";
import { runJob } from "./jobs.js";
import { problemRow } from "./problems.js";

/** @import { Desk, Place, Problem } from "../types.js" */
/**
 * @typedef {{
 *   tests: { title: string, place: Place, failure: Problem | null }[], games: number,
 *   faults: { games: number, failure: Problem, test: string }[],
 *   unreached: { quote: string, place: Place }[],
 * }} Results
 */

const RANDOM_GAMES = 200;

/** @param {Desk} desk */
export function testsPane(desk) {
  const progress = make("div");
  const results = make(
    "div",
    {},
    make(
      "p",
      { class: "aside" },
      "A test plays your story with fixed dice, and checks how it turns out.",
    ),
    make(
      "p",
      { class: "aside" },
      `Running them also plays ${RANDOM_GAMES} games at random, to look for faults and for lines that nobody reaches.`,
    ),
  );
  const stale = make(
    "p",
    { class: "aside", hidden: true },
    "The story has changed since this was run.",
  );
  const start = toolButton("play", "Run the tests", run, "solid");
  const keep = toolButton("plus", "Keep this playthrough as a test", () => keepPlaythrough(desk));

  /** The tests take a moment and the games may take long, so the tests are shown first. */
  async function run() {
    const { edits } = desk.files;
    for (const runs of [0, RANDOM_GAMES]) {
      const doing = runs ? "Playing at random…" : "Testing…";
      /** @type {Results | null} */
      const found = await runJob(desk, progress, doing, "test", { runs });
      if (!found) return;
      fill(results, testRows(desk, found), runs ? gameRows(desk, found) : []);
      stale.hidden = edits === desk.files.edits;
      const marked = runs && stale.hidden ? found.unreached : [];
      desk.editor.markUnreached(marked.map(({ place }) => place));
    }
  }

  desk.files.addEventListener("edit", () => {
    stale.hidden = !results.querySelector("h3");
  });
  const body = make("div", { class: "body" }, progress, stale, results);
  return { element: make("div", {}, make("div", { class: "bar wraps" }, start, keep), body), run };
}

/** @param {Desk} desk */
export async function keepPlaythrough(desk) {
  await addTest(desk, await desk.engine.ask("record"));
  say("Your playthrough is now a test, at the end of this file. Give it a title of your own.");
}

/** @type {(desk: Desk, test: string) => Promise<void>} */
async function addTest({ files, editor }, test) {
  // A test in the tests folder would be played with the fixtures there.
  const fit = files
    .all()
    .filter(({ name, text }) => isWyld(name) && text && !/^tests\//i.test(name));
  const { name, text } = fit.find((file) => file.name === editor.file) ?? fit[0];
  const before = `${text?.trimEnd()}\n\n`;
  await files.replace(name, `${before}${test.trimEnd()}\n`, "Before a test was added");
  const line = before.split("\n").length;
  await editor.show({ file: name, from: [line, 0], to: [line, 0] });
}

/** @type {(desk: Desk, results: Results) => HTMLElement[]} */
function testRows(desk, { tests }) {
  const failed = tests.filter(({ failure }) => failure);
  const rows = [...failed, ...tests.filter(({ failure }) => !failure)].map(
    ({ title, place, failure }) =>
      make(
        "li",
        {},
        make(
          "div",
          { class: "problem-row" },
          icon(failure ? "error" : "tick"),
          link(desk, place, title),
        ),
        failure && make("div", { class: "inset" }, problemRow(desk, failure)),
      ),
  );
  const passed = `${tests.length - failed.length} of ${counted(tests.length, "test")} passed`;
  const heading = tests.length ? passed : "There are no tests yet";
  return [make("h3", { "aria-live": "polite" }, heading), make("ul", {}, rows)];
}

/** @type {(desk: Desk, results: Results) => (HTMLElement | false)[]} */
function gameRows(desk, { games, faults, unreached }) {
  const met = faults.map((fault) =>
    make("li", {}, faultRows(desk, fault, `Met in ${counted(fault.games, "game")}. `)),
  );
  const missed = unreached.map(({ quote, place }) => {
    const where = make("span", { class: "where" }, placeName(place));
    return make("li", { class: "problem-row" }, link(desk, place, quote, where));
  });
  const found = faults.length ? counted(faults.length, "fault") : "No faults";
  return [
    games > 0 && make("h3", {}, `${found} in ${counted(games, "random game")}`),
    make("ul", {}, met),
    make(
      "h3",
      {},
      missed.length ? "Not reached, and marked in the margin" : "Every line was reached",
    ),
    make("ul", {}, missed),
  ];
}

/** @type {(desk: Desk, fault: { failure: Problem, test: string }, remark?: string) => HTMLElement[]} */
export function faultRows(desk, { failure, test }, remark = "") {
  const add =
    test && button({ class: "link" }, () => addTest(desk, test), "Add a test that meets it");
  return [problemRow(desk, failure), make("p", { class: "inset aside" }, remark, add)];
}

/** @type {(desk: Desk, place: Place, ...children: (string | Node)[]) => HTMLElement} */
function link({ editor }, place, ...children) {
  return button({ class: "what" }, () => editor.show(place), children);
}
