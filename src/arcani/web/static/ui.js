/** Messages, buttons, forms and dialogs that behave alike on every page. */

import "./double-taps.js";
import { ApiError } from "./api.js";
import { el, fill } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

const TOAST_MS = 3_000;
const MS_PER_LETTER = 40;
const DOUBLE_PRESS_MS = 600;
let toastTimer = 0;
/** @type {Set<string>} */
const restingButtons = new Set();

/**
 * Say something briefly, to the eye and to a screen reader.
 * @param {string} words
 * @param {"" | "bad"} [tone]
 */
export function toast(words, tone = "") {
  const place = document.getElementById("toast");
  if (!place) return;
  fill(place, words);
  place.className = tone;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), TOAST_MS + MS_PER_LETTER * words.length);
}

/**
 * An event handler that ignores a second tap while the first is under way, and shows a refusal.
 * The button that was pressed is marked as busy meanwhile.
 * @param {(event: Event) => unknown} action
 * @param {(error: ApiError) => void} [refused] By default, a toast.
 */
export function attempt(action, refused = toastRefusal) {
  let busy = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const pressed = event instanceof SubmitEvent ? event.submitter : event.currentTarget;
    const marked = pressed instanceof HTMLButtonElement ? pressed : null;
    marked?.setAttribute("aria-busy", "true");
    try {
      await action(event);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      refused(error);
    } finally {
      busy = false;
      marked?.removeAttribute("aria-busy");
    }
  };
}

/**
 * @param {Child} caption
 * @param {(event: Event) => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(caption, action, attributes = {}) {
  return el("button", { type: "button", onclick: attempt(action), ...attributes }, caption);
}

/**
 * A button whose meaning changes once it is pressed, such as Ready. Every button of that name
 * rests until a moment after the action ends, so the second half of a double press does nothing.
 * @param {string} name
 * @param {Child} caption
 * @param {(event: Event) => unknown} action
 * @param {Attributes} [attributes]
 */
export function steadyButton(name, caption, action, attributes = {}) {
  const rest = (/** @type {boolean} */ resting) => {
    restingButtons[resting ? "add" : "delete"](name);
    for (const one of document.querySelectorAll(`[data-steady="${CSS.escape(name)}"]`)) {
      one.setAttribute("aria-disabled", String(resting));
    }
  };
  const press = async (/** @type {Event} */ event) => {
    if (restingButtons.has(name)) return;
    rest(true);
    try {
      await action(event);
    } finally {
      setTimeout(rest, DOUBLE_PRESS_MS, false);
    }
  };
  const marks = {
    "data-key": name,
    "data-steady": name,
    "aria-disabled": restingButtons.has(name),
  };
  return button(caption, press, { ...marks, ...attributes });
}

/**
 * A control with its caption above it.
 * @param {string} caption
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function field(caption, control, help) {
  const note = help && el("span", { class: "muted small" }, help);
  return el("label", { class: "field" }, caption, control, note);
}

/**
 * A checkbox, or with `type: "radio"` a radio button, with its caption beside it.
 * @param {Child} caption
 * @param {Attributes} attributes
 */
export const choice = (caption, attributes) =>
  el("label", { class: "choice" }, el("input", { type: "checkbox", ...attributes }), caption);

/**
 * A form that keeps what was entered when it is refused, and says why above its last child.
 * @param {(data: FormData) => unknown} submit
 * @param {...Child} children
 */
export function form(submit, ...children) {
  const refusal = el("p", { class: "notice bad", role: "alert" });
  const element = el("form", { class: "stack" }, ...children);
  element.insertBefore(refusal, element.lastChild);
  const send = async () => {
    refusal.textContent = "";
    await submit(new FormData(element));
    element.dispatchEvent(new Event("saved", { bubbles: true }));
  };
  const explain = (/** @type {ApiError} */ error) => {
    fill(refusal, error.message);
    refusal.scrollIntoView({ block: "nearest" });
  };
  element.addEventListener("submit", attempt(send, explain));
  return element;
}

/**
 * Open a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {...Child} children
 */
export function dialog(title, ...children) {
  const content = el("div", { class: "stack" }, el("h2", {}, title), ...children);
  const element = el("dialog", { "aria-label": title }, content);
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Open a dialog that only tells something, and has a Done button.
 * @param {string} title
 * @param {...Child} children
 */
export function inform(title, ...children) {
  const done = button("Done", () => shown.close(), { class: "primary" });
  const shown = dialog(title, ...children, done);
}

/**
 * A dialog with a form. It closes on Cancel, or once `submit` has gone through.
 * @param {string} title
 * @param {string} verb The caption of the button that goes ahead.
 * @param {(data: FormData) => unknown} submit
 * @param {...Child} children
 */
export function ask(title, verb, submit, ...children) {
  const goAhead = async (/** @type {FormData} */ data) => {
    await submit(data);
    element.close();
  };
  const cancel = button("Cancel", () => element.close());
  const buttons = el("div", { class: "row" }, el("button", { class: "primary" }, verb), cancel);
  const element = dialog(title, form(goAhead, ...children, buttons));
  return element;
}

/** @param {ApiError} error */
function toastRefusal(error) {
  if (error.status !== 0) toast(error.message, "bad"); // a lost connection has its own banner
}
