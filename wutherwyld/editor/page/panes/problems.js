// The story's mistakes and warnings, under the text.

import { button, fill, make } from "../../../web/page/view/dom.js";
import { dialog } from "../ui/dialogs.js";
import { icon } from "../ui/icons.js";
import { counted, keepingFocus, placeName, withCode } from "../ui/parts.js";

/** @import { Engine } from "../engine.js" */
/** @import { Desk, Problem } from "../types.js" */

/**
 * The list, and the button that opens it. It opens by itself, unless the author has shut it.
 * @param {Desk} desk
 */
export function problemsPane(desk) {
  const { live } = desk;
  const list = make("ul", { class: "problems", id: "problems", "aria-label": "Mistakes" });
  const summary = button({ class: "tool", "aria-controls": "problems" }, () => {
    wanted = list.hidden;
    draw();
  });
  /** @type {boolean | null} */
  let wanted = null;
  let hadErrors = false;

  function draw() {
    const errors = live.problems.filter(({ severity }) => severity === "error").length;
    const warnings = live.problems.length - errors;
    if (!live.problems.length || (errors && !hadErrors)) wanted = null;
    hadErrors = errors > 0;
    const counts = [errors && counted(errors, "mistake"), warnings && counted(warnings, "warning")];
    const sort = errors ? "error" : warnings ? "warning" : "tick";
    const told = make(
      "span",
      { role: "status" },
      counts.filter(Boolean).join(", ") || "No mistakes",
    );
    if (summary.textContent !== told.textContent) fill(summary, icon(sort), told);
    const room = list.offsetHeight;
    const isOwn = (/** @type {Problem} */ { place }) => !place?.file.startsWith("/");
    list.hidden = !(live.problems.length && (wanted ?? (errors || live.problems.some(isOwn))));
    summary.ariaExpanded = String(!list.hidden);
    keepingFocus(list, () =>
      fill(
        list,
        live.problems.map((problem) => make("li", {}, problemRow(desk, problem))),
      ),
    );
    if (list.offsetHeight > room) desk.editor.keepCursorInView();
  }

  list.hidden = true;
  summary.append("Starting…");
  live.on("problems", draw);
  return { list, summary };
}

/** @type {(desk: Desk, problem: Problem) => HTMLElement} */
export function problemRow({ editor, engine }, problem) {
  const { place, code, severity, fix } = problem;
  const key = `${code} ${place && placeName(place)}`;
  const go = button(
    { class: "what", "data-focus": key },
    () => place && editor.show(place, { select: place.from[0] === place.to[0] }),
    problemText(problem),
    place && make("span", { class: "where" }, placeName(place)),
  );
  const more = code && button({ class: "link" }, () => explain(engine, problem), "Explain");
  const mend = fix && button({ class: "link" }, () => editor.mend(fix), fix.title);
  return make("div", { class: "problem-row" }, icon(severity), go, mend, more);
}

/** @param {Problem} problem */
export function problemText({ message, hint }) {
  return [
    make("span", { class: "message" }, withCode(message)),
    " ",
    hint && make("span", { class: "hint" }, withCode(hint)),
  ];
}

/** @type {(engine: Engine, problem: Problem) => Promise<void>} */
export async function explain(engine, { code }) {
  const { summary, about, examples } = await engine.ask("explain", { code });
  const shown = examples.flatMap((/** @type {string[]} */ [caption, story]) => [
    make("h3", {}, caption.replace(/:$/, "")),
    make("pre", { tabindex: 0 }, story),
  ]);
  const text = make("p", {}, withCode(`${summary} ${about}`));
  dialog("About this mistake", "", make("div", { class: "body" }, text, shown));
}
