/** What is laid over the plan: figures, what was seen or heard, and where a move can go. */

import { svg } from "../../static/dom.js";
import { planOf } from "./sheet.js";

/** @import { RaidChoice, RaidReport, SiteSheet } from "#routes" */

/** @typedef {{ zone: string, name: string, look: string, badge?: string }} Counter `look` is its classes. */
/** @typedef {{ choices: RaidChoice[], chosen?: string, press: (zone: string) => void }} Reach */

const MOST_ACROSS = 4;
const MOST_ROWS = 2;
const SPACING = 27;
const DISC = "M0-14a14 14 0 1 0 .1 0z";
const SHAPES = {
  raiders: "M0-17l16 17L0 17-16 0z",
  load: "M-12-12h24v24h-24z",
  down: "M-8-10h16a10 10 0 0 1 0 20h-16a10 10 0 0 1 0-20z",
};

/**
 * @param {SiteSheet} sheet
 * @param {Counter[]} counters
 * @param {string[][]} ropes The zones at each one's ends.
 * @param {Reach} [reach]
 */
export function boardOf(sheet, counters, ropes, reach) {
  const { centres, corners, outlines } = sheet.plan;
  const layers = Object.entries(centres).map(([zone, [x, y]]) => {
    const move = reach?.choices.find((one) => one.zone === zone);
    const chosen = zone === reach?.chosen;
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
  return planOf(sheet, ...ropes.map(([from, to]) => rope(centres[from], centres[to])), ...layers);
}

/**
 * A rope over the middle of a way.
 * @param {number[]} from
 * @param {number[]} to
 */
function rope([x1, y1], [x2, y2]) {
  const at = (/** @type {number} */ part) => `${x1 + (x2 - x1) * part} ${y1 + (y2 - y1) * part}`;
  const d = `M${at(0.25)}L${at(0.75)}`;
  return svg("g", { class: "rope" }, svg("path", { d }), svg("path", { d, class: "twist" }));
}

/**
 * @param {Counter} one
 * @param {number} index
 * @param {Counter[]} all
 */
function counter({ name, look, badge }, index, all) {
  const rows = Math.min(Math.ceil(all.length / MOST_ACROSS), MOST_ROWS);
  const across = Math.ceil(all.length / rows);
  const step = SPACING * Math.min(1, MOST_ACROSS / across); // a crowd overlaps
  const x = ((index % across) - (across - 1) / 2) * step;
  const y = 8 + Math.floor(index / across) * SPACING;
  const initial = [...(name.split(" ").at(-1) ?? "")][0]?.toUpperCase() ?? "?";
  const shape = Object.entries(SHAPES).find(([kind]) => look.includes(kind))?.[1] ?? DISC;
  return svg(
    "g",
    { class: `counter ${look}`, transform: `translate(${x} ${y})` },
    svg("path", { d: shape }),
    svg("text", { y: 6 }, initial),
    badge && svg("text", { class: "badge", x: 10, y: -10 }, badge),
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
export function countersOf(report, selected) {
  const { side, figures, sightings, stands, due, lying, rounds } = report;
  if (stands.length) return standing(stands);
  const other = side === "raiders" ? "sentries" : "raiders";
  const unseen = due.filter(
    ({ sentry, zone }) => !sightings.some((one) => one.name === sentry && one.zone === zone),
  );
  const carried = figures.filter(({ load }) => load);
  const counters = [
    ...figures.map((one) => ({ ...one, look: one.name === selected ? `${side} selected` : side })),
    ...carried.map(({ zone, load }) => {
      const look = rounds.some(({ sentry }) => sentry === load) ? "down" : "load";
      return { zone, name: load, look: `${look} carried` };
    }),
    ...lying.map((one) => ({ ...one, look: one.sentry ? "down" : "load" })),
    ...sightings.map((one) => ({ ...one, look: one.seen ? other : `${other} heard` })),
    ...unseen.map(({ sentry, zone, likely }) => ({
      zone,
      name: sentry,
      look: likely ? "due" : "due late",
    })),
  ];
  const sleepers = rounds
    .filter(({ sentry, asleep }) => asleep && !counters.some(({ name }) => name === sentry))
    .filter(({ sentry }) => !report.down.includes(sentry))
    .map(({ sentry, zones }) => ({ zone: zones[0], name: sentry, look: "due" }));
  return [...counters, ...sleepers].map((one) => ({ ...one, badge: badgeOf(one, report) }));
}

/**
 * A star for a sentry who is a goal, and a z for one who sleeps.
 * @param {Counter} counter
 * @param {RaidReport} report
 */
function badgeOf({ name }, { rounds, down }) {
  const round = rounds.find(({ sentry }) => sentry === name);
  return `${round?.goal ? "★" : ""}${round?.asleep && !down.includes(name) ? "z" : ""}`;
}

/**
 * The figures of a fight, or of a turn of the replay.
 * @param {{ zone: string, name: string, side: string, load?: string, down?: boolean }[]} stands
 * @returns {Counter[]}
 */
export function standing(stands) {
  const things = stands.filter(({ load }) => load && !stands.some(({ name }) => name === load));
  return [
    ...stands.map((one) => ({ ...one, look: one.down ? "down" : one.side })),
    ...things.map(({ zone, load }) => ({ zone, name: load ?? "", look: "load carried" })),
  ];
}
