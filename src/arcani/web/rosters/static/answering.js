/** The opponent's two answers to a blind check, on the player's phone or on his own. */

import { el } from "../../static/dom.js";
import { button } from "../../static/ui.js";

/** @param {boolean} present */
export const answerInWords = (present) => (present ? "Yes, someone" : "No, nobody");

/**
 * The two buttons, and a line on what becomes of the answer.
 * @param {(present: boolean) => unknown} answer
 */
export function answerButtons(answer) {
  const secret = "Arcani rolls unseen. The player learns only what the figure believes.";
  const buttons = [true, false].map((present) =>
    button(answerInWords(present), () => answer(present), { class: "large" }),
  );
  return [el("p", { class: "muted" }, secret), el("div", { class: "halves at-hand" }, buttons)];
}
