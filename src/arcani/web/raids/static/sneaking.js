/** The panel while the raiders sneak: choose a figure, and choose an order. */

import { el } from "../../static/dom.js";
import { button, steadyButton } from "../../static/ui.js";
import { choiceFor, helperBoxes, keyOf, orderCard, planCard } from "./cards.js";

/** @import { RaidChoice, RaidFigure, RaidReport } from "#routes" */
/** @import { Child } from "../../static/dom.js" */
/** @import { RaidPage } from "./raid.js" */

/** The orders that wait behind More orders, unless a tip speaks of them. */
const RARE = ["run", "help", "watch", "distract", "put-down"];
const LONGEST_WHOLE_LIST = 6;

/**
 * @param {RaidPage} page
 * @param {RaidReport} report
 * @returns {Child[]}
 */
export function sneakingPanel(page, report) {
  const { figure, chosen } = page;
  const { plan, aiming } = page.state;
  const active = report.figures.filter((one) => one.choices.length);
  if (!page.toOrder) return [el("p", { class: "notice", role: "status" }, whyIdle(page, report))];
  if (plan) return [planCard(page, report, plan)];
  if (figure && chosen) return [orderCard(page, report, figure, chosen)];
  if (figure && aiming) return aimingPanel(page, figure);
  const end = steadyButton("end", "End the turn", () => page.give([], true));
  const suggest = button("Suggest", () => page.suggest(), {
    class: "quiet",
    "data-key": "suggest",
  });
  const chips = active.map((one) => chip(page, report, one));
  return [
    active.length > 1 && el("div", { class: "figures" }, chips),
    figure && figurePanel(page, figure),
    el("div", { class: "row spread" }, active.length !== 1 && end, report.automatic && suggest),
  ].flat();
}

/**
 * @param {RaidPage} page
 * @param {RaidReport} report
 */
function whyIdle(page, { figures, waiting }) {
  if (page.unsent) return "Your orders will be sent.";
  const idle = figures.every(({ choices }) => !choices.length);
  return `${idle ? "Every sentry is asleep or missing. " : ""}Waiting for the ${waiting}.`;
}

/**
 * @param {RaidPage} page
 * @param {RaidReport} report
 * @param {RaidFigure} figure
 */
function chip(page, report, { name }) {
  const order = page.orders.find((one) => one.figure === name);
  const caption = [name, order && el("small", {}, ` ${choiceFor(report, order)?.caption}`)];
  const marks = { "aria-pressed": page.figure?.name === name, "data-key": name };
  return button(caption, () => page.update({ selected: name }), marks);
}

/**
 * @param {RaidPage} page
 * @param {RaidFigure} figure
 */
function figurePanel(page, figure) {
  const { name, state, skills, hint } = figure;
  return [
    el("p", {}, el("b", {}, name), ` is ${state}. `, el("small", { class: "muted" }, skills)),
    helperBoxes(page, figure),
    hint && el("p", { class: "notice small" }, hint),
    el("div", { class: "choices" }, choiceButtons(page, figure)),
  ];
}

/**
 * A button for each usual order, with the tip's first. All stones share one.
 * @param {RaidPage} page
 * @param {RaidFigure} figure
 */
function choiceButtons(page, figure) {
  const { orders, crew } = page;
  const { tip } = figure;
  const helpers = crew?.helpersOf(figure) ?? [];
  const choices = page.choices.filter(
    (one) => one.verb !== "help" || !helpers.includes(one.target),
  );
  const stone = choices.find(({ verb }) => verb === "distract");
  const listed = choices.filter((one) => one.verb !== "distract" || one === stone);
  const tipped = listed.filter(({ verb }) => verb === tip?.verb);
  const others = listed.filter((one) => !tipped.includes(one));
  const isUsual = (/** @type {RaidChoice} */ { verb, target }) =>
    !RARE.includes(verb) ||
    (verb === "help" && orders.some((one) => one.figure === target && one.verb !== "help"));
  const rare = others.filter((one) => !isUsual(one));
  const folded = !page.state.more && rare.length > 1 && listed.length > LONGEST_WHOLE_LIST;
  const shown = [...tipped, ...others.filter(isUsual), ...(folded ? [] : rare)];
  const aim = () => {
    page.update({ aiming: true });
    scrollTo(0, 0);
  };
  return [
    ...shown.map((one) =>
      one === stone
        ? button(captioned("Throw a stone", "Aim it on the plan"), aim, { "data-key": "stone" })
        : choiceButton(page, one),
    ),
    folded &&
      button(
        captioned("More orders", [...new Set(rare.map(inBrief))].join(", ")),
        () => page.update({ more: true }),
        { class: "more" },
      ),
  ];
}

/** @param {RaidChoice} choice */
function inBrief({ verb }) {
  return verb === "distract" ? "throw a stone" : verb.replace("-", " ");
}

/**
 * @param {RaidPage} page
 * @param {RaidFigure} figure
 */
function aimingPanel(page, { name }) {
  const stones = page.reach.map((one) => choiceButton(page, one));
  return [
    el("p", { class: "notice" }, `Tap a ringed zone, and ${name} throws a stone into it.`),
    el("div", { class: "choices" }, stones),
    button("Back", () => page.choose(undefined), { "data-key": "back" }),
  ];
}

/**
 * @param {RaidPage} page
 * @param {RaidChoice} choice
 */
function choiceButton(page, choice) {
  const detail = [choice.odds, choice.danger].filter(Boolean).join(" · ");
  const marks = { "data-key": keyOf(choice) };
  return button(captioned(choice.caption, detail), () => page.choose(choice), marks);
}

/**
 * @param {string} caption
 * @param {string} detail
 */
function captioned(caption, detail) {
  return [el("b", {}, caption), " ", el("small", {}, detail)];
}
