/** On a player's page: when several share the device, Ready passes it on. */

import { screenOf } from "../../campaigns/static/host/paths.js";
import { saveNotes } from "../../campaigns/static/play/notes.js";
import { outbox } from "../../static/outbox.js";
import { goTo } from "../../static/site.js";
import { button } from "../../static/ui.js";
import { kingdomIn, passedCampaign } from "./secrecy.js";

const campaign = await passedCampaign;

if (campaign) {
  const screen = screenOf(campaign.status.name);
  const leaveFor = (/** @type {string} */ path) => saveNotes().then(() => goTo(path));
  const passOn = () => leaveFor(`${screen}&after=${encodeURIComponent(kingdomIn(campaign) ?? "")}`);
  document.querySelector(".controls")?.append(button("Pass on", passOn, { class: "worded small" }));
  outbox.addEventListener("saved", (event) => {
    const { route, given } = /** @type {CustomEvent} */ (event).detail.change;
    if (route === "PUT /api/campaigns/seat/ready" && given.body.ready) leaveFor(screen);
  });
}
