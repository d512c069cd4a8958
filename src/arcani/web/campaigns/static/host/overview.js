/** The host's front page: every campaign, and what it waits for. */

import { api, watch } from "../../../static/api.js";
import { askToBringIn } from "../../../static/bringing.js";
import { byId, el, fill } from "../../../static/dom.js";
import { goTo } from "../../../static/site.js";
import { attempt, button, dialog, field } from "../../../static/ui.js";
import { campaignPage } from "./paths.js";
import { progress } from "./progress.js";

/** @import { Status } from "#routes" */

/** @param {Status} status */
function card(status) {
  const [one, many] = status.kingdom_words;
  const count = status.kingdoms.length;
  const facts = [status.title, `${count} ${count === 1 ? one : many}`, `turn ${status.turn}`];
  return el(
    "a",
    { class: "card campaign", href: campaignPage(status.name), "data-key": status.name },
    el("h2", {}, status.name, " ", status.practice && el("span", { class: "tag" }, "practice")),
    el("p", { class: "muted" }, facts.join(" · ")),
    el("p", {}, progress(status)),
  );
}

byId("import").onclick = attempt(() => {
  const bringIn = async (/** @type {FormData} */ body) => {
    const { name, notes } = await api("POST /api/host/imports/campaigns", { body });
    const open = () => goTo(campaignPage(name));
    const changes = el(
      "ul",
      {},
      notes.map((note) => el("li", {}, note)),
    );
    if (notes.length)
      dialog(`Imported ${name}`, changes, button("Open it", open, { class: "primary" }));
    else open();
  };
  const help = "Leave it empty to keep its own. If the same game has that name, they are joined.";
  const name = field("Name", el("input", { name: "name" }), help);
  askToBringIn("Import a campaign", "An export", bringIn, name);
});

watch("GET /api/host/campaigns", {}, ({ campaigns }) => {
  const none = el(
    "p",
    { class: "muted" },
    "No campaigns yet. Starting one takes a name and a press.",
  );
  fill(byId("campaigns"), campaigns.length ? campaigns.map(card) : none);
});
