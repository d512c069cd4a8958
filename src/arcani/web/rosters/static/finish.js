/** After the game: who took part, how it ended, and the points to spend. */

import { el } from "../../static/dom.js";
import { unsent } from "../../static/outbox.js";
import { button, choice } from "../../static/ui.js";
import { inputOf, textField } from "./fields.js";
import { figureScreen } from "./figure.js";
import { formScreen, touched } from "./forms.js";
import { figureButton, titled } from "./parts.js";
import { go } from "./screens.js";
import { change, roster, seen } from "./state.js";

/** @import { Screen } from "./screens.js" */

const HEAL = "Heal the survivors";
const CONDITION = ["wounds", "shaken"];

/** @returns {Screen} */
export function afterScreen() {
  return () => {
    const serving = roster.figures.filter((figure) => figure.in_play);
    const paid = serving.filter((figure) => figure.points > 0);
    const rows = paid.map((one) => figureButton(one, () => go(figureScreen(one.id, "Spend"))));
    const route = "POST /api/rosters/mine/heal";
    const heal = () => change(HEAL, route, { body: { seen: seen(serving, CONDITION) } });
    const hurt = serving.some((figure) => figure.condition.length);
    const body = [
      button("Record a scenario", () => go(scenarioScreen()), {
        class: "primary large",
        "data-key": "record",
      }),
      hurt && button(HEAL, heal, { disabled: unsent(route).length > 0, "data-key": HEAL }),
      el("h2", {}, "Points to spend"),
      rows.length ? el("div", { class: "figures" }, rows) : el("p", {}, "Nobody has any."),
    ];
    return { title: "After the game", body };
  };
}

/** @returns {Screen} */
function scenarioScreen() {
  const twice = choice("We played it again: pay for it again", {});
  const results = Object.entries(roster.rules.awards).map(([value, points]) =>
    choice(`${titled(value)}\u00a0+${points}`, {
      type: "radio",
      name: "result",
      value,
      required: true,
    }),
  );
  const muster = roster.figures
    .filter((figure) => !figure.retired)
    .map(({ id, name, in_play }) =>
      choice(in_play ? name : `${name} (dead)`, { name: "figure", value: id, checked: in_play }),
    );
  const tickAll = (/** @type {boolean} */ checked) => () => {
    for (const label of muster) inputOf(label).checked = checked;
    if (muster.length) touched(inputOf(muster[0]));
  };
  return formScreen({
    title: "Record a scenario",
    fields: [
      textField("Scenario", "scenario"),
      el("fieldset", {}, el("legend", {}, "Result"), el("div", { class: "row spread" }, results)),
      choice(HEAL, { name: "heal", checked: true }),
      el("fieldset", {}, el("legend", {}, "Who took part"), muster),
      el("div", { class: "halves" }, button("All", tickAll(true)), button("None", tickAll(false))),
    ],
    submit: "Award the points",
    long: true,
    draft: { name: "scenario", reopen: scenarioScreen },
    onConflict: () => twice,
    save({ scenario, result }, data) {
      const figures = data.getAll("figure").map(Number);
      const tookPart = roster.figures.filter(({ id }) => figures.includes(id));
      const terms = { heal: data.has("heal"), again: inputOf(twice).checked };
      const body = { result, scenario, figures, ...terms, seen: seen(tookPart, ["wounds"]) };
      const what = `${scenario || "A scenario"}, ${result}`;
      return change(what, "POST /api/rosters/mine/scenarios", { body });
    },
  });
}
