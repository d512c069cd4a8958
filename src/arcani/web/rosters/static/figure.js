/** One figure: his actions, his purchases and his card. */

import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { button } from "../../static/ui.js";
import { checkScreen } from "./check.js";
import { copyScreen, editScreen } from "./editing.js";
import { firstAttempt } from "./options.js";
import { about, counted, fold, gainLines, marks, skillList, toggle, unpublished } from "./parts.js";
import { go, redraw, swap, tell } from "./screens.js";
import { once, roster } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { ActionOdds, FigureCard, FigureView, PurchaseView, ToAmend, Wounds } from "#routes" */

const WOUNDS = /** @type {[Wounds, string][]} */ (
  Object.entries({ none: "Unhurt", light: "Light", heavy: "Heavy", dead: "Dead" })
);
const SIDES = { Act: acting, Spend: spending, Card: describing };

/**
 * @param {number} id
 * @param {keyof typeof SIDES} side
 * @returns {Screen}
 */
export function figureScreen(id, side) {
  const folded = fold();
  return async () => {
    if (!roster.figures.some((figure) => figure.id === id)) {
      return { title: "This figure has gone", body: el("p", {}, "Adding him was undone.") };
    }
    const card = await api("GET /api/rosters/mine/figures/{number}", { number: id });
    const sides = /** @type {(keyof typeof SIDES)[]} */ (Object.keys(SIDES));
    const bar = sides
      .filter((name) => name !== "Spend" || !roster.read_only)
      .map((name) =>
        button(name, () => swap(figureScreen(id, name)), { "aria-current": name === side }),
      );
    return { title: card.figure.name, body: SIDES[side](card, folded), bar };
  };
}

/**
 * @param {FigureView} figure
 * @param {ToAmend} changes
 */
function amending(figure, changes) {
  const send = once("PATCH /api/rosters/mine/figures/{number}", { number: figure.id });
  return () => send(changes).then(redraw);
}

/** @param {FigureCard} card */
function acting({ figure, actions }) {
  const needChoices = roster.rules.actions.filter((one) => one.needs_language || !one.difficulty);
  const open = needChoices.map((action) =>
    button(`${action.name}…`, () => go(checkScreen(figure, firstAttempt(action, figure.language)))),
  );
  const tiles = actions.map((odds) => tile(figure, odds));
  return [
    roster.read_only ? marks(figure) : condition(figure),
    el("p", { class: "muted small" }, skillList(figure)),
    figure.in_play
      ? el("div", { class: "stack at-hand" }, [
          el("div", { class: "actions" }, tiles),
          el("div", { class: "segments loose" }, open),
        ])
      : outOfPlay(figure),
  ];
}

/** @param {FigureView} figure */
function condition(figure) {
  const wounds = WOUNDS.map(([state, caption]) => {
    const pressed = figure.wounds === state;
    return toggle(caption, pressed, pressed ? redraw : amending(figure, { wounds: state }), state);
  });
  return el(
    "div",
    { class: "condition" },
    el("div", { class: "segments", role: "group", "aria-label": "Wounds" }, wounds),
    toggle("Shaken", figure.shaken, amending(figure, { shaken: !figure.shaken }), "shaken"),
  );
}

/**
 * @param {FigureView} figure
 * @param {ActionOdds} odds
 */
function tile(figure, odds) {
  const face = [
    el("span", { class: "name" }, odds.title),
    el("span", { class: "muted chance" }, odds.chance, " ", unpublished(odds)),
    el("b", { class: odds.checks.length === 1 ? "needs" : "needs both" }, odds.needs),
  ];
  return button(face, () => go(checkScreen(figure, odds.attempt)), { "data-key": odds.title });
}

/** @param {FigureView} figure */
function outOfPlay({ name, retired }) {
  return el("p", { class: "notice" }, `${name} is ${retired ? "retired" : "dead"}.`);
}

/**
 * @param {FigureCard} card
 * @param {ReturnType<typeof fold>} folded
 */
function spending({ figure, purchases }, folded) {
  if (!figure.in_play) return outOfPlay(figure);
  const row = (/** @type {PurchaseView} */ purchase) => offer(figure, purchase);
  const legal = purchases.filter((purchase) => !purchase.forbidden);
  const forbidden = purchases.filter((purchase) => purchase.forbidden);
  const purse = `${counted(figure.points, "point")} to spend.`;
  return [
    el("p", { class: "purse", role: "status" }, purse),
    el("ul", { class: "bare offers" }, legal.map(row)),
    forbidden.length > 0 &&
      folded("What he cannot buy, and why", el("ul", { class: "bare offers" }, forbidden.map(row))),
  ];
}

/**
 * @param {FigureView} figure
 * @param {PurchaseView} purchase
 */
function offer(figure, purchase) {
  const { skill, name, level, cost, forbidden } = purchase;
  const learn = once("POST /api/rosters/mine/figures/{number}/skills", { number: figure.id });
  const buy = button("Buy", () => tell(learn({ skill, level })), {
    "aria-label": `Buy ${name} ${level} for ${counted(cost, "point")}`,
    "data-key": skill,
  });
  const lines = [
    el("strong", {}, forbidden ? name : `${name} ${level}`),
    forbidden ? el("span", { class: "muted small" }, forbidden) : gainLines(purchase),
  ];
  return el("li", { class: "beside" }, el("span", { class: "lines" }, lines), !forbidden && buy);
}

/** @param {FigureCard} card */
function describing({ figure, history }) {
  const retire = amending(figure, { retired: !figure.retired });
  const tools = el(
    "div",
    { class: "segments loose at-hand" },
    button("Edit", () => go(editScreen(figure))),
    button("Copy", () => go(copyScreen(figure))),
    button(figure.retired ? "Recall" : "Retire", retire, { "data-key": "retire" }),
  );
  const milestones = history.map(({ day, text }) =>
    el("li", { class: "beside" }, el("p", {}, text), el("time", { class: "muted small" }, day)),
  );
  return [
    el(
      "div",
      { class: "card stack" },
      about(figure) && el("p", { class: "muted" }, about(figure)),
      el("p", {}, `${skillList(figure) || "No skills"}. His own language is ${figure.language}.`),
      figure.notes && el("p", {}, el("i", {}, figure.notes)),
      marks(figure),
    ),
    el("section", {}, el("h2", {}, "History"), el("ol", { class: "bare log" }, milestones)),
    !roster.read_only && tools,
  ];
}
