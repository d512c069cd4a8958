/** The front page: all that the device holds. */

import { screenOf } from "../../campaigns/static/host/paths.js";
import { progress } from "../../campaigns/static/host/progress.js";
import { api, watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { goTo } from "../../static/site.js";
import { button } from "../../static/ui.js";
import { drawDevice } from "./device.js";

/** @import { Held } from "#routes" */

/** @param {Held} held */
function draw({ host, campaigns, rosters, raids }) {
  const hosted = (/** @type {string} */ path, /** @type {string} */ caption) =>
    el("a", { class: "button", href: `${path}#${host.split("#")[1]}` }, caption);
  const games = campaigns.map(({ status }) => [
    entry(screenOf(status.name), status.name, `Turn ${status.turn}. ${progress(status)}`),
  ]);
  const bands = rosters.map(({ name, figures, link }) => [
    entry(link, name, `${figures} ${figures === 1 ? "figure" : "figures"}`),
  ]);
  const underWay = raids.map(({ name, standing, link }) => [
    entry(link, name, `Raid: ${standing}`),
  ]);
  const practise = async () => goTo((await api("POST /api/pocket/practice-game")).link);
  const sample = async () => goTo((await api("POST /api/pocket/sample-roster")).link);
  const first = (/** @type {unknown[]} */ held) => ({ class: !held.length && "primary" });

  fill(byId("campaigns"), games, [
    button("Play a practice game", practise, first(games)),
    hosted("/host/new", "New campaign"),
    hosted("/host", "Manage, import or export"),
    hosted("/host/editor", "Draw a scenario"),
  ]);
  fill(byId("rosters"), underWay, bands, [
    button("Try the sample roster", sample, first(bands)),
    hosted("/host/rosters", "New roster, or one from a file"),
    hosted("/raids", "Raids"),
  ]);
  drawDevice({ host, holds: games.length + bands.length + raids.length > 0 });
}

/**
 * @param {string} href
 * @param {string} name
 * @param {string} detail
 */
function entry(href, name, detail) {
  const words = [el("b", {}, name), el("span", { class: "muted small" }, detail)];
  return el("a", { class: "button held", href, "data-key": href }, words);
}

await watch("GET /api/pocket", {}, draw);
if (location.hash === "#device") byId("device").scrollIntoView(); // the lists have moved it down
