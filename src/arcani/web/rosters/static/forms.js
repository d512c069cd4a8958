/** What the roster's forms share. Each keeps a draft until it is saved. */

import { el } from "../../static/dom.js";
import { drafted, keep, recall } from "../../static/kept.js";
import { button, field } from "../../static/ui.js";
import { titled } from "./parts.js";
import { swap } from "./screens.js";

/** @import { Screen } from "./screens.js" */
/** @import { FigureView } from "#routes" */

const WORDS = /** @type {const} */ (["race", "weapon", "grade"]);

/**
 * Keep the form's draft. One that was left is put back, with a way to be rid of it.
 * @template {object} Extra
 * @param {string} name
 * @param {HTMLFormElement} form
 * @param {() => Screen} afresh The same screen, opened again.
 * @param {Extra} extra What else belongs to the draft. It is filled from one that was left, and is
 *   kept at each `input` event.
 */
export function withDraft(name, form, afresh, extra = /** @type {Extra} */ ({})) {
  const left = recall(`begun ${name}`);
  Object.assign(extra, left);
  drafted(name, form);
  form.addEventListener("input", () => keep(`begun ${name}`, extra));
  form.addEventListener("saved", () => keep(`begun ${name}`, null));
  const discard = button("Start afresh", () => {
    form.dispatchEvent(new Event("saved"));
    swap(afresh());
  });
  const words = el("span", { class: "small" }, "This is as you left it, and is not saved yet.");
  if (left) form.prepend(el("div", { class: "notice beside" }, words, discard));
  return form;
}

/**
 * Tell the draft of a change that a script has made.
 * @param {Element} control
 */
export const touched = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));

/**
 * For a form with more to choose further down: Enter puts the keyboard away, and sends nothing.
 * @param {HTMLFormElement} form
 */
export function sentOnlyByItsButton(form) {
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    event.target.blur();
  });
}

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
