/** A public page opened with a link is asked for again with it, to show that link's own rules. */

import { hideLink, token } from "./link.js";
import { here, isOwnAnswer } from "./site.js";

const NO_CONNECTION = "No connection to the server. What you entered is still here.";
const RETRY_MS = 2_000;

/**
 * The page at that address as the server renders it, or null if no page came.
 * @param {string} address
 */
export async function fetchPage(address) {
  const headers = { Accept: "text/html", ...(token && { Authorization: `Bearer ${token}` }) };
  const markup = await fetch(address, { headers })
    .then((response) => (isOwnAnswer(response) ? response.text() : ""))
    .catch(() => "");
  const page = new DOMParser().parseFromString(markup, "text/html");
  const came = page.getElementById("main") !== null;
  const banner = document.getElementById("network");
  if (banner) banner.textContent = came ? "" : NO_CONNECTION;
  return came ? page : null;
}

/** Wait until it is worth asking again for a page that did not come. */
export function nextChance() {
  return new Promise((done) => setTimeout(done, RETRY_MS));
}

/**
 * With a link, put its own page in place of the public one. The address keeps no secret.
 * @returns {Promise<void>}
 */
export async function showOwnPage() {
  hideLink();
  if (!token) return;
  const page = await fetchPage(here());
  if (!page) return nextChance().then(showOwnPage);
  document.body.replaceWith(page.body);
  document.documentElement.classList.remove("veiled");
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
