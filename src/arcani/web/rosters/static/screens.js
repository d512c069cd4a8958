/** One screen at a time, drawn from the state, with the way back and the controls under the thumb. */

import { byId, el, fill } from "../../static/dom.js";
import { button, toast } from "../../static/ui.js";

/** @import { Child } from "../../static/dom.js" */

/**
 * @typedef {object} Drawn
 * @property {string} title
 * @property {Child} [above] A line over the title.
 * @property {Child} body The same one again is left in place, so a form keeps its keyboard.
 * @property {Child} [bar] Controls beside the way back.
 */

/** @typedef {() => Drawn} Screen */

const DOUBLE_TAP_MS = 300;
const LONGEST_TAP_MS = 500;

/** @type {Screen[]} */
let trail = [];
/** @type {Screen | undefined} */
let first;
/** @type {Child} */
let shown;
let settling = 0;
let pressing = 0;
let overdue = false;

/** @param {Screen} screen */
export function start(screen) {
  first ??= screen;
  travel([screen]);
}

/** @param {Screen} screen */
export const go = (screen) => travel([...trail, screen]);
/** @param {Screen} screen */
export const swap = (screen) => travel([...trail.slice(0, -1), screen]);
export const back = () => travel(trail.slice(0, -1));
export const home = () => travel(first ? [first] : trail);
export const current = () => trail.at(-1);

/**
 * Move on once a change is saved or is waiting for the network, unless the player has left.
 * @param {Promise<unknown>} change
 * @param {() => unknown} move
 */
export async function after(change, move) {
  const from = current();
  await change;
  if (current() === from) move();
}

/** Draw the current screen. During a tap it waits, since redrawing would lose the tap. */
export function draw() {
  overdue = pressing !== 0;
  const drawn = !overdue && current()?.();
  if (!drawn || drawn.body === shown) return;
  shown = drawn.body;
  const above = drawn.above && el("p", { class: "above" }, drawn.above);
  const title = el("h1", { tabindex: -1, "data-key": "title" }, drawn.title);
  fill(byId("screen"), el("header", {}, above, title), drawn.body);
  document.body.classList.toggle("within", trail.length > 1);
  fill(byId("bar"), trail.length > 1 && button("‹ Back", back, { "data-key": "back" }), drawn.bar);
}

/** Ignore taps for a moment, so that a double tap does not press what has just appeared. */
export function ignoreDoubleTap() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
}

/** @param {Screen[]} destination */
function travel(destination) {
  trail = destination;
  endPress();
  draw();
  ignoreDoubleTap();
  scrollTo(0, 0);
  byId("screen").querySelector("h1")?.focus({ preventScroll: true });
  if (trail.length > 1 && !history.state) history.pushState(true, "");
}

function endPress() {
  clearTimeout(pressing);
  pressing = 0;
  setTimeout(() => overdue && draw());
}

addEventListener("pointerdown", () => {
  clearTimeout(pressing);
  pressing = setTimeout(endPress, LONGEST_TAP_MS);
});
for (const end of ["click", "pointercancel"]) addEventListener(end, endPress, { capture: true });

// A phone's own back gesture leaves the screen, not the roster.
addEventListener("popstate", () => trail.length > 1 && back());

// The next tap shows that the last message has been read.
addEventListener("click", () => toast(""), { capture: true });
