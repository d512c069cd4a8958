/** The forms that describe, rename and copy a figure. */

import { el } from "../../static/dom.js";
import { field, form } from "../../static/ui.js";
import { titled } from "./parts.js";
import { back, home, tell } from "./screens.js";
import { once } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { FigureView } from "#routes" */

const WORDS = /** @type {const} */ (["race", "weapon", "grade"]);

/** @param {string} caption */
export const submit = (caption) => el("button", { class: "primary large" }, caption);

/** @param {string} [value] */
export const nameInput = (value) =>
  el("input", { name: "name", value, required: true, autocomplete: "off" });

/**
 * @param {string} name
 * @param {number} value
 * @param {number} min
 */
export const numberInput = (name, value, min) =>
  el("input", { name, value, min, type: "number", inputmode: "numeric", required: true });

/** @param {FigureView} [figure] */
export function descriptionFields(figure) {
  return [
    ...WORDS.map((name) => field(titled(name), el("input", { name, value: figure?.[name] }))),
    field("Notes", el("textarea", { name: "notes", rows: 3 }, figure?.notes)),
  ];
}

/**
 * @param {FigureView} figure
 * @returns {Screen}
 */
export function editScreen(figure) {
  const send = once("PATCH /api/rosters/mine/figures/{number}", { number: figure.id });
  // Only what was changed here is sent, so that another phone's change to the rest survives.
  const save = (/** @type {FormData} */ data) => {
    const before = new Map(Object.entries(figure));
    const changes = [...data].filter(([name, value]) => value !== String(before.get(name)));
    return changes.length ? tell(send(Object.fromEntries(changes)), back) : back();
  };
  const body = form(
    save,
    field("Name", nameInput(figure.name)),
    descriptionFields(figure),
    field("Points to spend", numberInput("points", figure.points, 0), "The log shows a change."),
    submit("Save"),
  );
  return () => ({ above: figure.name, title: "Edit", body, still: true });
}

/**
 * @param {FigureView} figure
 * @returns {Screen}
 */
export function copyScreen(figure) {
  const send = once("POST /api/rosters/mine/figures/{number}/copies", { number: figure.id });
  const [name, count] = [el("input", { name: "name" }), numberInput("count", 1, 1)];
  const body = form(
    () => tell(send({ name: name.value || null, count: count.valueAsNumber }), home),
    field("Name", name, "Left empty, it is his own with a number."),
    field("How many", count),
    submit("Add the copies"),
  );
  return () => ({ above: figure.name, title: "Copy", body, still: true });
}
