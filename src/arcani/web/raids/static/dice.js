/** The fields for an order's real dice. A typed throw outlasts its card, and a reload. */

import { el } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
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
export function realDice(report, { name }, { verb, target, checks }) {
  const key = JSON.stringify([report.turn, report.side, name, verb, target]);
  const open = report.in_campaign ? [] : checks.filter((one) => !one.secret);
  const dice = made.get(key) ?? diceFor(open, report.commitment, key);
  made.set(key, dice);
  return dice;
}

/**
 * @param {RaidCheck[]} checks
 * @param {string} commitment The raid's. The throws are kept under it, since several links open a raid.
 * @param {string} key
 */
function diceFor(checks, commitment, key) {
  /** @type {string[]} */
  const typed = recall(`dice ${key}`, commitment) ?? [];
  const inputs = checks.map((_, index) =>
    el("input", { type: "number", min: 0, inputmode: "numeric", value: typed[index] }),
  );
  const labelled = checks.map(({ name }, index) => field(`Your die for ${name}`, inputs[index]));
  const summary = el("summary", {}, "Throw a real die");
  const fold = el("details", { open: typed.some(Boolean) }, summary, labelled);
  const values = () => inputs.map((input) => input.value);
  fold.addEventListener("input", () => keep(`dice ${key}`, values(), commitment));

  /** The faces, with null where Arcani is to roll. If one is no number, it says so and gives none. */
  function read() {
    const wrong = inputs.find((input) => !input.validity.valid);
    if (!wrong) return inputs.map((input) => (input.value ? input.valueAsNumber : null));
    fold.open = true;
    wrong.reportValidity();
  }

  return { fields: checks.length > 0 && fold, read };
}
