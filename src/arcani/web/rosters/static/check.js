/** A check: what the die needs, the tap that gives it, and what comes of it. */

import { ApiError, api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { button } from "../../static/ui.js";
import { blindButtons } from "./blind.js";
import { options } from "./options.js";
import { fold, originTag, unpublished } from "./parts.js";
import { madeCheck, resultScreen } from "./result.js";
import { redraw, swap } from "./screens.js";
import { actionOf, once, roster } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { ActionOdds, ActionTried, CheckMade, DieNeeded, FigureView } from "#routes" */

/**
 * @param {FigureView} figure
 * @param {ActionTried} asked
 * @returns {Screen}
 */
export function checkScreen(figure, asked) {
  const send = once("POST /api/rosters/mine/figures/{number}/checks", { number: figure.id });
  const [working, changing] = [fold(), fold()];
  let attempt = asked;
  /** @type {CheckMade[]} */
  let passed = [];

  /** @param {Partial<ActionTried>} changes */
  function choose(changes) {
    attempt = { ...attempt, ...changes };
    passed = [];
    return redraw();
  }

  /**
   * @param {ActionOdds} odds As they are shown, so that no other check is rolled.
   * @param {number | null} face
   */
  async function roll(odds, face) {
    const rolls = [...passed.map((check) => check.roll), face];
    const answer = await send({ attempt: odds.attempt, rolls });
    const again = () => checkScreen(figure, odds.attempt);
    if ("entry" in answer) return swap(resultScreen(figure, answer.entry, again));
    passed = answer.so_far;
    return redraw();
  }

  return async () => {
    const tried = { number: figure.id, ...attempt };
    const odds = await api("GET /api/rosters/mine/figures/{number}/odds", tried).catch(ifRefused);
    const { needed, allowed } = options(attempt, [figure], choose);
    const more = allowed.length > 0 && changing("Change the terms", allowed);
    const action = actionOf(attempt);
    if (odds instanceof ApiError) {
      const refusal = el("p", { class: "notice bad", role: "alert" }, odds.message);
      return { above: figure.name, title: action.name, body: [refusal, ...needed, more] };
    }
    const next = odds.checks.at(passed.length);
    const again = () => checkScreen(figure, odds.attempt);
    const dice = el(
      "div",
      { class: "stack at-hand" },
      action.blind && blindButtons(figure, odds, again),
      next && pad(next, odds, (face) => roll(odds, face)),
      button("Roll for me", () => roll(odds, null), { class: "primary large" }),
    );
    const body = [
      passed.length ? passed.map(madeCheck) : [stakes(odds), ...needed],
      working("The working", odds.checks.map(steps)),
      more,
      !roster.read_only && dice,
    ];
    return { above: figure.name, title: odds.title, body };
  };
}

/** @param {unknown} error */
function ifRefused(error) {
  if (error instanceof ApiError && !error.passing) return error;
  throw error;
}

/** @param {ActionOdds} odds */
function stakes(odds) {
  const figure = (/** @type {string} */ value, /** @type {string} */ caption) =>
    el("p", {}, el("b", {}, value), el("span", { class: "muted small" }, caption));
  const chance = figure(odds.chance, "chance");
  chance.append(unpublished(odds) || "");
  return el("div", { class: "stakes" }, figure(odds.needs, "on the die"), chance);
}

/** @param {DieNeeded} check */
function steps(check) {
  const lines = check.steps.map(({ text, chance, origin }) =>
    el("tr", {}, el("td", {}, text, " ", originTag(origin)), el("td", { class: "number" }, chance)),
  );
  return el(
    "div",
    { class: "small" },
    el("table", {}, el("tbody", {}, lines)),
    el("p", { class: "muted" }, `Success: ${check.success} Failure: ${check.failure}`),
  );
}

/**
 * The faces of the die. Those that would succeed are marked.
 * @param {DieNeeded} check
 * @param {ActionOdds} odds
 * @param {(face: number) => unknown} roll
 */
function pad(check, odds, roll) {
  const which = odds.checks.length > 1 ? `${check.name} needs ${check.needs}. ` : "";
  const faces = Array.from({ length: roster.rules.die }, (_, index) => index + 1).map((face) =>
    button(face, () => roll(face), { class: face >= (check.lowest ?? Infinity) && "passes" }),
  );
  return el(
    "div",
    { class: "pad", role: "group", "aria-label": "What your die shows" },
    el("p", { class: "small", role: "status" }, el("b", {}, which), "Tap what your die shows."),
    faces,
  );
}
