/** The host's changes. They go through the outbox, and a page draws only what `watch` gives it. */

import { el, fill } from "../../../static/dom.js";
import { drafted } from "../../../static/drafts.js";
import { ask } from "../../../static/ui.js";
import { campaign } from "./paths.js";

/** @import { Child } from "../../../static/dom.js" */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Draw a part only when what it shows has changed, so that nothing being typed is disturbed.
 * @param {Element} part
 * @param {unknown} facts
 * @param {() => Child[]} draw
 */
export function redraw(part, facts, draw) {
  if (drawn.get(part) !== JSON.stringify(facts)) fill(part, ...draw());
  drawn.set(part, JSON.stringify(facts));
}

/**
 * Open a dialog as `ask` does, with a draft that is kept for this campaign under the dialog's title.
 * @param {string} title
 * @param {string} verb
 * @param {(data: FormData) => unknown} submit
 * @param {...Child} children
 */
export function askWithDraft(title, verb, submit, ...children) {
  return drafted(`${campaign} ${title}`, ask(title, verb, submit, ...children));
}

/**
 * A radio button or a checkbox, with its caption and a smaller line under it.
 * @param {import("../../../static/dom.js").Attributes} attributes
 * @param {string} caption
 * @param {string} [help]
 */
export function choice(attributes, caption, help) {
  const note = help && el("span", { class: "muted small" }, help);
  const words = el("span", { class: "field" }, caption, note);
  return el("label", { class: "choice" }, el("input", attributes), words);
}
