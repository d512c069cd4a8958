/** Saving a file that the server makes. */

import { call } from "./api.js";
import { el } from "./dom.js";
import { saveFile } from "./saving.js";
import { ask, toast } from "./ui.js";

/** @import { Rest, Route } from "./api.js" */

/**
 * Save a file that needs the link, under the name that the server gives it.
 * @template {Route} R
 * @param {R} route
 * @param {Rest<R>} rest
 */
export async function download(route, ...rest) {
  return saveAnswer(await call(route, rest[0] ?? {}));
}

/**
 * Save a route's raw answer as a file, and say what is known of it.
 * @param {{ content: Blob, headers: Headers }} answer
 */
export async function saveAnswer({ content, headers }) {
  const name = decodeURIComponent(headers.get("Content-Disposition")?.split("''")[1] ?? "arcani");
  const file = new File([content], name, { type: content.type });
  let outcome = await saveFile(file);
  if (outcome === "needs a tap") {
    outcome = "not saved";
    const save = async () => {
      outcome = await saveFile(file);
    };
    const asking = ask("Your file is ready", "Save it", save, el("p", {}, name));
    await new Promise((closed) => asking.addEventListener("close", closed));
  }
  if (outcome === "saved" || outcome === "unknown") return outcome;
  toast(`${name} was not saved.`, "bad");
  return "not saved";
}
