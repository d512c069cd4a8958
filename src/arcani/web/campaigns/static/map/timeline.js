/** The slider over the turns of a game. */

import { byId } from "../../../static/dom.js";
import { attempt } from "../../../static/ui.js";

const slider = /** @type {HTMLInputElement} */ (byId("turn-slider"));

/** @param {(turn: number) => Promise<unknown>} go */
export function onTimeline(go) {
  // While one turn loads the thumb may move on, so keep going until the two agree.
  const follow = attempt(async () => {
    for (let turn = 0; turn !== slider.valueAsNumber; ) {
      turn = slider.valueAsNumber;
      await go(turn);
    }
  });
  slider.addEventListener("input", follow);
  for (const [id, step] of Object.entries({ earlier: -1, later: 1 })) {
    byId(id).addEventListener("click", (event) => {
      slider.valueAsNumber += step;
      follow(event);
    });
  }
}

/**
 * @param {number} last
 * @param {number} [turn] Where to put the thumb.
 */
export function setTimeline(last, turn = last) {
  slider.max = String(last);
  slider.value = String(turn);
  byId("timeline").hidden = last === 1;
}
