/** A check: what the die needs, the tap that gives it, and what comes of it. */

import { el } from "../../static/dom.js";
import { button, toast } from "../../static/ui.js";
import { blindButtons, ODDS_FIELDS } from "./blind.js";
import { options } from "./options.js";
import { fold, GONE, loading, originTag, uncounted, unpublished } from "./parts.js";
import { resultScreen } from "./result.js";
import { current, draw, ignoreDoubleTap, swap } from "./screens.js";
import { actionOf, change, figureNumbered, guarded, lookUp, roster } from "./state.js";
import { isChanging, unsentCheck } from "./unsent.js";

/** @import { Screen } from "./screens.js" */
/** @import { ActionOdds, ActionTried, DieNeeded, FigureView } from "#routes" */

/**
 * @param {number} id
 * @param {ActionTried} asked
 * @param {ActionOdds} [known] The odds of that attempt, if the last screen showed them.
 * @returns {Screen}
 */
export function checkScreen(id, asked, known) {
  const [working, changing] = [fold(), fold()];
  let attempt = asked;
  let odds = known;
  /** @type {number[]} The real dice that have succeeded so far. */
  let passed = [];

  /** @param {Partial<ActionTried>} changes */
  function choose(changes) {
    attempt = { ...attempt, ...changes };
    passed = [];
    draw();
  }

  /** @param {number[]} faces */
  function awaitNextDie(faces) {
    passed = faces;
    draw();
    ignoreDoubleTap();
  }

  /**
   * @param {FigureView} figure
   * @param {ActionOdds} shown So that no other check is rolled.
   */
  function dice(figure, shown) {
    const again = () => checkScreen(id, shown.attempt, shown);
    const [next, following] = shown.checks.slice(passed.length);
    const roll = (/** @type {number | null} */ face) => {
      if (face && following && face >= (next.lowest ?? Infinity)) {
        return awaitNextDie([...passed, face]);
      }
      const rolls = [...passed, face];
      return change(
        `${figure.name}: ${shown.title}, ${rolls.map((one) => one ?? "Arcani to roll").join(" then ")}`,
        "POST /api/rosters/mine/figures/{number}/checks",
        guarded(figure, ODDS_FIELDS, { attempt: shown.attempt, rolls }),
        (answer) => {
          if ("so_far" in answer) awaitNextDie(answer.so_far.map((check) => check.roll));
          else if (current() === screen) swap(resultScreen(figure, answer.entry, again));
          else toast(answer.entry.text);
        },
      );
    };
    return [
      actionOf(attempt).blind && blindButtons(figure, shown, again),
      next && pad(next, shown, roll),
      button("Roll for me", () => roll(null), { class: "primary large", "data-key": "roll" }),
    ];
  }

  /** @type {Screen} */
  const screen = () => {
    const figure = figureNumbered(id);
    if (!figure) return GONE;
    const found = lookUp("GET /api/rosters/mine/figures/{number}/odds", { number: id, ...attempt });
    odds = found.answer ?? odds;
    const { needed, allowed } = options(attempt, [figure], choose);
    const more = allowed.length > 0 && changing("Change the terms", allowed);
    if (found.refusal || !odds) {
      const why = found.refusal && el("p", { class: "notice bad", role: "alert" }, found.refusal);
      const body = [why || loading(), ...needed, more];
      return { above: figure.name, title: actionOf(attempt).name, body };
    }
    const otherTerms = !found.answer && !(known && attempt === asked);
    const sent = unsentCheck(id, attempt.action);
    const { checks } = odds;
    const soFar = passed.map((face, index) =>
      el("p", { class: "made good" }, `${checks[index]?.name}: your ${face} succeeds.`),
    );
    const body = [
      passed.length ? soFar : [stakes(odds, otherTerms), ...needed],
      isChanging(id) && uncounted(),
      working("The working", checks.map(steps)),
      more,
      sent && el("p", { class: "notice at-hand", role: "status" }, `On its way: ${sent.what}.`),
      !sent && el("fieldset", { class: "stack at-hand", disabled: otherTerms }, dice(figure, odds)),
    ];
    return { above: figure.name, title: odds.title, body };
  };
  return screen;
}

/**
 * @param {ActionOdds} odds
 * @param {boolean} stale
 */
function stakes(odds, stale) {
  const figure = (/** @type {string} */ value, /** @type {string} */ caption) =>
    el("p", {}, el("b", {}, value), el("span", { class: "muted small" }, caption));
  const chance = figure(odds.chance, "chance");
  chance.append(unpublished(odds) || "");
  return el(
    "div",
    { class: stale ? "stakes stale" : "stakes" },
    figure(odds.needs, "on the die"),
    chance,
  );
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
    button(face, () => roll(face), {
      class: face >= (check.lowest ?? Infinity) && "passes",
      "data-key": `face ${face}`,
    }),
  );
  return el(
    "div",
    { class: "pad", role: "group", "aria-label": "What your die shows" },
    el("p", { class: "small", role: "status" }, el("b", {}, which), "Tap what your die shows."),
    faces,
  );
}
