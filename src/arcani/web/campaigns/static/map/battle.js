/** A table battle's result: in words, and the form in which it is entered. */

import { el } from "../../../static/dom.js";
import { drafted } from "../../../static/drafts.js";
import { ask, field } from "../../../static/ui.js";
import { capitalised } from "./board.js";

/** @import { BattleResult, PendingBattle, ShownForce } from "#routes" */

const FATES = {
  "": "unhurt",
  light: "lightly wounded",
  serious: "seriously wounded",
  critical: "critically wounded",
  dead: "dead",
};

const FIGURE_FATES = {
  "": "unhurt",
  light: "lightly wounded",
  heavy: "heavily wounded",
  dead: "dead",
  absent: "not there",
};

/** @param {PendingBattle} battle */
export function battleInWords({ at, sides, by_dice, result, unconfirmed }) {
  const heading = el("b", {}, `Battle at ${at}: ${sides.join(" against ")}. `);
  if (by_dice) return el("p", {}, heading, "Dice settle it as the turn resolves.");
  if (!result) return el("p", {}, heading, "Fight it on the table. The turn waits for its result.");
  const hurt = Object.entries(result.casualties ?? {}).map(
    ([name, health]) =>
      ` ${fighter(name)} is ${FATES[/** @type {keyof typeof FATES} */ (health)]}.`,
  );
  for (const [roster, fates] of Object.entries(result.figures ?? {})) {
    const said = Object.entries(fates).map(
      ([name, fate]) => `${name} ${FIGURE_FATES[/** @type {keyof typeof FIGURE_FATES} */ (fate)]}`,
    );
    hurt.push(` In ${roster}: ${said.join(", ")}.`);
  }
  const state = unconfirmed.length
    ? `${unconfirmed.join(" and ")} must confirm it.`
    : "It is agreed.";
  return el("p", {}, heading, `Won by ${result.winner}.${hurt.join("")} ${state}`);
}

/**
 * @param {PendingBattle} battle
 * @param {ShownForce[]} forces The rosters that its result will pay.
 * @param {(result: BattleResult) => unknown} enter
 * @param {string} [draft] The name under which it is kept until it is entered.
 */
export function askResult({ at, sides, fighters, result }, forces, enter, draft) {
  const side = (/** @type {string} */ name) => {
    const checked = name === result?.winner;
    const radio = el("input", {
      type: "radio",
      name: "winner",
      value: name,
      required: true,
      checked,
    });
    return el("label", { class: "choice" }, radio, name);
  };
  const fate = (/** @type {string} */ name) => {
    const options = Object.entries(FATES).map(([value, words]) =>
      el("option", { value, selected: value === result?.casualties?.[name] }, capitalised(words)),
    );
    return field(fighter(name), el("select", { name }, options));
  };
  const submit = (/** @type {FormData} */ data) => {
    const hurt = fighters.map((name) => [name, String(data.get(name))]).filter(([, how]) => how);
    const figures = forces.flatMap(({ roster, figures }) => {
      const fates = figures.map((name) => [name, data.get(JSON.stringify([roster, name]))]);
      const marked = fates.filter(([, fate]) => fate);
      return marked.length ? [[roster, Object.fromEntries(marked)]] : [];
    });
    return enter({
      at,
      winner: String(data.get("winner")),
      casualties: Object.fromEntries(hurt),
      figures: Object.fromEntries(figures),
    });
  };
  const winner = el("fieldset", {}, el("legend", {}, "Who won?"), sides.map(side));
  const rosters = forces.map((force) => rosterFields(force, result?.figures?.[force.roster] ?? {}));
  const fields = [winner, ...fighters.map(fate), ...rosters];
  const asked = ask(`The battle at ${at}`, "Enter the result", submit, fields);
  if (draft) drafted(draft, asked);
}

/**
 * @param {ShownForce} force
 * @param {Record<string, string>} fates
 */
function rosterFields({ kingdom, roster, figures }, fates) {
  const fate = (/** @type {string} */ name) => {
    const options = Object.entries(FIGURE_FATES).map(([value, words]) =>
      el("option", { value, selected: value === fates[name] }, capitalised(words)),
    );
    return field(name, el("select", { name: JSON.stringify([roster, name]) }, options));
  };
  return el(
    "details",
    { open: Object.keys(fates).length > 0 },
    el("summary", {}, `Wounds in ${roster} (${kingdom})`),
    el("div", { class: "stack" }, figures.map(fate)),
  );
}

/** @param {string} id */
function fighter(id) {
  const [kingdom, name] = id.split("/");
  return `${name} of ${kingdom}`;
}
