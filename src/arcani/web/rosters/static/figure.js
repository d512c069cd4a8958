/** One figure: his actions, his purchases and his card. */

import { el } from "../../static/dom.js";
import { unsent } from "../../static/outbox.js";
import { button, steadyButton } from "../../static/ui.js";
import { checkScreen } from "./check.js";
import { askToDelete, copyScreen, editScreen } from "./editing.js";
import { firstAttempt } from "./options.js";
import {
  about,
  counted,
  dated,
  fold,
  GONE,
  gainLines,
  loading,
  marks,
  profileList,
  skillList,
  toggle,
  uncounted,
  unpublished,
} from "./parts.js";
import { correctionScreen } from "./recruit.js";
import { go, swap } from "./screens.js";
import { change, figureNumbered, guarded, levelsOf, lookUp, roster } from "./state.js";
import { isChanging } from "./unsent.js";

/** @import { Screen } from "./screens.js" */
/** @import { ActionOdds, FigureCard, FigureView, PurchaseView, ToAmend, Wounds } from "#routes" */

/**
 * @typedef {object} Side What a side of the screen is drawn from.
 * @property {FigureView} figure
 * @property {FigureCard | undefined} card Until the server has answered, there is none.
 * @property {boolean} stale Whether he may have changed since the card.
 * @property {ReturnType<typeof fold>} folded
 */

const WOUNDS = /** @type {[Wounds, string][]} */ (
  Object.entries({ none: "Unhurt", light: "Light", heavy: "Heavy", dead: "Dead" })
);
const SIDES = { Act: actSide, Spend: spendSide, Card: cardSide };

/**
 * @param {number} id
 * @param {keyof typeof SIDES} side
 * @returns {Screen}
 */
export function figureScreen(id, side) {
  const folded = fold();
  return () => {
    const figure = figureNumbered(id);
    if (!figure) return GONE;
    const { answer: card, fresh } = lookUp("GET /api/rosters/mine/figures/{number}", {
      number: id,
    });
    const sides = /** @type {(keyof typeof SIDES)[]} */ (Object.keys(SIDES));
    const bar = sides.map((name) =>
      button(name, () => swap(figureScreen(id, name)), {
        "aria-current": name === side,
        "data-key": name,
      }),
    );
    const stale = !fresh || isChanging(id);
    return { title: figure.name, body: SIDES[side]({ figure, card, stale, folded }), bar };
  };
}

/**
 * @param {FigureView} figure
 * @param {string} what
 * @param {ToAmend} changes
 */
function amend(figure, what, changes) {
  const given = guarded(figure, Object.keys(changes), changes);
  const route = "PATCH /api/rosters/mine/figures/{number}";
  const quietly = () => {}; // the screen shows it already
  return change(`${figure.name}: ${what}`, route, given, quietly);
}

/** @param {Side} side */
function actSide({ figure, card, stale }) {
  const needChoices = roster.rules.actions.filter((one) => one.needs_language || !one.difficulty);
  const open = needChoices.map((action) =>
    button(
      `${action.name}…`,
      () => go(checkScreen(figure.id, firstAttempt(action, figure.language))),
      { "data-key": action.key },
    ),
  );
  const tiles = card?.actions.map((odds) => tile(figure, odds));
  return [
    condition(figure),
    el("p", { class: "muted small" }, skillList(figure)),
    isChanging(figure.id) && uncounted(),
    figure.in_play
      ? el("div", { class: "stack at-hand" }, [
          tiles ? el("div", { class: stale ? "actions stale" : "actions" }, tiles) : loading(),
          el("div", { class: "segments loose" }, open),
        ])
      : outOfPlay(figure),
  ];
}

/** @param {FigureView} figure */
function condition(figure) {
  const wounds = WOUNDS.map(([state, caption]) => {
    const pressed = figure.wounds === state;
    const press = () => pressed || amend(figure, caption, { wounds: state });
    return toggle(caption, pressed, press, state);
  });
  const { shaken } = figure;
  const flip = () => amend(figure, shaken ? "steady" : "Shaken", { shaken: !shaken });
  return el(
    "div",
    { class: "condition" },
    el("div", { class: "segments", role: "group", "aria-label": "Wounds" }, wounds),
    steadyButton(`shaken ${figure.id}`, "Shaken", flip, { "aria-pressed": shaken }),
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
  const open = () => go(checkScreen(figure.id, odds.attempt, odds));
  return button(face, open, { "data-key": odds.title });
}

/** @param {FigureView} figure */
function outOfPlay({ name, retired }) {
  return el("p", { class: "notice" }, `${name} is ${retired ? "retired" : "dead"}.`);
}

/** @param {Side} side */
function spendSide({ figure, card, folded }) {
  if (!figure.in_play) return outOfPlay(figure);
  const purse = el(
    "p",
    { class: "purse", role: "status" },
    `${counted(figure.points, "point")} to spend.`,
  );
  if (!card) return [purse, loading()];
  const row = (/** @type {PurchaseView} */ purchase) => offer(figure, purchase);
  const legal = card.purchases.filter((purchase) => !purchase.forbidden);
  const forbidden = card.purchases.filter((purchase) => purchase.forbidden);
  return [
    purse,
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
  const route = "POST /api/rosters/mine/figures/{number}/skills";
  const learn = () =>
    change(`${figure.name}: ${name} ${level}`, route, {
      number: figure.id,
      body: { skill, level },
    });
  // The roster may show a level whose answer was lost. The next is not for sale until that is told.
  const onItsWay = unsent(route).some(
    ({ given }) => given.number === figure.id && given.body.skill === skill,
  );
  const bought = level <= levelsOf(figure)[skill];
  const buy = steadyButton(`buy ${figure.id} ${skill}`, bought ? "Bought" : "Buy", learn, {
    "aria-label": `Buy ${name} ${level} for ${counted(cost, "point")}`,
    disabled: onItsWay || bought || figure.points < cost,
  });
  const lines = [
    el("strong", {}, forbidden ? name : `${name} ${level}`),
    forbidden ? el("span", { class: "muted small" }, forbidden) : gainLines(purchase),
  ];
  return el("li", { class: "beside" }, el("span", { class: "lines" }, lines), !forbidden && buy);
}

/** @param {Side} side */
function cardSide({ figure, card }) {
  const { retired } = figure;
  const turn = retired ? "Recall" : "Retire";
  const tool = (/** @type {string} */ caption, /** @type {() => unknown} */ use) =>
    button(caption, use, { "data-key": caption });
  const tools = el(
    "div",
    { class: "tools at-hand" },
    tool("Edit", () => go(editScreen(figure))),
    tool("Correct his skills", () => go(correctionScreen(figure))),
    tool("Copy", () => go(copyScreen(figure))),
    steadyButton(`retire ${figure.id}`, turn, () => amend(figure, turn, { retired: !retired })),
    tool("Delete", () => askToDelete(figure)),
  );
  const milestones = card?.history.map(({ day, text }) =>
    el(
      "li",
      { class: "beside" },
      el("p", {}, text),
      el("span", { class: "muted small" }, dated(day, "medium")),
    ),
  );
  return [
    el(
      "div",
      { class: "card stack" },
      about(figure) && el("p", { class: "muted" }, about(figure)),
      el("p", {}, `${skillList(figure) || "No skills"}. His own language is ${figure.language}.`),
      profileList(figure),
      figure.notes && el("p", {}, el("i", {}, figure.notes)),
      marks(figure),
    ),
    el(
      "section",
      {},
      el("h2", {}, "History"),
      milestones ? el("ol", { class: "bare log" }, milestones) : loading(),
    ),
    tools,
  ];
}
