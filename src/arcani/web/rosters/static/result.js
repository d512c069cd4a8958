/** What came of a check, open or blind. */

import { el } from "../../static/dom.js";
import { button } from "../../static/ui.js";
import { undo } from "./log.js";
import { after, home, swap } from "./screens.js";

/** @import { Screen } from "./screens.js" */
/** @import { CheckMade, Entry, FigureView } from "#routes" */

/**
 * @param {FigureView} figure
 * @param {Entry} entry
 * @param {() => Screen} again The same check, afresh.
 * @returns {Screen}
 */
export function resultScreen(figure, entry, again) {
  const retry = () => swap(again());
  const buttons = el(
    "div",
    { class: "stack at-hand" },
    el(
      "div",
      { class: "halves" },
      button("Undo", () => after(undo(entry), retry)),
      button("Check again", retry),
    ),
    button("Done", home, { class: "primary large" }),
  );
  const told = entry.checks.length
    ? entry.checks.map(madeCheck)
    : el("p", { class: "made" }, entry.text);
  const body = [told, buttons];
  return () => ({ above: figure.name, title: verdict(entry), body });
}

/** @param {CheckMade} check */
function madeCheck(check) {
  const thrower = check.real ? "your die" : "Arcani's die";
  return el(
    "div",
    { class: `made ${check.success ? "good" : "bad"}` },
    el("b", { class: "die", "aria-hidden": true }, check.roll),
    el("p", { class: "muted small" }, `${check.name}, ${thrower}`),
    el("p", { class: "consequence" }, check.consequence),
    el("p", {}, check.working),
  );
}

/** @param {Entry} entry */
function verdict({ belief, checks }) {
  if (belief) return belief === "someone" ? "Someone is there" : "Nobody, it seems";
  return checks.every((check) => check.success) ? "Success" : "Failure";
}
