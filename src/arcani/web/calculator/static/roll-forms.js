/**
 * Sends the forms that lead to a roll. They work without this too, but would lose the page's link.
 * The seed goes into the address before the page is asked for, so a reload or Back rolls nothing.
 */

import { token, withLink } from "../../static/link.js";
import { goTo } from "../../static/site.js";

const SEED_BYTES = 8;

addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.hasAttribute("data-roll"))) return;
  event.preventDefault();
  const query = new URLSearchParams([...new FormData(form)].map(([key, it]) => [key, String(it)]));
  const { submitter } = event;
  if (submitter instanceof HTMLButtonElement && submitter.name) {
    query.set(submitter.name, submitter.value);
  }
  if (!query.has("seed")) query.set("seed", newSeed());
  const address = `${form.getAttribute("action")}?${query}`;
  goTo(token ? withLink(address) : address);
});

function newSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(SEED_BYTES));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
