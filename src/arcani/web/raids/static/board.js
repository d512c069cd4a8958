/** What is laid over the plan: figures, what was seen or heard, and where a move can go. */

import { svg } from "../../static/dom.js";
import { planOf } from "./sheet.js";

/** @import { RaidChoice, RaidReport, SiteSheet } from "#routes" */

/** @typedef {{ zone: string, name: string, look: string }} Counter `look` is its classes. */
/** @typedef {{ choices: RaidChoice[], chosen?: RaidChoice, press: (zone: string) => void }} Reach */

const MOST_ACROSS = 4;
const SPACING = 27;

/**
 * @param {SiteSheet} sheet
 * @param {Counter[]} counters
 * @param {Reach} [reach]
 */
export function boardOf(sheet, counters, reach) {
  const { centres, corners, outlines } = sheet.plan;
  const layers = Object.entries(centres).map(([zone, [x, y]]) => {
    const move = reach?.choices.find((one) => one.zone === zone);
    const chosen = move && move === reach?.chosen;
    const look = move ? `reach ${move.verb} ${chosen ? "chosen" : ""}` : "";
    const here = counters.filter((one) => one.zone === zone);
    return svg(
      "g",
      { "data-zone": zone, onclick: () => reach?.press(zone) },
      svg("path", { class: `zone ${look}`, d: outlines[zone] }),
      svg("g", { transform: `translate(${x} ${y})` }, here.map(counter)),
      move && riskTag(move, corners[zone]),
    );
  });
  return planOf(sheet, ...layers);
}

/**
 * @param {Counter} one
 * @param {number} index
 * @param {Counter[]} all
 */
function counter({ name, look }, index, all) {
  const across = Math.min(all.length, MOST_ACROSS);
  const x = ((index % across) - (across - 1) / 2) * SPACING;
  const y = 8 + Math.floor(index / across) * 9;
  const initial = [...(name.split(" ").at(-1) ?? "")][0] ?? "?";
  return svg(
    "g",
    { class: `counter ${look}`, transform: `translate(${x} ${y})` },
    svg("path", {
      d: look.includes("raiders") ? "M0-17l16 17L0 17-16 0z" : "M0-14a14 14 0 1 0 .1 0z",
    }),
    svg("text", { y: 6 }, initial),
  );
}

/**
 * @param {RaidChoice} move
 * @param {number[]} corner The zone's bottom right, since its signs are at the bottom left.
 */
function riskTag({ risk }, [x, y]) {
  const safe = risk?.noticed === "0";
  return (
    risk &&
    svg(
      "g",
      { class: safe ? "risk safe" : "risk", transform: `translate(${x - 31} ${y - 15})` },
      svg("rect", { x: -27, y: -12, width: 54, height: 23, rx: 5 }),
      svg("text", { y: 5 }, safe ? "safe" : risk.noticed_percent),
    )
  );
}

/**
 * All that one side can put on its plan.
 * @param {RaidReport} report
 * @param {string} [selected]
 * @returns {Counter[]}
 */
export function countersOf({ side, figures, sightings, stands, due }, selected) {
  if (stands.length) return stands.map((one) => ({ ...one, look: one.side }));
  const other = side === "raiders" ? "sentries" : "raiders";
  const unseen = due.filter(
    ({ sentry, zone }) => !sightings.some((one) => one.name === sentry && one.zone === zone),
  );
  return [
    ...figures.map((one) => ({ ...one, look: one.name === selected ? `${side} selected` : side })),
    ...sightings.map((one) => ({ ...one, look: one.seen ? other : `${other} heard` })),
    ...unseen.map(({ sentry, zone, likely }) => ({
      zone,
      name: sentry,
      look: likely ? "due" : "due late",
    })),
  ];
}
