// Turns an emphasised name in a note or in help, as in "See *map*", into a link.

import { spaced } from "../../engine/wording.js";
import { button } from "./dom.js";

/** @typedef {[name: string, open: () => void]} Link */

/**
 * @template {Element} T
 * @param {T[]} blocks
 * @param {() => Link[]} links
 */
export function withLinks(blocks, links) {
  for (const em of blocks.flatMap((block) => [...block.querySelectorAll(".note em, .help em")])) {
    const [, open] = links().find(([name]) => spaced(name) === spaced(em.textContent)) ?? [];
    if (open) em.replaceWith(button({ class: "link" }, () => open(), em.cloneNode(true)));
  }
  return blocks;
}
