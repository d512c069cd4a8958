/** A screen in place of the frame, for a secret page that has been out of sight. */

import { button } from "./bar.js";

const screen = /** @type {HTMLElement} */ (document.getElementById("cover"));

/**
 * @param {string} claim What the page's owner presses to see it again.
 * @param {() => void} passOn What is done for anyone else.
 */
export function cover(claim, passOn) {
  const mine = Object.assign(button(claim, uncover), { className: "primary" });
  screen.querySelector("div")?.replaceChildren(mine, button("Someone else", passOn));
  screen.hidden = false;
}

export function uncover() {
  screen.hidden = true;
}
