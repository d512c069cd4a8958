/** The panel while the raiders sneak: choose a figure, choose an order, and give it. */

import { el } from "../../static/dom.js";
import { button, steadyButton } from "../../static/ui.js";
import { realDice } from "./dice.js";

/** @import { RaidCheck, RaidChoice, RaidFigure, RaidReport } from "#routes" */
/** @import { Child } from "../../static/dom.js" */
/** @import { RaidPage } from "./raid.js" */

/**
 * @param {RaidPage} page
 * @param {RaidReport} report
 * @returns {Child[]}
 */
export function sneakingPanel(page, report) {
  const { figure, chosen } = page;
  const active = report.figures.filter((one) => one.choices.length);
  if (!page.toOrder) {
    const words = page.unsent ? "Your orders will be sent." : `Waiting for the ${report.waiting}.`;
    return [el("p", { class: "notice", role: "status" }, words)];
  }
  if (figure && chosen) return [orderCard(page, report, figure, chosen)];
  const end = steadyButton("end", "End the turn", () => page.give([], true));
  const suggest = button("Suggest", () => page.suggest(), {
    class: "quiet",
    "data-key": "suggest",
  });
  return [
    active.length > 1 &&
      el(
        "div",
        { class: "row" },
        active.map((one) => chip(page, one)),
      ),
    figure && [
      el(
        "p",
        {},
        el("b", {}, figure.name),
        ` is ${figure.state}. `,
        el("small", { class: "muted" }, figure.skills),
      ),
      figure.hint && el("p", { class: "notice small" }, figure.hint),
      el(
        "div",
        { class: "choices" },
        figure.choices.map((one) => choiceButton(page, one)),
      ),
    ],
    el("div", { class: "row spread" }, active.length !== 1 && end, report.automatic && suggest),
  ].flat();
}

/**
 * @param {RaidPage} page
 * @param {RaidFigure} figure
 */
function chip(page, { name }) {
  const order = page.orders.find((one) => one.figure === name);
  const caption = [name, order && el("small", {}, ` ${order.verb} ${order.target}`)];
  const marks = { "aria-pressed": page.figure?.name === name, "data-key": name };
  return button(caption, () => page.update({ selected: name }), marks);
}

/**
 * @param {RaidPage} page
 * @param {RaidChoice} choice
 */
function choiceButton(page, choice) {
  const detail = [choice.odds, choice.danger].filter(Boolean).join(" · ");
  const caption = [el("b", {}, choice.caption), " ", el("small", {}, detail)];
  return button(caption, () => page.choose(choice), {
    "data-key": `${choice.verb} ${choice.target}`,
  });
}

/**
 * @param {RaidPage} page
 * @param {RaidReport} report
 * @param {RaidFigure} figure
 * @param {RaidChoice} choice
 */
function orderCard(page, report, figure, choice) {
  const dice = realDice(report, figure, choice);
  const give = () => {
    const rolls = dice.read();
    const { verb, target } = choice;
    return rolls && page.give([{ figure: figure.name, verb, target, rolls }], false);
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
    el(
      "div",
      { class: "row" },
      steadyButton("give", "Give the order", give, { class: "primary" }),
      button("Back", () => page.choose(undefined), { "data-key": "back" }),
    ),
    el("p", { class: "small" }, choice.about),
    choice.checks.map(working),
    dice.fields,
  );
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

/** @param {string} words */
export function capital(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
