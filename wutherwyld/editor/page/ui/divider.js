// The line between the text and the panes, which can be dragged or moved by the arrow keys.

import { make } from "../../../web/page/view/dom.js";
import { settings } from "../settings.js";

const [LEAST, MOST] = [25, 70];

/** @param {HTMLElement} side What comes after it, whether beside it or below. */
export function divider(side) {
  const range = {
    "aria-valuemin": LEAST,
    "aria-valuemax": MOST,
    "aria-label": "Room for the game",
  };
  const line = make("div", { class: "divider", role: "separator", tabindex: 0, ...range });
  let share = 0;

  /** @param {number} percent */
  function give(percent) {
    share = Math.round(Math.min(Math.max(percent, LEAST), MOST) * 10) / 10;
    side.style.flexBasis = `${share}%`;
    line.ariaValueNow = String(share);
    settings.set("side", share);
  }

  line.addEventListener("pointerdown", (event) => line.setPointerCapture(event.pointerId));
  line.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const whole = line.parentElement?.getBoundingClientRect();
    if (!whole || !line.hasPointerCapture(pointerId)) return;
    const isBeside = line.offsetHeight > line.offsetWidth;
    give(
      100 *
        (isBeside
          ? (whole.right - clientX) / whole.width
          : (whole.bottom - clientY) / whole.height),
    );
  });
  line.addEventListener("keydown", ({ key }) => {
    give(share + ({ ArrowLeft: 2, ArrowUp: 2, ArrowRight: -2, ArrowDown: -2 }[key] ?? 0));
  });
  give(settings.get("side", 38));
  return line;
}
