/** Describing, renaming, copying and deleting a figure. */

import { ApiError } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { ask, field, form } from "../../static/ui.js";
import { descriptionFields, nameInput, numberInput, submit, touched, withDraft } from "./forms.js";
import { counted } from "./parts.js";
import { after, back, home } from "./screens.js";
import { change, figureNumbered, seen } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { FigureView } from "#routes" */

/**
 * Only what was changed here is sent, and only over the words that it was typed over.
 * @param {FigureView} figure
 * @returns {Screen}
 */
export function editScreen(figure) {
  const { id } = figure;
  /** @type {Record<string, unknown>} Each field that was touched, as it was before. */
  const typedOver = {};
  const fieldOf = (/** @type {FigureView} */ one, /** @type {string} */ name) =>
    seen([one], [name])[id][name];

  /** @param {FormData} data */
  async function save(data) {
    const changed = [...data].filter(
      ([name, value]) => name in typedOver && value !== String(typedOver[name]),
    );
    if (!changed.length) return back();
    const what = `${figure.name}: ${changed.map(([name, value]) => `${name} “${value}”`).join(", ")}`;
    const was = Object.fromEntries(changed.map(([name]) => [name, typedOver[name]]));
    const values = changed.map(([name, value]) => [
      name,
      name === "points" ? Number(value) : value,
    ]);
    const given = { number: id, body: { ...Object.fromEntries(values), seen: { [id]: was } } };
    await after(change(what, "PATCH /api/rosters/mine/figures/{number}", given).catch(told), back);
  }

  /**
   * A refusal says what the other phone wrote, so a second Save replaces that.
   * @param {unknown} error
   */
  function told(error) {
    if (error instanceof ApiError && error.status === 409) {
      const latest = figureNumbered(id) ?? figure;
      for (const name in typedOver) typedOver[name] = fieldOf(latest, name);
      touched(body);
    }
    throw error;
  }

  const body = form(
    save,
    field("Name", nameInput(figure.name)),
    descriptionFields(figure),
    field("Points to spend", numberInput("points", figure.points, 0), "The log shows a change."),
    submit("Save"),
  );
  body.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return;
    typedOver[target.name] ??= fieldOf(figure, target.name);
  });
  withDraft(`edit ${id}`, body, () => editScreen(figureNumbered(id) ?? figure), typedOver);
  return () => ({ above: figure.name, title: "Edit", body });
}

/**
 * @param {FigureView} figure
 * @returns {Screen}
 */
export function copyScreen(figure) {
  const [name, count] = [el("input", { name: "name" }), numberInput("count", 1, 1)];
  const copy = () => {
    const copies = { name: name.value || null, count: count.valueAsNumber };
    const original = seen([figureNumbered(figure.id) ?? figure], ["skills", "points"]);
    const given = { number: figure.id, body: { ...copies, seen: original } };
    const what = `${counted(copies.count, "figure")} like ${figure.name}`;
    return after(change(what, "POST /api/rosters/mine/figures/{number}/copies", given), home);
  };
  const body = form(
    copy,
    field("Name", name, "Left empty, it is his own with a number."),
    field("How many", count),
    submit("Add the copies"),
  );
  withDraft(`copy ${figure.id}`, body, () => copyScreen(figure));
  return () => ({ above: figure.name, title: "Copy", body });
}

/** @param {FigureView} figure */
export function askToDelete(figure) {
  const given = { number: figure.id, body: { seen: seen([figure], ["name", "skills", "points"]) } };
  const remove = () =>
    after(
      change(`Delete ${figure.name}`, "POST /api/rosters/mine/figures/{number}/removal", given),
      home,
    );
  const words = "This is for a figure made by mistake. Undo in the Log brings him back.";
  ask(`Delete ${figure.name}?`, "Delete him", remove, el("p", {}, words));
}
