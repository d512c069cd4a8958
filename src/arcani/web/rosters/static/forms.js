/** A screen that is one form. It keeps a draft until it is saved, and shows any refusal. */

import { ApiError } from "../../static/api.js";
import { el, fill } from "../../static/dom.js";
import { drafted } from "../../static/drafts.js";
import { keep, recall } from "../../static/kept.js";
import { form } from "../../static/ui.js";
import { after, back, swap } from "./screens.js";

/** @import { Child } from "../../static/dom.js" */
/** @import { Screen } from "./screens.js" */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {string} [above] A line over the title.
 * @property {Child} fields
 * @property {string | (() => string)} submit The button's caption.
 * @property {(values: Record<string, any>, data: FormData) => Promise<unknown>} save Gets each
 *   field's value by its name.
 * @property {() => unknown} [next] Where to go once it is saved. By default, back.
 * @property {{ name: string, reopen: () => Screen, state?: object }} draft `reopen` gives the same
 *   form afresh. `state` is whatever else belongs to the draft, and is filled from one left earlier.
 * @property {boolean} [long] Enter then only puts the keyboard away, since there is more below.
 * @property {(name: string) => unknown} [onInput]
 * @property {() => Element | void} [onConflict] Runs when another phone got there first. What it
 *   returns is shown under the refusal.
 * @property {() => unknown} [onDraw]
 */

/**
 * @param {Form} given
 * @returns {Screen}
 */
export function formScreen({ title, above, fields, submit, save, next = back, draft, ...rest }) {
  const done = el("button", { class: "primary large" });
  const refused = (/** @type {unknown} */ error) => {
    if (error instanceof ApiError && error.status === 409 && rest.onConflict) {
      const remedy = rest.onConflict();
      touched(done);
      if (remedy) {
        done.before(remedy);
        setTimeout(() => remedy.scrollIntoView({ block: "center" })); // once the refusal is drawn
      }
    }
    throw error;
  };
  const body = form((data) => after(save(valuesOf(body), data).catch(refused), next), fields, done);
  body.addEventListener("input", ({ target }) => rest.onInput?.(Object(target).name));
  if (rest.long) body.addEventListener("keydown", blurOnEnter);
  keepDraft(body, draft);
  return () => {
    rest.onDraw?.();
    fill(done, typeof submit === "string" ? submit : submit());
    return { above, title, body };
  };
}

/**
 * Tell the draft of a change that a script has made.
 * @param {Element} control
 */
export const touched = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));

/**
 * Keep the form's draft. One that was left earlier is put back, with a button to discard it.
 * @param {HTMLFormElement} body
 * @param {Form["draft"]} draft
 */
function keepDraft(body, { name, reopen, state = {} }) {
  const left = recall(`begun ${name}`);
  Object.assign(state, left);
  drafted(name, body, { begun: Boolean(left) });
  body.addEventListener("input", () => keep(`begun ${name}`, state));
  body.addEventListener("saved", () => keep(`begun ${name}`, null));
  body.addEventListener("discarded", () => {
    body.dispatchEvent(new Event("saved"));
    swap(reopen());
  });
}

/** @param {HTMLFormElement} body */
function valuesOf(body) {
  const numbers = [...body.querySelectorAll("input")].filter(({ type }) => type === "number");
  return Object.fromEntries([
    ...new FormData(body),
    ...numbers.map(({ name, valueAsNumber }) => [name, valueAsNumber]),
  ]);
}

/** @param {KeyboardEvent} event */
function blurOnEnter(event) {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  event.target.blur();
}
