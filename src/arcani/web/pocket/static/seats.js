/** Passing one device around. A seat that is put away opens only from the screen between seats. */

import { screenOf } from "../../campaigns/static/host/paths.js";

/** @import { CampaignHeld } from "#routes" */

/** @param {CampaignHeld} campaign */
export const isPassedAround = ({ seats }) => Object.keys(seats).length > 1;

/** @param {string} link */
const keyOf = (link) => `arcani put away ${link.split("#")[1]}`;

/** @param {CampaignHeld} campaign */
export function putAway(campaign) {
  for (const link of Object.values(campaign.seats)) {
    if (isPassedAround(campaign)) localStorage.setItem(keyOf(link), screenOf(campaign.status.name));
    else takeUp(link);
  }
}

/** @param {string} link */
export function takeUp(link) {
  localStorage.removeItem(keyOf(link));
}
