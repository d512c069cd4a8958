/** Starting a campaign. */

import { api } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { attempt, dialog } from "../../../static/ui.js";
import { campaignPage, HOSTED } from "./paths.js";

const form = /** @type {HTMLFormElement} */ (byId("founding"));

/** A disabled part keeps what was entered in it, and is not sent. */
function showChosenWorld() {
  const chosen = new FormData(form).get("world");
  for (const part of form.querySelectorAll("fieldset[data-world]")) {
    if (!(part instanceof HTMLFieldSetElement)) continue;
    part.hidden = part.disabled = !part.dataset.world?.split(" ").includes(String(chosen));
  }
}

async function found() {
  fill(byId("refusal"));
  const data = new FormData(form);
  data.delete("world");
  const { name, notes } = await api("POST", HOSTED, data);
  const onward = () => location.assign(campaignPage(name));
  if (!notes.length) return onward();
  const list = el(
    "ul",
    {},
    notes.map((/** @type {string} */ note) => el("li", {}, note)),
  );
  const close = el("form", { method: "dialog" }, el("button", { class: "primary" }, "Go on"));
  dialog("How your map was read", list, close).addEventListener("close", onward);
}

form.addEventListener("change", showChosenWorld);
form.addEventListener(
  "submit",
  attempt(found, (error) =>
    fill(byId("refusal"), error.message).scrollIntoView({ block: "nearest" }),
  ),
);
showChosenWorld();
