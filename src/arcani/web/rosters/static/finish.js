/** After the game: who took part, how it ended, and the points to spend. */

import { el } from "../../static/dom.js";
import { button, field, form } from "../../static/ui.js";
import { submit } from "./editing.js";
import { figureScreen } from "./figure.js";
import { checkbox, figureButton, titled } from "./parts.js";
import { back, go, tell } from "./screens.js";
import { once, roster } from "./state.js";

/** @import { ToFinish } from "#routes" */
/** @import { Screen } from "./screens.js" */

/** @returns {Screen} */
export function afterScreen() {
  return () => {
    const serving = roster.figures.filter((figure) => figure.in_play);
    const paid = serving.filter((figure) => figure.points > 0);
    const rows = paid.map((one) => figureButton(one, () => go(figureScreen(one.id, "Spend"))));
    const heal = once("POST /api/rosters/mine/heal");
    const hurt = serving.some((figure) => figure.condition.length);
    const body = [
      button("Record a scenario", () => go(scenarioScreen()), { class: "primary large" }),
      hurt && button("Heal the survivors", () => tell(heal({}))),
      el("h2", {}, "Points to spend"),
      rows.length ? el("div", { class: "figures" }, rows) : el("p", {}, "Nobody has any."),
    ];
    return { title: "After the game", body };
  };
}

/** @returns {Screen} */
function scenarioScreen() {
  const send = once("POST /api/rosters/mine/scenarios");
  const record = (/** @type {FormData} */ data) => {
    const result = /** @type {ToFinish["result"]} */ (data.get("result"));
    const scenario = String(data.get("scenario"));
    const figures = data.getAll("figure").map(Number);
    return tell(send({ result, scenario, figures, heal: data.has("heal") }), back);
  };
  const results = Object.entries(roster.rules.awards).map(([value, points]) =>
    el(
      "label",
      { class: "choice" },
      el("input", { type: "radio", name: "result", value, required: true }),
      `${titled(value)}\u00a0+${points}`,
    ),
  );
  const muster = roster.figures
    .filter((figure) => !figure.retired)
    .map(({ id, name, in_play }) =>
      checkbox(in_play ? name : `${name} (dead)`, { name: "figure", value: id, checked: in_play }),
    );
  const tickAll = (/** @type {boolean} */ checked) => () => {
    for (const box of muster) Object.assign(box.querySelector("input") ?? {}, { checked });
  };
  const body = form(
    record,
    field("Scenario", el("input", { name: "scenario", autocomplete: "off" })),
    el("fieldset", {}, el("legend", {}, "Result"), el("div", { class: "row spread" }, results)),
    checkbox("Heal the survivors", { name: "heal", checked: true }),
    el("fieldset", {}, el("legend", {}, "Who took part"), muster),
    el("div", { class: "halves" }, button("All", tickAll(true)), button("None", tickAll(false))),
    submit("Award the points"),
  );
  return () => ({ title: "Record a scenario", body, still: true });
}
