// Panes that share one place.

import { button, make } from "../../../web/page/view/dom.js";

/**
 * @param {string} label
 * @param {Record<string, { element: HTMLElement, shown?: () => unknown }>} panes By their titles.
 */
export function tabs(label, panes) {
  const names = Object.keys(panes);
  const buttons = names.map((name) => {
    const { element } = panes[name];
    Object.assign(element, { id: `pane-${name}`, role: "tabpanel", ariaLabel: name });
    return button({ role: "tab", "aria-controls": element.id }, () => show(name), name);
  });
  const list = make("div", { class: "tabs", role: "tablist", "aria-label": label }, buttons);
  let at = 0;

  /** @param {string} shown */
  function show(shown) {
    at = names.indexOf(shown);
    for (const [n, name] of names.entries()) {
      Object.assign(buttons[n], { ariaSelected: String(n === at), tabIndex: n === at ? 0 : -1 });
      panes[name].element.hidden = n !== at;
    }
    panes[shown].shown?.();
  }

  list.addEventListener("keydown", ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (!step) return;
    show(names[(at + step + names.length) % names.length]);
    buttons[at].focus();
  });
  show(names[0]);
  const elements = [list, ...names.map((name) => panes[name].element)];
  return { elements, show, focus: () => buttons[at].focus() };
}
