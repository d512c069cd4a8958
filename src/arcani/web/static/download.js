/** Saving a file that the server makes. */

import { call } from "./api.js";
import { el } from "./dom.js";

/** @import { Rest, Route } from "./api.js" */

const KEPT_MS = 20_000;

/**
 * Save a file that needs the link, under the name that the server gives it.
 * @template {Route} R
 * @param {R} route
 * @param {Rest<R>} rest
 */
export async function download(route, ...rest) {
  const { content, headers } = await call(route, rest[0] ?? {});
  const name = headers.get("Content-Disposition")?.split("''")[1] ?? "arcani";
  const href = URL.createObjectURL(content);
  el("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
