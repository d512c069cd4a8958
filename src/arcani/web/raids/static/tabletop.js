/** What to do with the miniatures. Whoever plays without them folds it away once. */

import { el } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
import { button, inform } from "../../static/ui.js";

/** @import { RaidReport } from "#routes" */

const EVERY_RAID = "raids";

/** @param {RaidReport} report */
export function tabletop({ table, automatic, phase }) {
  const { title, changes, pieces } = table;
  const shows = automatic
    ? "The table shows a sentry only while you know where he is."
    : "The table shows only what both sides know.";
  const whole = () => inform("The whole table", pieces.length ? list(pieces) : "It is empty.");
  /** @type {HTMLDetailsElement} */
  const fold = el(
    "details",
    { class: "tabletop small", open: !recall("folded", EVERY_RAID) },
    el("summary", { onclick: () => keep("folded", fold.open, EVERY_RAID) }, title),
    changes.length ? list(changes) : el("p", {}, "Nothing moves."),
    phase === "sneaking" && el("p", { class: "muted" }, shows),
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
