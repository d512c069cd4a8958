/** A roster's raids, or the host's: those that are kept, and the sites to start one at. */

import { api, watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { readable } from "../../static/files.js";
import { withLink } from "../../static/link.js";
import { goTo, POCKET } from "../../static/site.js";
import { ask, button, field, form } from "../../static/ui.js";
import { invite } from "./inviting.js";
import { planOf, showSheet } from "./sheet.js";
import { askToStart } from "./starting.js";

/** @import { RaidListed, RaidLobby, SiteSheet } from "#routes" */

/** @type {RaidLobby | undefined} */
let lobby;

/** @param {string} name */
function playRaiders(name) {
  goTo(withLink(`/raid?${new URLSearchParams({ raid: name })}`));
}

/** @param {string} name */
async function playOnOnePhone(name) {
  goTo((await api("POST /api/raids/links", { body: { name, holder: "both" } })).link);
}

/**
 * The ways to give someone the sentries. Once they are taken, only the host has any.
 * @param {RaidListed} raid
 */
function sentriesTools({ name, sentries_taken, one_phone, invited }) {
  if (sentries_taken && !lobby?.host) return [];
  const onePhone = () => playOnOnePhone(name);
  const warning = el("p", {}, "Anyone who was invited to this raid will lose his link at once.");
  const confirm = () => ask("Move to one phone?", "Move the raid", onePhone, warning);
  return [
    !POCKET && button("Invite the sentries", () => invite(name, "sentries")),
    !one_phone && button("On one phone", invited ? confirm : onePhone),
  ];
}

/** @param {RaidListed} raid */
function raidCard(raid) {
  const { name, standing, automatic, over, sentries_taken } = raid;
  const remove = () =>
    ask(
      `Delete ${name}?`,
      "Delete it",
      () => api("DELETE /api/raids", { name }),
      el("p", {}, "Its record and links go with it. What it gave to the rosters stays."),
    );
  const play = raid.one_phone ? "Play on one phone" : "Play the raiders";
  const tools = [
    button(over ? "Replay" : play, () => playRaiders(name), { class: "primary" }),
    !over && !automatic && sentriesTools(raid),
    !over && !POCKET && button("Invite a comrade", () => invite(name, "raiders")),
    button("Delete", remove, { class: "quiet" }),
  ];
  const heading = el("h2", {}, name, " ", el("span", { class: "tag" }, standing));
  return el(
    "section",
    { class: "card", "aria-label": name },
    heading,
    !over && sentries_taken && el("p", {}, "A friend has taken the sentries."),
    el("div", { class: "row" }, tools),
  );
}

/**
 * @param {string} name
 * @param {string} play
 */
async function openNewRaid(name, play) {
  if (play === "alone") playRaiders(name);
  else if (play === "one-phone") await playOnOnePhone(name);
  else await invite(name, "sentries");
}

/**
 * @param {SiteSheet} sheet
 * @param {string | File} site
 */
function start(sheet, site) {
  return lobby && askToStart(sheet, site, lobby.rosters, openNewRaid);
}

/** @param {[string, SiteSheet]} entry */
function siteCard([site, sheet]) {
  return el(
    "section",
    { class: "card site", "aria-label": sheet.name },
    planOf(sheet),
    el("div", {}, el("h3", {}, sheet.name), el("p", { class: "small" }, sheet.about)),
    el(
      "div",
      { class: "row" },
      button("Start a raid", () => start(sheet, site), { class: "primary" }),
      button("Plan and briefings", () => showSheet(sheet)),
    ),
  );
}

function ownSiteCard() {
  const found = el("div");
  const read = async (/** @type {FormData} */ data) => {
    const sheet = await api("POST /api/raids/site", { body: await readable(data) });
    const file = /** @type {File} */ (data.get("file"));
    const buttons = [
      button(`Start at ${sheet.name}`, () => start(sheet, file), { class: "primary" }),
      button("Plan and briefings", () => showSheet(sheet)),
    ];
    fill(found, el("div", { class: "row" }, buttons));
  };
  const file = el("input", { type: "file", name: "file", required: true });
  const reading = form(read, field("A site's file", file), el("button", {}, "Read it"));
  return el("section", { class: "card stack" }, el("h3", {}, "Your club's own"), reading, found);
}

await watch("GET /api/raids", {}, (answer) => {
  lobby = answer;
  const [href, caption] = answer.host ? ["/host", "Campaigns"] : ["/roster", "Roster"];
  fill(byId("back"), el("a", { href: withLink(href) }, caption));
  fill(byId("raids"), answer.raids.map(raidCard));
});
fill(byId("sites"), Object.entries(await api("GET /api/sites")).map(siteCard), ownSiteCard());
