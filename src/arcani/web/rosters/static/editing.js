/** Describing, renaming, copying and deleting a figure. */

import { el } from "../../static/dom.js";
import { ask } from "../../static/ui.js";
import { countField, descriptionFields, numberField, textField } from "./fields.js";
import { formScreen } from "./forms.js";
import { counted } from "./parts.js";
import { after, home } from "./screens.js";
import { change, guarded, latest } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { FigureView } from "#routes" */

/**
 * The form that edits a figure. It sends only the fields that were changed here.
 * @param {FigureView & Record<string, unknown>} figure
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
    ],
    submit: "Save",
    draft: {
      name: `edit ${figure.id}`,
      reopen: () => editScreen(latest(figure)),
      state: typedOver,
    },
    onInput(name) {
      if (name) typedOver[name] ??= figure[name];
    },
    // The refusal says what the other phone wrote, so a second Save replaces that.
    onConflict() {
      for (const name in typedOver) typedOver[name] = Object(latest(figure))[name];
    },
    async save(values) {
      const names = Object.keys(typedOver).filter((name) => values[name] !== typedOver[name]);
      if (!names.length) return;
      const what = `${figure.name}: ${names.map((name) => `${name} “${values[name]}”`).join(", ")}`;
      const changes = Object.fromEntries(names.map((name) => [name, values[name]]));
      const given = guarded({ ...figure, ...typedOver }, names, changes);
      await change(what, "PATCH /api/rosters/mine/figures/{number}", given);
    },
  });
}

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
