/** Bringing in a file that may clash with what is here. A clash is explained, and then asked about. */

import { el } from "./dom.js";
import { readable } from "./files.js";
import { ask, choice, field } from "./ui.js";

/** @import { ApiError } from "./api.js" */
/** @import { Child } from "./dom.js" */

const WINNERS = { replace: "The file wins", keep: "This copy wins" };

/**
 * Ask for a file and send it. A choice of winner holds only for that file and name.
 * @param {string} title
 * @param {string} kind What the file is.
 * @param {(data: FormData) => Promise<unknown>} send
 * @param {...Child} more Further fields.
 */
export function askToBringIn(title, kind, send, ...more) {
  const options = Object.entries(WINNERS).map(([value, caption]) =>
    choice(caption, { type: "radio", name: "winner", value, required: true }),
  );
  const winner = el("fieldset", {}, el("legend", {}, "Where they clash"), options);
  const offer = (/** @type {boolean} */ offered) => {
    winner.hidden = winner.disabled = !offered;
    for (const radio of winner.querySelectorAll("input")) radio.checked = false;
  };
  const submit = async (/** @type {FormData} */ data) => {
    if (data.has("winner")) data.set(String(data.get("winner")), "true");
    await send(await readable(data)).catch((/** @type {ApiError} */ refusal) => {
      if (refusal.clash) offer(true);
      throw refusal;
    });
  };
  const file = field(kind, el("input", { type: "file", name: "file", required: true }));
  const asking = ask(title, "Import", submit, file, ...more);
  asking.querySelector("[role=alert]")?.after(winner);
  offer(false);
  asking.addEventListener("input", ({ target }) => {
    if (!(target instanceof Node && winner.contains(target))) offer(false);
  });
  return asking;
}
