/** Odds as the server worked them out: the chances, then the steps. */

import { el } from "../../../static/dom.js";
import { ruleLink } from "../../../static/link.js";
import { capitalised } from "../map/board.js";

/** @import { OddsJson } from "#routes" */

const ORIGINS =
  "Book: the published rules. Reading: Arcani's reading of them. House: Arcani's own. Club: your club's.";

/** @param {string} fraction Such as `7/16`. */
export function share(fraction) {
  const [above, below = 1] = fraction.split("/").map(Number);
  return above / below;
}

/** @param {string} fraction */
export function percent(fraction) {
  const [above, below = 1] = fraction.split("/").map(Number);
  const about = (above * 10_000) % below ? "≈" : "";
  return `${about}${Math.round((above * 10_000) / below) / 100}%`.replace("-", "−");
}

/**
 * A chance rounded to `44%`, but never to 0% or 100% unless it is exactly that.
 * @param {string} fraction
 */
export function wholePercent(fraction) {
  const exact = 100 * share(fraction);
  return `${exact % 100 ? Math.min(Math.max(Math.round(exact), 1), 99) : exact}%`;
}

/** @param {Record<string, string>} chances */
export function inBrief(chances) {
  return Object.entries(chances).map(([name, value]) =>
    el("span", { class: `brief ${name}` }, el("b", {}, percent(value)), ` ${name} `),
  );
}

/** @param {OddsJson} odds */
export function inFull({ chances, steps, outcomes, notes }) {
  const gauges = Object.entries(chances).map(([name, value]) => {
    const bar = el("span", { class: "bar" });
    bar.style.setProperty("--share", `${100 * share(value)}%`);
    return el("p", { class: `gauge ${name}` }, el("b", {}, percent(value)), ` ${name}`, bar);
  });
  const working = Object.keys(chances).map((name) =>
    table(
      capitalised(name),
      steps
        .filter((step) => step.chance === name)
        .map(({ text, value, origin, rule }) => [text, value, origin, rule ?? ""]),
    ),
  );
  const endings = Object.entries(outcomes).filter(([, share]) => share !== "0");
  return [
    el("div", { class: "gauges" }, gauges),
    ...working,
    endings.length > 0 && table("How it ends", endings),
    ...[...notes, ORIGINS].map((note) => el("p", { class: "muted small" }, tagged(note))),
  ];
}

/** @param {string} note Its origins are in brackets. */
function tagged(note) {
  const parts = note.split(/\[(book|reading|house|club)\]/);
  return parts.map((part, n) => (n % 2 ? el("span", { class: `tag ${part}` }, part) : part));
}

/**
 * @param {string} caption
 * @param {string[][]} rows Words, a fraction and perhaps an origin and a rule.
 */
function table(caption, rows) {
  const row = (/** @type {string[]} */ [words, value, origin, rule]) =>
    el(
      "tr",
      {},
      el(
        "td",
        {},
        words,
        " ",
        origin && el("span", { class: `tag ${origin}` }, origin),
        " ",
        rule && linkTo(rule),
      ),
      el("td", { class: "number" }, percent(value)),
    );
  const body = el("tbody", {}, rows.map(row));
  return el("table", { class: "working" }, el("caption", {}, caption), body);
}

/** @param {string} rule It opens beside the game, so that the card stays as it is. */
function linkTo(rule) {
  return Object.assign(ruleLink(rule, `rule\u00a0${rule}`), { target: "_blank" });
}
