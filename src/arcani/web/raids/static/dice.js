/** The fields for an order's real dice. They are made once, so that a throw outlasts its card. */

import { el } from "../../static/dom.js";
import { field } from "../../static/ui.js";

/** @import { RaidCheck, RaidChoice, RaidFigure, RaidReport } from "#routes" */

/** @type {Map<string, ReturnType<typeof diceFor>>} By turn, figure and order. */
const made = new Map();

/**
 * The dice of this order in this turn, with whatever has been typed for it.
 * @param {RaidReport} report
 * @param {RaidFigure} figure
 * @param {RaidChoice} choice
 */
export function realDice({ turn, side, in_campaign }, { name }, { verb, target, checks }) {
  const key = JSON.stringify([turn, side, name, verb, target]);
  const dice = made.get(key) ?? diceFor(in_campaign ? [] : checks.filter((one) => !one.secret));
  made.set(key, dice);
  return dice;
}

/** @param {RaidCheck[]} checks */
function diceFor(checks) {
  const inputs = checks.map(() => el("input", { type: "number", min: 0, inputmode: "numeric" }));
  const labelled = checks.map(({ name }, index) => field(`Your die for ${name}`, inputs[index]));
  const fold = el("details", {}, el("summary", {}, "Throw a real die"), labelled);

  /** The faces, with null where Arcani is to roll. If one is no number, it says so and gives none. */
  function read() {
    const wrong = inputs.find((input) => !input.validity.valid);
    if (!wrong) return inputs.map((input) => (input.value ? input.valueAsNumber : null));
    fold.open = true;
    wrong.reportValidity();
  }

  return { fields: checks.length > 0 && fold, read };
}
