// Line drawings, on a grid of 24 by 24.

import { drawing } from "../../../web/page/view/dom.js";

const PATHS = {
  contents: "M4 5h16v14H4zM9.5 5v14",
  play: "M8 5.5v13l10.5-6.5z",
  back: "M9 6.5 4.5 11 9 15.5M4.5 11H15a4.5 4.5 0 0 1 0 9h-2",
  forward: "m15 6.5 4.5 4.5-4.5 4.5M19.5 11H9a4.5 4.5 0 0 0 0 9h2",
  restart: "M5 12a7 7 0 1 0 2.2-5.1L5 9M5 4.5V9h4.5",
  die: "M7.5 4h9A3.5 3.5 0 0 1 20 7.5v9a3.5 3.5 0 0 1-3.5 3.5h-9A3.5 3.5 0 0 1 4 16.5v-9A3.5 3.5 0 0 1 7.5 4zM8.6 8.3v.6M12 11.7v.6M15.4 15.1v.6",
  pencil: "m4.5 19.5 1-4L16 5a2.1 2.1 0 0 1 3 3L8.5 18.5zM14.5 6.5l3 3",
  plus: "M12 5.5v13M5.5 12h13",
  minus: "M5.5 12h13",
  close: "m6.5 6.5 11 11m0-11-11 11",
  down: "m7.5 10 4.5 4.5 4.5-4.5",
  more: "M5.5 11.5v1M12 11.5v1M18.5 11.5v1M6 12H5M12.5 12h-1M19 12h-1",
  search: "M11 4.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM16 16l4 4",
  book: "M12 6.5C10 5 7 4.5 4 5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V5c-3-.5-6 0-8 1.5zv13",
  share: "M12 15V4.5M8 8l4-4 4 4M5 13v6.5h14V13",
  tick: "m5.5 12.5 4.2 4.2 8.8-9.4",
  error: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 8v5M12 15.7v.3",
  warning: "M12 4.5 3.5 19h17zM12 10v4M12 16.3v.3",
  values: "M4.5 8h8M17.5 8h2M15 5.5v5M4.5 16h2M11.5 16h8M9 13.5v5",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const svg = drawing(PATHS[name]);
  svg.classList.add("icon", `${name}-icon`);
  return svg;
}
