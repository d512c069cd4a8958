/** Starting a campaign. */

import { api } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { drafted } from "../../../static/drafts.js";
import { readable } from "../../../static/files.js";
import { goTo } from "../../../static/site.js";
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
  const people = Number(data.get("people"));
  for (const ours of ["world", "people"]) data.delete(ours);
  const { name, notes } = await api("POST /api/host/campaigns", { body: await readable(data) });
  form.dispatchEvent(new Event("saved"));
  if (people) await seatBots(name, people);
  const onward = () => goTo(campaignPage(name));
  const news = notes.filter((/** @type {string} */ note) => !shown.includes(note));
  if (!news.length) return onward();
  const close = el("form", { method: "dialog" }, el("button", { class: "primary" }, "Go on"));
  dialog("The campaign has started", notesList(news), close).addEventListener("close", onward);
}

/**
 * @param {string} campaign
 * @param {number} people They keep the first kingdoms.
 */
async function seatBots(campaign, people) {
  const { status } = await api("GET /api/host/campaigns/{campaign}", { campaign });
  for (const kingdom of status.kingdoms.slice(people)) {
    await api("PUT /api/host/campaigns/{campaign}/bots", {
      campaign,
      body: { kingdom, bot: "good" },
    });
  }
}

/**
 * A name may be taken by an earlier press whose answer was lost, so the way there is offered.
 * @param {import("../../../static/api.js").ApiError} error
 */
function explain({ status, message }) {
  const href = campaignPage(String(new FormData(form).get("name")).trim());
  const there = status === 409 && el("a", { href }, "Open that campaign");
  fill(byId("refusal"), message, " ", there).scrollIntoView({ block: "nearest" });
}

form.addEventListener("change", showChosenWorld);
form.addEventListener("submit", attempt(found, explain));
drafted("new campaign", form);
// On a slow network the form is filled in before this script comes.
if (!form.querySelector(".draft")) form.dispatchEvent(new Event("input"));
showChosenWorld();
watchMap(form);
