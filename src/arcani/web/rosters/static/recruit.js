/** Creating figures, and correcting one who was created wrongly. */

import { el, fill } from "../../static/dom.js";
import { field, form } from "../../static/ui.js";
import {
  descriptionFields,
  nameInput,
  numberInput,
  sentOnlyByItsButton,
  submit,
  withDraft,
} from "./forms.js";
import { fold } from "./parts.js";
import { after, back, home } from "./screens.js";
import { change, figureNumbered, levelsOf, roster, seen } from "./state.js";
import { training } from "./training.js";

/** @import { Screen } from "./screens.js" */
/** @import { FigureView } from "#routes" */

/** @returns {Screen} */
export function recruitScreen() {
  const { starting_points: points, starting_points_origin: origin, language } = roster.rules;
  const usual = `The roster's usual is ${points} (${origin}).`;
  const { fields, chosen, update, trained } = training({ skills: {}, points, language }, usual);
  const [name, count, done] = [nameInput(), numberInput("count", 1, 1), submit("")];
  const add = (/** @type {FormData} */ data) => {
    const { another, ...entered } = Object.fromEntries(data);
    const body = { ...entered, ...trained(), name: name.value, count: count.valueAsNumber };
    // All that was typed, since this is what is left of it after a late refusal.
    const typed = ["name", "race", "weapon", "grade", "notes"].map((one) => entered[one]);
    const several = body.count > 1 ? ` × ${body.count}` : "";
    const what = `Add ${typed.filter(Boolean).join(", ")}${several}${levels(body.skills)}`;
    return after(change(what, "POST /api/rosters/mine/figures", { body }), home);
  };
  const body = form(
    add,
    el("div", { class: "naming" }, field("Name", name), field("How many", count)),
    fold()("Race, weapon, grade and notes", descriptionFields()),
    fields,
    done,
  );
  sentOnlyByItsButton(body);
  withDraft("recruit", body, recruitScreen, chosen);
  return () => {
    update();
    const skilled = Object.keys(trained().skills).length > 0;
    fill(done, skilled ? "Add to the roster" : "Add to the roster, unskilled");
    return { title: "New figures", body };
  };
}

/**
 * @param {FigureView} figure
 * @returns {Screen}
 */
export function correctionScreen(figure) {
  const spent = figure.skills.reduce((sum, { level }) => sum + level * roster.rules.level_cost, 0);
  const first = { ...figure, skills: levelsOf(figure), points: figure.points + spent };
  const { fields, chosen, update, trained } = training(first, "All that he has, spent or not.");
  const was = seen([figure], ["skills", "points"]);
  const correct = () => {
    const given = { number: figure.id, body: { ...trained(), seen: was } };
    const what = `Correct ${figure.name}${levels(given.body.skills)}`;
    return after(change(what, "POST /api/rosters/mine/figures/{number}/correction", given), back);
  };
  const body = form(
    correct,
    el("p", { class: "muted small" }, "For a slip in making him. The log shows the correction."),
    fields,
    submit("Save"),
  );
  sentOnlyByItsButton(body);
  const afresh = () => correctionScreen(figureNumbered(figure.id) ?? figure);
  withDraft(`correction ${JSON.stringify(was)}`, body, afresh, chosen);
  return () => {
    update();
    return { above: figure.name, title: "Correct his skills", body };
  };
}

/** @param {Record<string, number>} skills */
function levels(skills) {
  const each = Object.entries(skills).map(([skill, level]) => `${skill} ${level}`);
  return each.length ? ` (${each.join(", ")})` : "";
}
