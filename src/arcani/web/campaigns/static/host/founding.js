/** Starting a campaign. */

import { api } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { attempt, dialog } from "../../../static/ui.js";
import { explained, notesList, previewed, watchMap } from "./own-map.js";
import { campaignPage } from "./paths.js";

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
  const shown = await previewed();
  if (!form.reportValidity()) return; // the map may have raised questions meanwhile
  const data = explained(form);
  data.delete("world");
  const { name, notes } = await api("POST /api/host/campaigns", { body: data });
  const onward = () => location.assign(campaignPage(name));
  const news = notes.filter((/** @type {string} */ note) => !shown.includes(note));
  if (!news.length) return onward();
  const close = el("form", { method: "dialog" }, el("button", { class: "primary" }, "Go on"));
  dialog("The campaign has started", notesList(news), close).addEventListener("close", onward);
}

form.addEventListener("change", showChosenWorld);
form.addEventListener(
  "submit",
  attempt(found, (error) =>
    fill(byId("refusal"), error.message).scrollIntoView({ block: "nearest" }),
  ),
);
showChosenWorld();
watchMap(form);
