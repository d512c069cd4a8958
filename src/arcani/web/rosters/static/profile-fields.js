/** The fields for a figure's profile. A column's field is named by its heading, after a prefix. */

import { ApiError } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { textField } from "./fields.js";
import { roster } from "./state.js";

/** @import { FigureView } from "#routes" */

const PREFIX = "profile:";
const MOST_OFFERED = 60;

/**
 * A figure's columns, by the names of their fields.
 * @param {FigureView} [figure]
 */
export const columnValues = (figure) =>
  Object.fromEntries(
    Object.entries(figure?.profile ?? {}).map(([heading, text]) => [PREFIX + heading, text]),
  );

/**
 * A field for each of his columns, and then for each that only his comrades have.
 * @param {FigureView} [figure]
 */
export function columnFields(figure) {
  const his = columnValues(figure);
  const all = [his, ...roster.figures.map(columnValues)].flatMap(Object.keys);
  /** @type {Map<string, string>} Headings that differ only in case are one column. */
  const names = new Map();
  for (const name of all) if (!names.has(name.toLowerCase())) names.set(name.toLowerCase(), name);
  const fields = [...names.values()]
    .slice(0, MOST_OFFERED)
    .map((name) => textField(name.slice(PREFIX.length), name, { value: his[name] }));
  return fields.length > 0 && el("div", { class: "profile-fields" }, fields);
}

export const newColumnFields = () =>
  el(
    "div",
    { class: "profile-fields" },
    textField("New column", "new-heading", { placeholder: "Such as Cost" }),
    textField("Its text", "new-text"),
  );

/**
 * The profile that some of a form's values make up, with any new column.
 * @param {Record<string, any>} values
 * @returns {Record<string, string>}
 */
export function profileIn(values) {
  const columns = Object.entries(values)
    .filter(([name]) => name.startsWith(PREFIX))
    .map(([name, text]) => [name.slice(PREFIX.length), text]);
  const added = [values["new-heading"]?.trim(), values["new-text"]?.trim()];
  if (added.every(Boolean)) columns.push(added);
  else if (added.some(Boolean)) throw new ApiError(422, "A new column needs a heading and a text.");
  return Object.fromEntries(columns);
}

/**
 * A form's values without those of the profile.
 * @param {Record<string, any>} values
 */
export const apartFromProfile = (values) =>
  Object.fromEntries(
    Object.entries(values).filter(([name]) => !name.startsWith(PREFIX) && !name.startsWith("new-")),
  );
