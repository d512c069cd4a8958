/** After the game: who took part, how it ended, and the points to spend. */

import { ApiError } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { unsent } from "../../static/outbox.js";
import { button, field, form } from "../../static/ui.js";
import { figureScreen } from "./figure.js";
import { sentOnlyByItsButton, submit, touched, withDraft } from "./forms.js";
import { checkbox, figureButton, titled } from "./parts.js";
import { after, back, go } from "./screens.js";
import { change, roster, seen } from "./state.js";

/** @import { ToFinish } from "#routes" */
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
  const twice = checkbox("We played it again: pay for it again", {});
  twice.hidden = true;
  const warned = (/** @type {unknown} */ error) => {
    if (error instanceof ApiError && error.status === 409) {
      twice.hidden = false;
      setTimeout(() => twice.scrollIntoView({ block: "center" })); // once the warning is drawn
    }
    throw error;
  };
  const record = (/** @type {FormData} */ data) => {
    const result = /** @type {ToFinish["result"]} */ (data.get("result"));
    const scenario = String(data.get("scenario"));
    const figures = data.getAll("figure").map(Number);
    const tookPart = roster.figures.filter(({ id }) => figures.includes(id));
    const terms = { heal: data.has("heal"), again: twice.querySelector(":checked") !== null };
    const body = { result, scenario, figures, ...terms, seen: seen(tookPart, ["wounds"]) };
    const what = `${scenario || "A scenario"}, ${result}`;
    return after(change(what, "POST /api/rosters/mine/scenarios", { body }).catch(warned), back);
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
    const boxes = muster.flatMap((label) => label.querySelector("input") ?? []);
    for (const box of boxes) box.checked = checked;
    if (boxes.length) touched(boxes[0]);
  };
  const body = form(
    record,
    field("Scenario", el("input", { name: "scenario", autocomplete: "off" })),
    el("fieldset", {}, el("legend", {}, "Result"), el("div", { class: "row spread" }, results)),
    checkbox(HEAL, { name: "heal", checked: true }),
    el("fieldset", {}, el("legend", {}, "Who took part"), muster),
    el("div", { class: "halves" }, button("All", tickAll(true)), button("None", tickAll(false))),
    submit("Award the points"),
  );
  body.lastChild?.before(twice); // under the warning
  sentOnlyByItsButton(body);
  withDraft("scenario", body, scenarioScreen);
  return () => ({ title: "Record a scenario", body });
}
