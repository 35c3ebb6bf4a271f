// The game's values, to see and to set; the author's watches; and the next dice.

import { fill, make } from "../../../web/page/view/dom.js";
import { settings } from "../settings.js";
import { iconButton, keepingFocus, toolButton, withCode } from "../ui/parts.js";

/** @import { Desk, Pick, Value, Watch } from "../types.js" */

/** @param {Desk} desk */
export function valuesPane({ live, files }) {
  const key = `${files.key}/watches`;
  /** @type {string[]} */
  let watches = settings.get(key, []);
  const rows = make("div", { class: "rows" });
  const forced = make("p", { class: "aside" });
  const dice = lineToType("Next dice", "6 6", (faces) =>
    live.view?.game ? live.do("force", faces) : live.do("begin", { dice: faces }),
  );
  const watch = lineToType("Watch", "a name, or a sum", (text) => setWatches([...watches, text]));
  const about = { class: "values", id: "values", hidden: true, "aria-label": "Values" };
  const pane = make("section", about, rows, make("div", { class: "typed" }, dice, watch), forced);
  const toggle = toolButton("values", "Values", () => {
    pane.hidden = !pane.hidden;
    toggle.ariaExpanded = String(!pane.hidden);
    setWatches(watches);
  });
  toggle.ariaExpanded = "false";
  toggle.title = "See and set the game's numbers and belongings";

  /** @param {string[]} now */
  function setWatches(now) {
    watches = [...new Set(now)];
    settings.set(key, watches);
    live.watches = pane.hidden ? null : watches;
    return live.refresh();
  }

  /** @param {string} assignment */
  const set = (assignment) => live.do("set", assignment).finally(draw);

  /** @param {Watch} row */
  function watchRow({ watch: text, value, isSound }) {
    const drop = () => setWatches(watches.filter((each) => each !== text));
    const shown = isSound
      ? make("code", {}, value)
      : make("span", { class: "aside" }, withCode(value));
    const control = make(
      "div",
      { class: "control" },
      shown,
      iconButton("close", `Stop watching ${text}`, drop),
    );
    return make("div", { class: "row" }, make("code", {}, text), control);
  }

  function draw() {
    const { inside, game } = live.view ?? {};
    if (!inside) return fill(rows);
    const none = make("p", { class: "aside" }, withCode("A `var` of your story's will show here."));
    const all = [...inside.watches.map(watchRow), ...inside.values.map((it) => valueRow(it, set))];
    keepingFocus(rows, () => fill(rows, all.length ? all : none));
    return fill(
      forced,
      Boolean(game?.forced.length) && `The next dice show ${game?.forced.join(", ")}.`,
    );
  }

  live.on("view", draw);
  return { pane, toggle };
}

/** @type {(label: string, placeholder: string, use: (text: string) => Promise<unknown>) => HTMLElement} */
function lineToType(label, placeholder, use) {
  const input = make("input", {
    type: "text",
    placeholder,
    autocapitalize: "off",
    spellcheck: "false",
  });
  const form = make("form", {}, make("label", {}, label, input));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (input.value.trim()) await use(input.value.trim());
    input.value = "";
  });
  return form;
}

/** @type {(value: Value, set: (assignment: string) => void) => HTMLElement} */
function valueRow(value, set) {
  const { name, title, was } = value;
  const label = make(
    "span",
    { title: name },
    title || make("code", {}, name),
    was !== null && make("small", {}, value.sort === "list" ? "changed" : `was ${was}`),
  );
  const control = make("div", { class: "control" }, controlOf(value, set));
  const sort = `row ${value.sort} ${was === null ? "" : "changed"}`;
  return make("div", { class: sort }, label, control);
}

/** @type {(value: Value, set: (assignment: string) => void) => HTMLElement[]} */
function controlOf({ name, title, value, sort, picks, items = [] }, set) {
  const named = { "aria-label": title || name, "data-focus": name };
  if (sort === "number" || sort === "code") {
    const input = make("input", { ...named, type: sort === "number" ? "number" : "text", value });
    input.addEventListener("change", () => set(`${name} = ${input.value || value}`));
    return [input];
  }
  const isList = sort === "list";
  /** @type {Pick[]} */
  const first = isList
    ? [["", "Add…"]]
    : picks.some(([each]) => each === value)
      ? []
      : [[value, value]];
  const options = [...first, ...picks].map(([each, text]) =>
    make("option", { value: each, selected: each === value }, text),
  );
  const select = make("select", named, options);
  select.addEventListener("change", () => set(`${name} ${isList ? "+=" : "="} ${select.value}`));
  const chips = items.map(([item, text]) => {
    const chip = toolButton("close", text, () => set(`${name} -= ${item}`), "chip");
    chip.title = `Take away ${text}`;
    return chip;
  });
  return [...chips, select];
}
