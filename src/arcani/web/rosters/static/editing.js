/** Describing, renaming, copying and deleting a figure. */

import { el } from "../../static/dom.js";
import { ask } from "../../static/ui.js";
import { countField, descriptionFields, numberField, textField } from "./fields.js";
import { formScreen } from "./forms.js";
import { counted } from "./parts.js";
import {
  apartFromProfile,
  columnFields,
  columnValues,
  newColumnFields,
  profileIn,
} from "./profile-fields.js";
import { after, home } from "./screens.js";
import { change, guarded, latest } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { FigureView } from "#routes" */

/**
 * The form that edits a figure. It sends only the fields that were changed here.
 * @param {FigureView} figure
 * @returns {Screen}
 */
export function editScreen(figure) {
  /** @type {Record<string, unknown>} Each field that was touched, as it was before. */
  const typedOver = {};
  return formScreen({
    above: figure.name,
    title: "Edit",
    fields: [
      textField("Name", "name", { value: figure.name, required: true }),
      descriptionFields(figure),
      numberField("Points to spend", "points", {
        value: figure.points,
        help: "The log shows a change.",
      }),
      el("h2", {}, "Profile"),
      columnFields(figure),
      newColumnFields(),
    ],
    submit: "Save",
    draft: {
      name: `edit ${figure.id}`,
      reopen: () => editScreen(latest(figure)),
      state: typedOver,
    },
    onInput(name) {
      if (name) typedOver[name] ??= valueFor(figure, name);
    },
    // The refusal says what the other phone wrote, so a second Save replaces that.
    onConflict() {
      for (const name in typedOver) typedOver[name] = valueFor(latest(figure), name);
    },
    async save(values) {
      const names = Object.keys(typedOver).filter(
        (name) => name in values && values[name] !== typedOver[name],
      );
      if (!names.length) return;
      const typed = Object.fromEntries(names.map((name) => [name, values[name]]));
      const [changes, profile] = [apartFromProfile(typed), profileIn(typed)];
      const each = [changes, profile]
        .flatMap(Object.entries)
        .map(([name, text]) => `${name} “${text}”`);
      if (!each.length) return;
      const what = `${figure.name}: ${each.join(", ")}`;
      if (Object.keys(profile).length) changes.profile = profile;
      const was = Object.fromEntries(names.map((name) => [name, typedOver[name]]));
      const given = guarded(
        { ...figure, ...was, profile: profileIn(was) },
        Object.keys(changes),
        changes,
      );
      await change(what, "PATCH /api/rosters/mine/figures/{number}", given);
    },
  });
}

/**
 * What a field of the form holds for a figure.
 * @param {FigureView} figure
 * @param {string} name
 */
const valueFor = (figure, name) => Object({ ...figure, ...columnValues(figure) })[name] ?? "";

/**
 * @param {FigureView} figure
 * @returns {Screen}
 */
export function copyScreen(figure) {
  return formScreen({
    above: figure.name,
    title: "Copy",
    fields: [
      textField("Name", "name", { help: "Left empty, it is his own with a number." }),
      countField(),
    ],
    submit: "Add the copies",
    draft: { name: `copy ${figure.id}`, reopen: () => copyScreen(figure) },
    save: ({ name, count }) =>
      change(
        `${counted(count, "figure")} like ${figure.name}`,
        "POST /api/rosters/mine/figures/{number}/copies",
        guarded(latest(figure), ["skills", "points"], { name: name || null, count }),
      ),
    next: home,
  });
}

/** @param {FigureView} figure */
export function askToDelete(figure) {
  const route = "POST /api/rosters/mine/figures/{number}/removal";
  const given = guarded(figure, ["name", "skills", "points"], {});
  const remove = () => after(change(`Delete ${figure.name}`, route, given), home);
  const words = "This is for a figure made by mistake. Undo in the Log brings him back.";
  ask(`Delete ${figure.name}?`, "Delete him", remove, el("p", {}, words));
}
