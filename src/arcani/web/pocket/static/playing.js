/** On a player's page: when several share the device, Ready passes it on. */

import { screenOf } from "../../campaigns/static/host/paths.js";
import { api } from "../../static/api.js";
import { token } from "../../static/link.js";
import { outbox } from "../../static/outbox.js";
import { goTo } from "../../static/site.js";
import { button } from "../../static/ui.js";
import { isPassedAround } from "./seats.js";

const { campaigns } = await api("GET /api/pocket");
const campaign = campaigns.find(({ seats }) => Object.values(seats).includes(`/play#${token}`));

if (campaign && isPassedAround(campaign)) {
  const passOn = () => goTo(screenOf(campaign.status.name));
  document.querySelector(".controls")?.append(button("Pass on", passOn, { class: "worded small" }));
  outbox.addEventListener("saved", (event) => {
    const { route, given } = /** @type {CustomEvent} */ (event).detail.change;
    if (route === "PUT /api/campaigns/seat/ready" && given.body.ready) passOn();
  });
}
