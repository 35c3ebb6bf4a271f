// The Map pane: what leads to what, with the scene in play marked.

import { fill, make } from "../../../web/page/view/dom.js";
import { iconButton, withCode } from "../ui/parts.js";

/** @import { Desk } from "../types.js" */

// A story with more things than this is first drawn only around the cursor.
const MOST_AT_ONCE = 40;
const LEAST_FITTED = 0.75;

/** @param {Desk} desk */
export function mapPane({ live, editor, engine }) {
  const canvas = make("div", {
    class: "canvas",
    tabindex: 0,
    role: "group",
    "aria-label": "The map",
  });
  const remark = make("p", { class: "remark", role: "status" });
  const near = make("input", { type: "checkbox" });
  const bar = make(
    "div",
    { class: "bar" },
    make("label", { class: "start" }, near, "Only around the cursor"),
    iconButton("minus", "Zoom out", () => zoomTo(zoom / 1.25)),
    iconButton("plus", "Zoom in", () => zoomTo(zoom * 1.25)),
  );
  const element = make("div", { class: "map" }, bar, canvas, remark);
  /** @type {Promise<import("@viz-js/viz").Viz> | null} */
  let graphviz = null;
  let [drawn, around, zoom] = ["", "", 0];

  /** @param {number} wanted */
  function zoomTo(wanted) {
    const svg = canvas.querySelector("svg");
    zoom = Math.min(Math.max(wanted, 0.1), 3);
    if (svg) svg.style.width = `${svg.viewBox.baseVal.width * zoom}px`;
  }

  async function draw() {
    if (!element.checkVisibility()) return;
    if (!graphviz) near.checked = live.contents.filter(({ plays }) => plays).length > MOST_AT_ONCE;
    graphviz ??= import("../graphviz.js").then((module) => module.instance());
    around = near.checked ? cursorThing() : "";
    try {
      /** @type {string} */
      const across = await engine.ask("map", { around });
      const isTall = canvas.clientHeight > canvas.clientWidth;
      const dot = isTall ? across.replace("rankdir=LR", "rankdir=TB") : across;
      if (dot !== drawn)
        show(
          (await graphviz).renderSVGElement(dot, { graphAttributes: { bgcolor: "transparent" } }),
        );
      drawn = dot;
      fill(
        remark,
        !canvas.querySelector(".node") && "Scenes that lead to one another will show here.",
      );
    } catch (error) {
      fill(remark, withCode(/** @type {Error} */ (error).message));
    }
    mark();
  }

  function cursorThing() {
    const { entry } = editor;
    const isScene = (/** @type {typeof entry} */ it) => it?.plays && it.kind !== "test";
    return isScene(entry)
      ? (entry?.name ?? "")
      : around || (live.contents.find(isScene)?.name ?? "");
  }

  /** @param {SVGSVGElement} svg */
  function show(svg) {
    svg.removeAttribute("height");
    for (const node of svg.querySelectorAll(".node")) {
      const name = node.querySelector("title")?.textContent ?? "";
      const entryOf = () => live.contents.find((it) => it.name === name && it.kind !== "test");
      node.setAttribute("data-name", name);
      if (!entryOf()) continue;
      const go = () => editor.show((entryOf() ?? live.contents[0]).place);
      Object.assign(node, { role: "button", tabIndex: 0 });
      node.addEventListener("click", go);
      node.addEventListener("keydown", (event) => {
        if (/** @type {KeyboardEvent} */ (event).key !== "Enter") return;
        event.preventDefault();
        go();
      });
    }
    for (const title of svg.querySelectorAll("title")) title.remove();
    fill(canvas, svg);
    const fitted = (canvas.clientWidth - 32) / svg.viewBox.baseVal.width;
    zoomTo(Math.min(Math.max(fitted, LEAST_FITTED), 1.3));
    mark();
    canvas.querySelector("[aria-current]")?.scrollIntoView({ block: "center", inline: "center" });
  }

  function mark() {
    const nodes = [...canvas.querySelectorAll(".node")];
    const playing = live.view?.game?.playing ?? [];
    const here = playing.map((name) =>
      nodes.find((node) => node.getAttribute("data-name") === name),
    );
    for (const node of nodes) {
      if (node === here.find(Boolean)) node.setAttribute("aria-current", "step");
      else node.removeAttribute("aria-current");
    }
  }

  near.addEventListener("change", draw);
  live.on("survey", draw);
  live.on("view", mark);
  editor.addEventListener("cursor", () => near.checked && cursorThing() !== around && draw());
  return { element, shown: draw };
}
