/** What to do with the miniatures. Whoever plays without them folds it away once. */

import { el } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
import { button, inform } from "../../static/ui.js";

/** @import { RaidTabletop } from "#routes" */

const EVERY_RAID = "raids";

/** @param {RaidTabletop} table */
export function tabletop({ title, changes, pieces }) {
  const whole = () => inform("The whole table", pieces.length ? list(pieces) : "It is empty.");
  /** @type {HTMLDetailsElement} */
  const fold = el(
    "details",
    { class: "tabletop small", open: !recall("folded", EVERY_RAID) },
    el("summary", { onclick: () => keep("folded", fold.open, EVERY_RAID) }, title),
    changes.length ? list(changes) : el("p", {}, "Nothing moves."),
    button("Check the whole table", whole, { class: "quiet", "data-key": "table" }),
  );
  return fold;
}

/** @param {string[]} lines */
function list(lines) {
  return el(
    "ul",
    {},
    lines.map((line) => el("li", {}, line)),
  );
}
