/** The editors' form controls, and a dialog that edits one entry with them. */

import { el } from "../../static/dom.js";
import { ask, button, field } from "../../static/ui.js";

/** @import { Attributes, Child } from "../../static/dom.js" */

/** @typedef {string | [value: string, caption: string]} Option */

/**
 * @param {string} caption
 * @param {string} name
 * @param {string | number | null | undefined} value
 * @param {Attributes & { help?: string }} [more]
 */
export function input(caption, name, value, { help, ...more } = {}) {
  const marks = { name, value, required: true, autocomplete: "off", "data-key": name, ...more };
  return field(caption, el("input", marks), help);
}

/**
 * An optional field for a few lines of text.
 * @param {string} caption
 * @param {string} name
 * @param {string | null | undefined} text
 * @param {Attributes & { help?: string }} [more]
 */
export function textBox(caption, name, text, { help, ...more } = {}) {
  return field(caption, el("textarea", { name, rows: 3, "data-key": name, ...more }, text), help);
}

/**
 * @param {string} caption
 * @param {string} name
 * @param {number | null | undefined} value
 * @param {Attributes & { help?: string }} [more]
 */
export const number = (caption, name, value, more) =>
  input(caption, name, value, { type: "number", min: 0, ...more });

/**
 * @param {string} caption
 * @param {string} name
 * @param {string | null | undefined} chosen
 * @param {Option[]} options
 * @param {Attributes} [more]
 */
export function select(caption, name, chosen, options, more) {
  const items = options.map((option) => {
    const [value, words] = typeof option === "string" ? [option, option] : option;
    return el("option", { value, selected: value === chosen }, words);
  });
  return field(caption, el("select", { name, "data-key": name, ...more }, items));
}

/**
 * @param {string} caption
 * @param {string} name
 * @param {boolean | undefined} checked
 * @param {Attributes} [more]
 */
export function tick(caption, name, checked, more) {
  const box = el("input", { type: "checkbox", name, checked, "data-key": name, ...more });
  return el("label", { class: "choice" }, box, caption);
}

/**
 * Lay controls out in two columns.
 * @param {...Child} children
 */
export const pair = (...children) => el("div", { class: "pair" }, ...children);

/**
 * A copy of an entry with the values of a form's enabled controls, each in its control's type.
 * @template {object} Entry
 * @param {Entry} entry
 * @param {Element} holder
 * @returns {Entry}
 */
export function filledIn(entry, holder) {
  const controls = /** @type {HTMLInputElement[]} */ ([
    ...holder.querySelectorAll("[name]:enabled"),
  ]);
  const read = (/** @type {HTMLInputElement} */ { type, checked, value }) => {
    if (type === "checkbox") return checked;
    if (type === "number") return value ? Number(value) : null;
    return value.trim();
  };
  return { ...entry, ...Object.fromEntries(controls.map((one) => [one.name, read(one)])) };
}

/**
 * Open a dialog that edits an entry, and gives `save` the edited copy.
 * @template {object} Entry
 * @param {string} title
 * @param {Entry} entry
 * @param {Child[]} fields
 * @param {{ save: (entry: Entry) => unknown, remove?: false | (() => unknown), verb?: string }} ways
 */
export function askEntry(title, entry, fields, { save, remove, verb = "Done" }) {
  const drop = () => {
    asking.close();
    return remove ? remove() : undefined;
  };
  const removal = remove && el("div", {}, button("Remove", drop, { class: "danger" }));
  /** @type {HTMLDialogElement} */
  const asking = ask(title, verb, () => save(filledIn(entry, asking)), ...fields, removal);
  return asking;
}

/**
 * A list with one entry replaced, or added if `old` is not in it, or with no `now` taken out.
 * @template Entry
 * @param {Entry[]} list
 * @param {Entry} old
 * @param {Entry} [now]
 */
export function swapped(list, old, now) {
  if (!list.includes(old)) return now ? [...list, now] : list;
  return list.flatMap((one) => (one === old ? (now ?? []) : one));
}

/**
 * List faults as buttons.
 * @template {{ message: string }} Fault
 * @param {Fault[]} faults
 * @param {(fault: Fault) => unknown} show
 */
export function faultList(faults, show) {
  const item = (/** @type {Fault} */ one) =>
    el(
      "li",
      {},
      button(one.message, () => show(one)),
    );
  return el("ul", { class: "bare stack faults" }, faults.map(item));
}
