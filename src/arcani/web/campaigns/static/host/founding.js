/** Starting a campaign. */

import { api } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { drafted } from "../../../static/drafts.js";
import { readable } from "../../../static/files.js";
import { keep } from "../../../static/kept.js";
import { withLink } from "../../../static/link.js";
import { goTo } from "../../../static/site.js";
import { attempt, dialog } from "../../../static/ui.js";
import { explained, notesList, previewed, watchMap } from "./own-map.js";
import { ANSWERS, campaignPage } from "./paths.js";

const form = /** @type {HTMLFormElement} */ (byId("founding"));

/** A disabled part keeps what was entered in it, and is not sent. */
function showChosenWorld() {
  const { world, game } = chosen();
  for (const part of form.querySelectorAll("[data-world], [data-game]")) {
    if (!(part instanceof HTMLElement)) continue;
    const { world: worlds = world, game: only = game } = part.dataset;
    part.hidden = only !== game || !worlds.split(" ").includes(world);
    if (part instanceof HTMLFieldSetElement) part.disabled = part.hidden;
  }
}

function chosen() {
  const data = new FormData(form);
  return { world: String(data.get("world")), game: data.get("spies") === "true" ? "spies" : "war" };
}

/**
 * Take what was typed to the editor, which makes a draft of it.
 * @param {string} from What the draft starts from.
 */
function goOnInEditor(from) {
  const data = new FormData(form);
  const [realms, places] = [data.get("factions"), data.get("places")];
  keep(ANSWERS, { from, spies: chosen().game === "spies", realms, places });
  goTo(withLink("/host/editor"));
}

async function found() {
  fill(byId("refusal"));
  const shown = await previewed();
  if (!form.reportValidity()) return; // the map may have raised questions meanwhile
  const data = explained(form);
  const people = Number(data.get("people"));
  if (data.has("factions")) data.set("realms", String(data.get("factions")));
  for (const ours of ["world", "people", "factions"]) data.delete(ours);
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

byId("on-a-picture").addEventListener("click", () => goOnInEditor("picture"));
byId("shape-first").addEventListener("click", () =>
  goOnInEditor(chosen().world === "map" ? "map" : "list"),
);
form.addEventListener("change", showChosenWorld);
form.addEventListener("submit", attempt(found, explain));
drafted("new campaign", form);
// On a slow network the form is filled in before this script comes.
if (!form.querySelector(".draft")) form.dispatchEvent(new Event("input"));
showChosenWorld();
watchMap(form);
