/** Creating figures, and correcting one who was created wrongly. */

import { el } from "../../static/dom.js";
import { countField, descriptionFields, textField } from "./fields.js";
import { formScreen } from "./forms.js";
import { fold } from "./parts.js";
import { columnFields, profileIn } from "./profile-fields.js";
import { home } from "./screens.js";
import { change, guarded, latest, levelsOf, roster, seen } from "./state.js";
import { training } from "./training.js";

/** @import { Screen } from "./screens.js" */
/** @import { FigureView } from "#routes" */

/** @returns {Screen} */
export function recruitScreen() {
  const { starting_points: points, starting_points_origin: origin, language } = roster.rules;
  const usual = `The roster's usual is ${points} (${origin}).`;
  const { fields, chosen, update, trained } = training({ skills: {}, points, language }, usual);
  return formScreen({
    title: "New figures",
    fields: [
      el("div", { class: "naming" }, textField("Name", "name", { required: true }), countField()),
      fold()("Race, weapon, grade and notes", descriptionFields(), columnFields()),
      ...fields,
    ],
    submit: () => (levels(trained().skills) ? "Add to the roster" : "Add to the roster, unskilled"),
    long: true,
    draft: { name: "recruit", reopen: recruitScreen, state: chosen },
    onDraw: update,
    save({ name, count, race, weapon, grade, notes, ...rest }) {
      const profile = profileIn(rest);
      const body = { name, count, race, weapon, grade, notes, profile, ...trained() };
      // All that was typed, since this is what is left of it after a late refusal.
      const typed = [name, race, weapon, grade, notes, ...Object.values(profile)]
        .filter(Boolean)
        .join(", ");
      const what = `Add ${typed}${count > 1 ? ` × ${count}` : ""}${levels(body.skills)}`;
      return change(what, "POST /api/rosters/mine/figures", { body });
    },
    next: home,
  });
}

/**
 * @param {FigureView} figure
 * @returns {Screen}
 */
export function correctionScreen(figure) {
  const spent = figure.skills.reduce((sum, { level }) => sum + level * roster.rules.level_cost, 0);
  const first = { ...figure, skills: levelsOf(figure), points: figure.points + spent };
  const { fields, chosen, update, trained } = training(first, "All that he has, spent or not.");
  const name = `correction ${JSON.stringify(seen([figure], ["skills", "points"]))}`;
  return formScreen({
    above: figure.name,
    title: "Correct his skills",
    fields: [
      el("p", { class: "muted small" }, "For a slip in making him. The log shows the correction."),
      ...fields,
    ],
    submit: "Save",
    long: true,
    draft: { name, reopen: () => correctionScreen(latest(figure)), state: chosen },
    onDraw: update,
    save: () =>
      change(
        `Correct ${figure.name}${levels(trained().skills)}`,
        "POST /api/rosters/mine/figures/{number}/correction",
        guarded(figure, ["skills", "points"], trained()),
      ),
  });
}

/** @param {Record<string, number>} skills */
function levels(skills) {
  const each = Object.entries(skills).map(([skill, level]) => `${skill} ${level}`);
  return each.length ? ` (${each.join(", ")})` : "";
}
