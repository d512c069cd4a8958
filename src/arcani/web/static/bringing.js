/** Bringing in a file that may clash with what is here. Nothing is replaced unless that is ticked. */

import { el } from "./dom.js";
import { readable } from "./files.js";
import { ask, field } from "./ui.js";

/** @import { ApiError } from "./api.js" */
/** @import { Child } from "./dom.js" */

/**
 * The tick is offered only once a clash has been explained, and is for that file and name alone.
 * @param {string} title
 * @param {string} kind What the file is.
 * @param {(data: FormData) => Promise<unknown>} send
 * @param {...Child} more Further fields.
 */
export function askToBringIn(title, kind, send, ...more) {
  const tick = el("input", { type: "checkbox", name: "replace", value: "true" });
  const consent = el("label", { class: "choice", hidden: true }, tick, "Replace what is here");
  const submit = async (/** @type {FormData} */ data) => {
    await send(await readable(data)).catch((/** @type {ApiError} */ refusal) => {
      consent.hidden = refusal.status !== 409;
      throw refusal;
    });
  };
  const file = field(kind, el("input", { type: "file", name: "file", required: true }));
  const asking = ask(title, "Import", submit, file, ...more);
  asking.querySelector("[role=alert]")?.after(consent);
  asking.addEventListener("input", ({ target }) => {
    if (target !== tick) [consent.hidden, tick.checked] = [true, false];
  });
  return asking;
}
