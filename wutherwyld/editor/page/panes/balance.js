// The Balance pane: the solver's card for the scene under the cursor, and a simulation's report.

import { button, fill, make } from "../../../web/page/view/dom.js";
import { dialog } from "../ui/dialogs.js";
import { toolButton, withCode } from "../ui/parts.js";
import { runJob } from "./jobs.js";
import { faultRows } from "./tests.js";

/** @import { Desk, Place, Problem } from "../types.js" */
/**
 * In words: see `engine/balance.py`.
 * @typedef {{
 *   label: string, place: Place | null, danger: number, risk: string, effects: string[], remark: string,
 * }} Row
 * @typedef {{
 *   title: string, about: string, isExact: boolean, options: Row[],
 *   faults: { failure: Problem, test: string }[],
 * }} Card
 */

// Enough for most scenes, and a few seconds' work at the worst.
const POSITIONS = 50_000;
const GAMES = 200;

/** @param {Desk} desk */
export function balancePane(desk) {
  const { live, editor, files } = desk;
  const [progress, simulating, card] = [make("div"), make("div"), make("div", { class: "card" })];
  const simulate = toolButton("die", `Simulate ${GAMES} games`, async () => {
    const page = await runJob(desk, simulating, "Playing…", "simulate", { runs: GAMES });
    const frame = make("iframe", { srcdoc: page, sandbox: "", title: "The simulation's report" });
    if (page) dialog("Simulated games", "large", frame);
  });
  const [near, whole] = [true, false].map((checked) =>
    make("input", { type: "radio", name: "scope", checked }),
  );
  const labels = [
    make("label", {}, near, "Scene at the cursor"),
    make("label", {}, whole, "Whole story"),
  ];
  const scope = make(
    "div",
    { class: "start", role: "radiogroup", "aria-label": "What to weigh" },
    labels,
  );
  scope.addEventListener("change", () => solve());
  const body = make("div", { class: "body" }, simulating, card, progress);
  const element = make("div", {}, make("div", { class: "bar wraps" }, scope, simulate), body);
  let [solved, isSolving] = ["", false];
  /** @type {string | null} */
  let scene = null;

  /** While the cursor is in a foe or an item, the card stays with the scene that it was last in. */
  function wanted() {
    const { entry } = editor;
    const isScene = entry?.plays && !["test", "ending"].includes(entry.kind);
    if (isScene) scene = entry.kind === "story" ? "" : entry.name;
    const { at = "", assignments = [] } = live.view?.opening ?? {};
    return { at: whole.checked ? "" : (scene ?? at), assignments };
  }

  /** One runs at a time, and only the newest waits. */
  async function solve(positions = POSITIONS) {
    const key = JSON.stringify([wanted(), files.edits]);
    const isKnown = key === solved && positions === POSITIONS;
    if (isSolving || isKnown || live.view?.isStale || !element.checkVisibility()) return;
    [solved, isSolving, card.ariaBusy] = [key, true, "true"];
    /** @type {Card | null} */
    const found = await runJob(desk, progress, "Working out every way…", "card", {
      ...wanted(),
      positions,
    });
    [isSolving, card.ariaBusy] = [false, null];
    fill(card, found ? cardBlocks(desk, found, () => solve(positions * 10)) : []);
    if (found && live.surveyed === files.edits) solve();
  }

  live.on("survey", () => solve());
  editor.addEventListener("cursor", () => live.surveyed === files.edits && solve());
  return { element, shown: () => solve() };
}

/** @type {(desk: Desk, card: Card, goFurther: () => void) => HTMLElement[]} */
function cardBlocks(desk, { title, about, isExact, options, faults }, goFurther) {
  const rows = options.map(({ label, place, danger, risk, effects, remark }) =>
    make(
      "li",
      {},
      button({ class: "what label" }, () => place && desk.editor.show(place), label),
      make(
        "div",
        { class: "risk" },
        make("span", { class: "meter", style: `--share: ${danger}` }),
        risk,
      ),
      make(
        "div",
        { class: "chips" },
        effects.map((text) => make("span", { class: "chip" }, text)),
      ),
      remark && make("p", { class: "aside" }, remark),
    ),
  );
  const further = !isExact && button({ class: "link" }, goFurther, "Look ten times as far");
  return [
    make("h3", {}, title),
    make("p", { class: "aside" }, withCode(about), " ", further),
    ...faults.flatMap((fault) => faultRows(desk, fault)),
    make("ul", {}, rows),
  ];
}
