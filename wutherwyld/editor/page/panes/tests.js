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

  async function run() {
    const { edits } = desk.files;
    /** @type {Results | null} */
    const found = await runJob(desk, progress, "Testing…", "test", { runs: RANDOM_GAMES });
    if (!found) return;
    fill(results, report(desk, found));
    stale.hidden = edits === desk.files.edits;
    desk.editor.markUnreached(stale.hidden ? found.unreached.map(({ place }) => place) : []);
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
export async function addTest({ files, editor }, test) {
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

/** @type {(desk: Desk, results: Results) => (HTMLElement | false)[]} */
function report(desk, { tests, games, faults, unreached }) {
  /** @type {(place: Place, ...children: (string | Node)[]) => HTMLElement} */
  const link = (place, ...children) =>
    button({ class: "what" }, () => desk.editor.show(place), children);
  const failed = tests.filter(({ failure }) => failure);
  const rows = [...failed, ...tests.filter(({ failure }) => !failure)].map(
    ({ title, place, failure }) =>
      make(
        "li",
        {},
        make("div", { class: "problem-row" }, icon(failure ? "error" : "tick"), link(place, title)),
        failure && make("div", { class: "inset" }, problemRow(desk, failure)),
      ),
  );
  const faultRows = faults.map(({ games: count, failure, test }) =>
    make(
      "li",
      {},
      problemRow(desk, failure),
      make(
        "p",
        { class: "inset aside" },
        `In ${counted(count, "game")}. `,
        test && button({ class: "link" }, () => addTest(desk, test), "Add a test that meets it"),
      ),
    ),
  );
  const missed = unreached.map(({ quote, place }) =>
    make(
      "li",
      { class: "problem-row" },
      link(place, quote, make("span", { class: "where" }, placeName(place))),
    ),
  );
  const passed = `${tests.length - failed.length} of ${counted(tests.length, "test")} passed`;
  const random = `${faults.length ? counted(faults.length, "fault") : "No faults"} in ${counted(games, "random game")}`;
  return [
    make("h3", { "aria-live": "polite" }, tests.length ? passed : "There are no tests yet"),
    make("ul", {}, rows),
    games > 0 && make("h3", {}, random),
    make("ul", {}, faultRows),
    make(
      "h3",
      {},
      unreached.length ? "Not reached, and marked in the margin" : "Every line was reached",
    ),
    make("ul", {}, missed),
  ];
}
