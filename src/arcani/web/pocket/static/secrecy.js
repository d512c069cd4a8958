/**
 * Runs on each page that can show a campaign's secrets. If the device is passed round, the page
 * opens only by a tap that leads to it. Back, a reload or a bookmark gives the screen between seats.
 */

import { campaign as named, screenOf } from "../../campaigns/static/host/paths.js";
import { api } from "../../static/api.js";
import { token } from "../../static/link.js";
import { announcePass, whenOutOfSight, whenPassed } from "../../static/passing.js";
import { goTo } from "../../static/site.js";
import { isPassedAround, SENT_AWAY } from "./seats.js";

/** @import { CampaignHeld } from "#routes" */

/** @type {import("../shell/shell.js").Shell} */
const shell = Object(window).shell;
const page = document.documentElement;

/** @param {CampaignHeld} campaign Gives the kingdom that this page's link plays there, if any. */
export function kingdomIn({ seats }) {
  return Object.keys(seats).find((one) => seats[one].endsWith(`#${token}`));
}

/** @param {CampaignHeld} campaign */
function guard(campaign) {
  const leave = (mark = "") => {
    page.classList.add("unconfirmed");
    goTo(screenOf(campaign.status.name) + mark, { instead: true });
  };
  if (page.classList.contains("unconfirmed")) return leave();
  const kingdom = kingdomIn(campaign);
  // A phone that locks, or opens its file chooser, must not lose what is on the page.
  const cover = () => shell.cover(kingdom ? `I play ${kingdom}` : "I am the host", () => leave());
  announcePass();
  whenPassed(() => leave(SENT_AWAY));
  whenOutOfSight(cover);
  addEventListener("pageshow", ({ persisted }) => persisted && leave());
  if (document.hidden) cover();
}

async function open() {
  const { campaigns } = await api("GET /api/pocket");
  const campaign = campaigns
    .filter(isPassedAround)
    .find((one) => kingdomIn(one) || one.status.name === named);
  if (campaign) guard(campaign);
  else page.classList.remove("unconfirmed");
  return campaign;
}

/** This page's campaign, if its players share the device. Safari does not wait for an import's `await`. */
export const passedCampaign = open();
