// Drops the second half of a double tap, which would land on whatever the first half brought up.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 40;
// A tap that lands on the dialog itself is on its backdrop. A label passes its tap to its input.
const CONTROLS = "button, a, input, textarea, summary";

/** A control with `data-repeats`, such as Undo, may be tapped as quickly as the player likes. */
export function guardAgainstDoubleTaps() {
  /** @type {{ event: MouseEvent, repeats: boolean } | null} The last tap that did something. */
  let first = null;
  let isMouse = false;

  /** @param {MouseEvent} event */
  function guard(event) {
    const { target, detail } = event;
    // A key, a screen reader or a script gives a click with no count.
    if (!detail || !(target instanceof Element)) return;
    const control = target.closest(CONTROLS) ?? (target.matches("dialog") ? target : null);
    const repeats = Boolean(control?.hasAttribute("data-repeats"));
    // The system says which clicks of a mouse are double. Safari does not count taps.
    const mayBeSecond = (!isMouse || detail > 1) && !(repeats && first?.repeats);
    if (first && mayBeSecond && follows(event, first.event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click" && control && !control.matches("textarea, [type=search]")) {
      first = { event, repeats };
    }
  }

  const notePointer = (/** @type {PointerEvent} */ event) => {
    isMouse = event.pointerType === "mouse";
  };
  addEventListener("pointerdown", notePointer, true);
  // It is the press that moves the focus and selects a word.
  addEventListener("mousedown", guard, true);
  addEventListener("click", guard, true);
}

/** @type {(second: MouseEvent, first: MouseEvent) => boolean} */
function follows(second, first) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}
