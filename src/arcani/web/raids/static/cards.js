/** The cards that come before orders are given: one figure's order, or a suggested plan. */

import { el } from "../../static/dom.js";
import { button, choice as checkbox, steadyButton } from "../../static/ui.js";
import { takesHelpers } from "./crew.js";
import { realDice } from "./dice.js";

/** @import { RaidCheck, RaidChoice, RaidFigure, RaidReport, RaidSuggestion } from "#routes" */
/** @import { RaidPage } from "./raid.js" */

/** @param {{ verb: string, target?: string }} order */
export function keyOf({ verb, target }) {
  return `${verb} ${target ?? ""}`.trim();
}

/**
 * @param {RaidReport} report
 * @param {{ figure: string, verb: string, target?: string }} order
 */
export function choiceFor({ figures }, order) {
  const figure = figures.find(({ name }) => name === order.figure);
  return figure?.choices.find((one) => keyOf(one) === keyOf(order));
}

/**
 * A box to tick for each comrade who could help a raider.
 * @param {RaidPage} page
 * @param {RaidFigure} figure
 */
export function helperBoxes(page, figure) {
  const { crew } = page;
  const boxes = crew?.freeFor(figure).map(({ name }) =>
    checkbox(name, {
      checked: crew.helpersOf(figure).includes(name),
      "data-key": `helper ${name}`,
      onchange: (event) => {
        crew.set(figure, name, event.target.checked);
        page.update({});
      },
    }),
  );
  const group = { class: "helpers small", role: "group", "aria-label": "Helpers" };
  return Boolean(boxes?.length) && el("div", group, el("b", {}, "Helped by"), boxes);
}

/**
 * @param {RaidPage} page
 * @param {RaidReport} report
 * @param {RaidFigure} figure
 * @param {RaidChoice} choice
 */
export function orderCard(page, report, figure, choice) {
  const dice = realDice(report, figure, choice);
  const give = () => {
    const rolls = dice.read();
    const { verb, target } = choice;
    return rolls && page.lead(figure, { figure: figure.name, verb, target, rolls });
  };
  return el(
    "section",
    { class: "card stack order" },
    el("h2", {}, choice.caption),
    el(
      "p",
      {},
      el("b", {}, `${figure.name}. `),
      choice.danger && `${capital(choice.danger)}. `,
      page.state.advice,
    ),
    takesHelpers(choice) && helperBoxes(page, figure),
    el(
      "div",
      { class: "row" },
      steadyButton("give", "Give the order", give, { class: "primary" }),
      button("Back", () => page.choose(undefined), { "data-key": "back" }),
    ),
    ablerComrade(page, figure, choice),
    el("p", { class: "small" }, choice.about),
    choice.checks.filter(({ steps }) => steps.length).map(working),
    dice.fields,
  );
}

/**
 * A button that hands the order to the helper who is best at its check, if he is better.
 * @param {RaidPage} page
 * @param {RaidFigure} figure
 * @param {RaidChoice} choice
 */
function ablerComrade(page, figure, choice) {
  const needs = (/** @type {RaidFigure} */ { choices }) => {
    const checks = choices.find((one) => keyOf(one) === keyOf(choice))?.checks;
    return checks?.length ? checks.reduce((sum, one) => sum + one.needs, 0) : Infinity;
  };
  const helpers = page.crew?.helpersOf(figure) ?? [];
  const comrades = page.state.report?.figures.filter(({ name }) => helpers.includes(name)) ?? [];
  const [best] = comrades.sort((one, other) => needs(one) - needs(other));
  if (!(best && choice.checks.length && needs(best) < needs(figure))) return false;
  const hand = () => page.update({ selected: best.name });
  return button(`${best.name} would lead this better`, hand, { class: "quiet" });
}

/** @param {RaidCheck} check */
function working({ name, needs, percent, secret, steps }) {
  const rows = steps.map(({ text, chance, origin }) =>
    el(
      "tr",
      {},
      el("td", {}, text, " ", el("span", { class: `tag ${origin}` }, origin)),
      el("td", { class: "number" }, chance),
    ),
  );
  const title = `${name}: ${percent}, ${secret ? "in secret" : `on ${needs} or more`}`;
  return el("table", { class: "small" }, el("caption", {}, title), el("tbody", {}, rows));
}

/**
 * @param {RaidPage} page
 * @param {RaidReport} report
 * @param {RaidSuggestion[]} plan
 */
export function planCard(page, report, plan) {
  const orders = plan.map(({ order }) => ({ ...order, rolls: [] }));
  const lines = orders.map((order) => {
    const given = page.orders.find(({ figure }) => figure === order.figure);
    const replaced = given && keyOf(given) !== keyOf(order) && choiceFor(report, given);
    return el(
      "li",
      {},
      el("b", {}, `${order.figure}: `),
      choiceFor(report, order)?.caption,
      replaced && `, in place of his order "${replaced.caption}"`,
    );
  });
  return el(
    "section",
    { class: "card stack order" },
    el("h2", {}, "A plan for this turn"),
    el("ul", {}, lines),
    el("p", {}, prospect(plan[0])),
    el(
      "div",
      { class: "row" },
      steadyButton("give", "Give the orders", () => page.give(orders, false), { class: "primary" }),
      button("Back", () => page.choose(undefined), { "data-key": "back" }),
    ),
  );
}

/** @param {RaidSuggestion} suggestion */
export function prospect({ success, estimate }) {
  return estimate
    ? `Played on like this, the raid succeeds about ${success} of the time. That is an estimate.`
    : `His best play from here succeeds ${success} of the time.`;
}

/** @param {string} words */
export function capital(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
