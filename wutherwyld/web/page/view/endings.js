// The list of the endings found.

import { endingsFound } from "../session/endings.js";
import { tr } from "../translation.js";
import { make } from "./dom.js";
import { words } from "./text.js";

/** @import { Game } from "../../engine/game.js" */
/** @import { Store } from "../session/store.js" */

/**
 * @param {Game} game
 * @param {Store} store
 * @param {boolean} isNew Whether the game's own ending has just been found.
 */
export function endingsList(game, store, isNew) {
  const total = game.endings.length;
  if (!total) return null;
  const found = endingsFound(game, store);
  const count = tr("Endings found: {found} of {total}", { found: found.length, total });
  const items = found.map(({ title, reached }) =>
    make("li", {}, words(isNew && reached ? tr("{title} (new)", { title }) : title)),
  );
  const list = items.length > 0 && make("ul", {}, items);
  return make("div", { class: "endings" }, make("h3", {}, count), list);
}
