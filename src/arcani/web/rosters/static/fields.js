/** The fields of the roster's forms. Each takes its caption, and the name under which it is sent. */

import { el } from "../../static/dom.js";
import { field } from "../../static/ui.js";

/** @import { Attributes } from "../../static/dom.js" */
/** @import { FigureView } from "#routes" */
/** @typedef {Attributes & { help?: string }} Options The input's attributes, and a line under it. */

/** @param {Attributes} kind */
const fieldMaker =
  (kind) =>
  (
    /** @type {string} */ caption,
    /** @type {string} */ name,
    /** @type {Options} */ options = {},
  ) => {
    const { help, ...attributes } = options;
    return field(caption, el("input", { name, ...kind, ...attributes }), help);
  };

export const textField = fieldMaker({ autocomplete: "off" });
export const numberField = fieldMaker({
  type: "number",
  inputmode: "numeric",
  min: 0,
  required: true,
});
export const fileField = fieldMaker({ type: "file" });

export const countField = () => numberField("How many", "count", { value: 1, min: 1 });

/** @param {FigureView} [figure] */
export const descriptionFields = (figure) => [
  textField("Race", "race", { value: figure?.race }),
  textField("Weapon", "weapon", { value: figure?.weapon }),
  textField("Grade", "grade", { value: figure?.grade }),
  field("Notes", el("textarea", { name: "notes", rows: 3 }, figure?.notes)),
];

/** @param {HTMLElement} label A field or a checkbox. */
export const inputOf = (label) => /** @type {HTMLInputElement} */ (label.querySelector("input"));
