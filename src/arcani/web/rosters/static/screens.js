/** One screen at a time, with the way back and the main controls under the thumb. */

import { byId, el, fill } from "../../static/dom.js";
import { button, toast } from "../../static/ui.js";
import { roster } from "./state.js";

/** @import { Child } from "../../static/dom.js" */
/** @import { Entry } from "#routes" */

/**
 * @typedef {object} Drawn
 * @property {string} title
 * @property {Child} [above] A line over the title.
 * @property {Child} body
 * @property {Child} [bar] Controls beside the way back.
 * @property {boolean} [still] It holds a form or a result, so news does not draw it again.
 */

/** @typedef {() => Drawn | Promise<Drawn>} Screen */

const DOUBLE_TAP_MS = 300;

/** @type {Screen[]} */
let trail = [];
/** @type {Screen | undefined} */
let first;
let still = false;
let revision = 0;
let turn = 0;
let travelling = 0;
let settling = 0;

/** @param {Screen} screen */
export function start(screen) {
  first ??= screen;
  return travel([screen]);
}

/** @param {Screen} screen */
export const go = (screen) => travel([...trail, screen]);
/** @param {Screen} screen */
export const swap = (screen) => travel([...trail.slice(0, -1), screen]);
export const back = () => travel(trail.slice(0, -1));
export const home = () => travel(first ? [first] : trail);

/** Draw the screen again after the player's own change, unless he is already leaving it. */
export async function redraw() {
  if (travelling) return;
  await show(trail);
  settle();
}

/** Draw the screen again if the roster has changed since. */
export async function catchUp() {
  if (revision !== roster.revision && !still && !travelling) await show(trail);
}

/**
 * Say what was done, and move on.
 * @param {Promise<{ entry: Entry }>} change
 * @param {() => Promise<unknown>} [next]
 */
export async function tell(change, next = redraw) {
  toast((await change).entry.text);
  await next();
}

/** @param {Screen[]} destination */
async function travel(destination) {
  travelling += 1;
  const arrived = await show(destination).finally(() => {
    travelling -= 1;
  });
  if (!arrived) return;
  settle();
  scrollTo(0, 0);
  byId("screen").querySelector("h1")?.focus({ preventScroll: true });
  if (trail.length > 1 && !history.state) history.pushState(true, "");
}

/**
 * Nothing moves until the new screen is ready, so a dropped request leaves the old one whole.
 * @param {Screen[]} destination
 */
async function show(destination) {
  const [mine, known] = [++turn, roster.revision];
  const drawn = await destination.at(-1)?.();
  if (!drawn || mine !== turn) return false;
  trail = destination;
  revision = known;
  still = drawn.still ?? false;
  const above = drawn.above && el("p", { class: "above" }, drawn.above);
  const title = el("h1", { tabindex: -1 }, drawn.title);
  fill(byId("screen"), el("header", {}, above, title), drawn.body);
  document.body.classList.toggle("within", trail.length > 1);
  fill(byId("bar"), trail.length > 1 && button("‹ Back", back), drawn.bar);
  return true;
}

/** The second half of a double tap would land on whatever has just appeared. */
function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
}

// A phone's own back gesture leaves the screen, not the roster.
addEventListener("popstate", () => {
  if (trail.length > 1) byId("bar").querySelector("button")?.click();
});

// The next tap shows that the last message has been read.
addEventListener("click", () => toast(""), { capture: true });
