/** A site's plan and its sheet, as both sides know them. */

import { byId, el, fill, parsed, svg } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
import { printPage } from "../../static/link.js";
import { button, dialog } from "../../static/ui.js";

/** @import { SitePlan, SiteSheet, Unit } from "#routes" */

/** @type {Record<Unit, string>} */
const UNITS = { in: "Inches", cm: "Centimetres" };
const DEVICE = "device";

/**
 * @param {SiteSheet} sheet
 * @param {...SVGElement} layers Laid over it.
 */
export function planOf({ name, plan }, ...layers) {
  const marks = { class: "plan", viewBox: plan.box.join(" "), role: "img" };
  return svg("svg", { ...marks, "aria-label": `The plan of ${name}` }, parsed(plan.svg), layers);
}

/** @param {SitePlan} plan */
function keyOf({ key }) {
  const entries = key.map(([art, words]) =>
    el("li", {}, svg("svg", { viewBox: "-20 -20 40 40", "aria-hidden": true }, parsed(art)), words),
  );
  return el("ul", { class: "key bare small" }, entries);
}

/**
 * @param {string} title
 * @param {string[][]} rows
 * @param {string[]} [headings]
 */
function tableOf(title, rows, headings) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const line = (tag, cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el(tag, {}, cell)),
    );
  return el(
    "table",
    { class: "small" },
    el("caption", {}, title),
    headings && el("thead", {}, line("th", headings)),
    el(
      "tbody",
      {},
      rows.map((row) => line("td", row)),
    ),
  );
}

/**
 * The set-up map, where each piece goes, and what to bring.
 * @param {SiteSheet} sheet
 * @param {Unit} unit
 */
function settingOut(sheet, unit) {
  const { box, measurements, needs } = sheet.set_up;
  const { rulers, note, places } = measurements[unit];
  const map = planOf(sheet, svg("g", {}, parsed(rulers)));
  map.setAttribute("viewBox", box.join(" "));
  const list = needs.map((words) => el("li", {}, words));
  return el(
    "div",
    { class: "setting-out" },
    el("div", { class: "drawn" }, map, keyOf(sheet.plan), el("p", { class: "small" }, note)),
    el("div", { class: "places" }, tableOf("Where it goes", places.slice(1), places[0])),
    el("div", { class: "needs small" }, el("b", {}, "You will need"), el("ul", {}, list)),
  );
}

/** @param {SiteSheet} sheet */
function briefing(sheet) {
  const briefings = Object.entries(sheet.briefings)
    .filter(([, words]) => words)
    .map(([side, words]) => el("p", {}, el("b", {}, `To the ${side}. `), words));
  return [
    el("p", {}, el("b", {}, sheet.victory), ` The sentries speak ${sheet.language}.`),
    ...briefings,
  ];
}

/** @param {SiteSheet} sheet */
function tables(sheet) {
  const filled = Object.entries(sheet.tables).filter(([, rows]) => rows.length);
  return el(
    "div",
    { class: "tables" },
    filled.map(([title, rows]) => tableOf(title, rows)),
  );
}

/** @param {SiteSheet} sheet */
export function showSheet(sheet) {
  /** @type {Unit} */
  let unit = recall("unit", DEVICE) ?? sheet.set_up.unit;
  const measured = el("div", { class: "stack" });
  const draw = () => {
    const choices = /** @type {Unit[]} */ (Object.keys(UNITS)).map((one) =>
      button(UNITS[one], () => choose(one), { "aria-pressed": one === unit, "data-key": one }),
    );
    fill(measured, el("div", { class: "row" }, choices), settingOut(sheet, unit));
  };
  const choose = (/** @type {Unit} */ chosen) => {
    unit = chosen;
    keep("unit", unit, DEVICE);
    draw();
  };
  const onPaper = () => {
    shown.close();
    const back = el("section", {}, el("h2", {}, sheet.name), briefing(sheet), tables(sheet));
    fill(byId("paper"), el("h1", {}, sheet.name), settingOut(sheet, unit), back);
    printPage();
  };
  draw();
  const close = button("Close", () => shown.close(), { class: "primary" });
  const buttons = el("div", { class: "row" }, close, button("Print", onPaper));
  const shown = dialog(sheet.name, buttons, ...briefing(sheet), measured, tables(sheet));
  shown.classList.add("site-sheet");
}
