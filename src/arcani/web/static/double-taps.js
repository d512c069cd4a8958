/**
 * The second half of a double tap presses nothing new. The first may close a card or open a dialog,
 * and the second would then land on whatever has come to lie under the finger.
 */

const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PX = 24;
const CONTROLS = "button, a[href], label, summary, input";

/** @type {PointerEvent | undefined} The press that the next click comes of. A key makes none. */
let press;
/** @type {{ press: PointerEvent, control: Element | null } | undefined} */
let first;

addEventListener("pointerdown", notePress, { capture: true });
addEventListener("click", ignoreSecondHalf, { capture: true });

/** @param {PointerEvent} event */
function notePress(event) {
  press = event;
}

/** @param {MouseEvent} click */
function ignoreSecondHalf(click) {
  if (!press || !(click.target instanceof Element)) return;
  const second = { press, control: click.target.closest(CONTROLS) };
  press = undefined;
  // A mouse counts its own clicks. Safari counts no taps.
  const double =
    second.press.pointerType === "mouse" ? click.detail > 1 : follows(second.press, first?.press);
  if (first && double && !isSame(first.control, second.control)) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else first = second;
}

/**
 * @param {PointerEvent} later
 * @param {PointerEvent} [earlier]
 */
function follows(later, earlier) {
  if (earlier?.pointerType !== later.pointerType) return false;
  const apart = Math.hypot(later.clientX - earlier.clientX, later.clientY - earlier.clientY);
  return later.timeStamp - earlier.timeStamp < DOUBLE_TAP_MS && apart < SAME_SPOT_PX;
}

/**
 * Whether two controls are one, or one has been drawn again as the other.
 * @param {Element | null} a
 * @param {Element | null} b
 */
function isSame(a, b) {
  const key = a?.getAttribute("data-key");
  return a === b || Boolean(key && key === b?.getAttribute("data-key"));
}
