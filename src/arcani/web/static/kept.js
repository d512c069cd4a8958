/** What this device keeps for the page's link, so that it outlives a reload. */

import { token } from "./link.js";

// A part of the token tells links apart, and is too little to open one.
const PREFIX = `arcani ${token.slice(0, 8)} `;

/** @type {Map<string, string>} Stands in where the browser's storage is off or full. */
const inMemory = new Map();

/**
 * @param {string} name
 * @returns {any} What was kept under that name, or null.
 */
export function recall(name) {
  const stored = inMemory.get(name) ?? inStorage((storage) => storage.getItem(PREFIX + name));
  return JSON.parse(stored ?? "null");
}

/**
 * Keep a value, or with null forget it. The answer is whether it would outlive a reload.
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  inMemory.delete(name);
  const text = JSON.stringify(value);
  if (value !== null && inStorage((storage) => storage.setItem(PREFIX + name, text)) !== null) {
    return true;
  }
  inStorage((storage) => storage.removeItem(PREFIX + name));
  if (value !== null) inMemory.set(name, text);
  return value === null;
}

/** @param {string} start List, in order, the kept names that start so. */
export function namesFrom(start) {
  const ours = (inStorage(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  const names = [...ours.map((key) => key.slice(PREFIX.length)), ...inMemory.keys()];
  return names.filter((name) => name.startsWith(start)).sort();
}

/**
 * Keep what is entered in a form's named controls as a draft, and put back any that was left.
 * A `saved` event on the form ends the draft; `form` and `ask` send one.
 * @template {HTMLElement} Holder
 * @param {string} name Such as `paste 4`. It should hold whatever makes the draft stale.
 * @param {Holder} holder The form, or a dialog with one.
 */
export function drafted(name, holder) {
  const controls = () =>
    /** @type {HTMLInputElement[]} */ ([...holder.querySelectorAll("[name]:not([type=file])")]);
  const ticked = (/** @type {HTMLInputElement} */ { type }) => ["checkbox", "radio"].includes(type);
  const keyOf = (/** @type {HTMLInputElement} */ one) =>
    ticked(one) ? `${one.name}=${one.value}` : one.name;

  /** @type {Record<string, string | boolean>} Only what was touched, so the rest stays fresh. */
  let draft = recall(`draft ${name}`) ?? {};
  for (const control of controls().filter((one) => keyOf(one) in draft)) {
    Object.assign(control, { [ticked(control) ? "checked" : "value"]: draft[keyOf(control)] });
    control.dispatchEvent(new Event("change", { bubbles: true }));
  }
  holder.addEventListener("input", ({ target }) => {
    const touched = /** @type {HTMLInputElement} */ (target).name;
    for (const control of controls().filter((one) => one.name === touched)) {
      draft[keyOf(control)] = ticked(control) ? control.checked : control.value;
    }
    keep(`draft ${name}`, draft);
  });
  holder.addEventListener("saved", () => {
    draft = {};
    keep(`draft ${name}`, null);
  });
  return holder;
}

/**
 * Use localStorage, or return null if it is off or full.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
