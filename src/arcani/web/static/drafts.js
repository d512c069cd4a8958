/**
 * What is entered in a form is kept as a draft until it is saved. A draft that comes back says so,
 * and can be discarded. One that was made from something that has since changed is only offered.
 */

import { el } from "./dom.js";
import { keep, recall } from "./kept.js";
import { button } from "./ui.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {Record<string, string | boolean>} Values By each control's key. */

const FRESH = "This is a draft, and is not saved yet.";
const STALE = "You left a draft here, but things have changed since, so it is not filled in.";

/**
 * Keep what is entered in a form's named controls as a draft, and put back any that was left.
 * A `saved` event on the form ends the draft; `form` and `ask` send one. Discarding it sends
 * `discarded`. The controls' defaults, as their attributes give them, are what it is made from.
 * @template {HTMLElement} Holder
 * @param {string} name Such as `new roster`.
 * @param {Holder} holder The form, or a dialog with one.
 * @param {{ begun?: boolean, occasion?: string, discardable?: boolean }} [more] With `begun`, the
 *   caller has put back what the draft was made from, and checks that on saving. So it is never
 *   stale. A draft from another `occasion`, such as a turn, always is. Unless `discardable`, its
 *   notice has no Discard button.
 */
export function drafted(name, holder, { begun = false, occasion = "", discardable = true } = {}) {
  const form = /** @type {HTMLFormElement} */ (holder.querySelector("form") ?? holder);
  const controls = () =>
    /** @type {Control[]} */ ([...form.querySelectorAll("[name]:not([type=file])")]);
  const left = draftOf(name);
  const madeFrom = recall(`made from ${name}`) ?? {};
  const altered = controls().filter(
    (one) => keyOf(one) in left && left[keyOf(one)] !== defaultOf(one),
  );
  const moved = (/** @type {Control} */ one) =>
    (madeFrom[keyOf(one)] || "") !== (defaultOf(one) || "") ||
    (recall(`occasion of ${name}`) ?? "") !== occasion;
  const stale = !begun && altered.some(moved);

  const note = () => {
    const entered = controls().filter((one) => valueIn(one) !== defaultOf(one));
    keep(`draft ${name}`, valuesOf(entered, valueIn));
    keep(`made from ${name}`, valuesOf(entered, defaultOf));
    keep(`occasion of ${name}`, occasion || null);
  };
  const resume = () => {
    for (const control of altered) setValue(control, left[keyOf(control)]);
  };
  const discard = () => {
    if (!stale) for (const control of controls()) setValue(control, defaultOf(control));
    note();
    form.dispatchEvent(new Event("discarded", { bubbles: true }));
  };
  const notice = draftNotice(discardable && discard, stale && resume);

  if (!stale) resume();
  if (altered.length || begun) form.prepend(notice);
  for (const type of ["input", "change"]) form.addEventListener(type, note);
  form.addEventListener("saved", () => {
    notice.remove();
    endDraft(name);
  });
  return holder;
}

/** @param {string} name Of a form that `drafted` follows, whose draft is no longer wanted. */
export function endDraft(name) {
  for (const part of ["draft", "made from", "occasion of"]) keep(`${part} ${name}`, null);
}

/**
 * What is kept for a form that `drafted` follows under this name.
 * @param {string} name
 * @returns {Values}
 */
export function draftOf(name) {
  return recall(`draft ${name}`) ?? {};
}

/**
 * Say that a draft was left. The notice goes once a button in it is pressed.
 * @param {false | (() => unknown)} discard
 * @param {false | (() => unknown)} [resume] For a stale draft, which is not on show: bring it back.
 */
export function draftNotice(discard, resume = false) {
  /** @type {(caption: string, act: () => unknown) => HTMLElement} */
  const way = (caption, act) =>
    button(caption, async () => {
      await act();
      notice.remove();
    });
  const notice = el(
    "div",
    { class: "notice row spread draft" },
    el("span", { class: "small" }, resume ? STALE : FRESH),
    resume && way("Use the draft", resume),
    discard && way("Discard the draft", discard),
  );
  return notice;
}

/**
 * @param {Control[]} controls
 * @param {(control: Control) => string | boolean} read
 */
function valuesOf(controls, read) {
  const values = controls.map((control) => [keyOf(control), read(control)]);
  return values.length ? Object.fromEntries(values) : null;
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & { type: "checkbox" | "radio" }}
 */
function isTicked(control) {
  return ["checkbox", "radio"].includes(control.type);
}

/** @param {Control} control */
function keyOf(control) {
  return isTicked(control) ? `${control.name}=${control.value}` : control.name;
}

/** @param {Control} control */
function valueIn(control) {
  return isTicked(control) ? control.checked : control.value;
}

/** @param {Control} control */
function defaultOf(control) {
  if (isTicked(control)) return control.defaultChecked;
  if (!(control instanceof HTMLSelectElement)) return control.defaultValue;
  const options = [...control.options];
  return (options.find((one) => one.defaultSelected) ?? options[0])?.value ?? "";
}

/**
 * @param {Control} control
 * @param {string | boolean} value
 */
function setValue(control, value) {
  if (valueIn(control) === value) return;
  Object.assign(control, { [isTicked(control) ? "checked" : "value"]: value });
  control.dispatchEvent(new Event("change", { bubbles: true }));
}
