/** Three hints for a first game, each shown once, at the moment it is of use. */

import { byId, el, fill } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";

const HINTS = {
  choose: "Counters with a gold rim are yours. Press one, then pick an agent to give an order.",
  aim: "The green line is his range. Press a hex inside it to see the odds before you decide.",
  ready: "Orders save as you make them. When you have given all you want to, press Ready.",
};

/** @param {keyof typeof HINTS} name */
export function hint(name) {
  if (!isFirstTime(`arcani-hint-${name}`)) return dismissHint();
  const words = el("p", {}, el("b", {}, "Hint "), HINTS[name]);
  fill(
    byId("hint"),
    words,
    button("×", dismissHint, { class: "sign", "aria-label": "Dismiss the hint" }),
  );
}

export function dismissHint() {
  fill(byId("hint"));
}

/** @param {string} key */
function isFirstTime(key) {
  try {
    const first = !localStorage.getItem(key);
    localStorage.setItem(key, "seen");
    return first;
  } catch {
    return true; // some chat apps' browsers have no storage
  }
}
