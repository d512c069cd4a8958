/** The screen between two seats. It shows nothing that is not known to all. */

import { progress } from "../../campaigns/static/host/progress.js";
import { watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { announcePass } from "../../static/passing.js";
import { goTo } from "../../static/site.js";
import { button } from "../../static/ui.js";
import { isPassedAround, SENT_AWAY } from "./seats.js";

/** @import { CampaignHeld, Status } from "#routes" */

const asked = new URLSearchParams(location.search);
const name = asked.get("name") ?? "";

/** @param {Status} status Gives the first awaited kingdom after any that has just passed the device on. */
function nextOf({ kingdoms, awaited }) {
  const last = kingdoms.indexOf(asked.get("after") ?? "");
  return awaited.find((kingdom) => kingdoms.indexOf(kingdom) > last) ?? awaited[0];
}

/**
 * @param {CampaignHeld} campaign
 * @param {string} host
 */
function draw({ status, seats }, host) {
  const next = nextOf(status);
  const open = (/** @type {string} */ kingdom, /** @type {string} */ caption, style = "") =>
    button(caption, () => goTo(seats[kingdom]), { class: style, "data-key": kingdom });
  const others = Object.keys(seats).filter((kingdom) => kingdom !== next);
  const href = `/host/campaign?${new URLSearchParams({ name })}#${host.split("#")[1]}`;
  fill(
    byId("screen"),
    el("p", { class: "muted" }, `${name}, turn ${status.turn}`),
    el("h1", {}, next ? `Pass the device to ${next}` : progress(status)),
    next && open(next, `I play ${next}`, "primary"),
    next && others.length > 0 && el("p", { class: "muted small" }, "Or, out of turn:"),
    el(
      "div",
      { class: "row" },
      others.map((kingdom) => open(kingdom, `I play ${kingdom}`)),
    ),
    el("a", { class: next ? "button quiet" : "button", href }, "The host's page"),
  );
}

if (location.hash !== SENT_AWAY) announcePass();
watch("GET /api/pocket", {}, ({ campaigns, host }) => {
  const campaign = campaigns.find(({ status }) => status.name === name);
  if (!campaign) return goTo("/", { instead: true });
  const [only] = Object.values(campaign.seats);
  if (only && !isPassedAround(campaign)) goTo(only, { instead: true });
  else draw(campaign, host);
});
