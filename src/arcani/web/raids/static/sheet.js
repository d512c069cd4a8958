/** A site's plan and its sheet, as both sides know them. */

import { byId, el, fill, parsed, svg } from "../../static/dom.js";
import { printPage } from "../../static/link.js";
import { button, dialog } from "../../static/ui.js";

/** @import { SitePlan, SiteSheet } from "#routes" */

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

/** @param {SiteSheet} sheet */
function contents(sheet) {
  const briefings = Object.entries(sheet.briefings)
    .filter(([, words]) => words)
    .map(([side, words]) => el("p", {}, el("b", {}, `To the ${side}. `), words));
  const tables = Object.entries(sheet.tables).map(([title, rows]) => {
    const lines = rows.map((row) =>
      el(
        "tr",
        {},
        row.map((cell) => el("td", {}, cell)),
      ),
    );
    return el("table", { class: "small" }, el("caption", {}, title), el("tbody", {}, lines));
  });
  return [
    el("div", { class: "drawn" }, planOf(sheet), keyOf(sheet.plan)),
    el("p", {}, el("b", {}, sheet.victory), ` The sentries speak ${sheet.language}.`),
    ...briefings,
    el("div", { class: "tables" }, tables),
  ];
}

/** @param {SiteSheet} sheet */
export function showSheet(sheet) {
  const onPaper = () => {
    shown.close();
    fill(byId("paper"), el("h1", {}, sheet.name), contents(sheet));
    printPage();
  };
  const close = button("Close", () => shown.close(), { class: "primary" });
  const buttons = el("div", { class: "row" }, close, button("Print", onPaper));
  const shown = dialog(sheet.name, buttons, ...contents(sheet));
}
