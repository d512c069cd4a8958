/** Who plays each kingdom, and the links that let them in. */

import { el, parsed, svg } from "../../../static/dom.js";
import { shareCard, showLink } from "../../../static/share.js";
import { ask, button, dialog, toast } from "../../../static/ui.js";
import { campaign } from "./paths.js";

/** @import { Running } from "#routes" */
/** @import { Change } from "./running.js" */

const PLAYERS = { "": "A person", good: "Good bot", random: "Random bot" };

/**
 * @param {Running} running
 * @param {Change} change
 */
export function seats(running, change) {
  const { kingdoms, bots } = running.status;
  const unlinked = kingdoms.filter((name) => !running.linked.includes(name) && !bots[name]);
  const handOut = async () => {
    const cards = [];
    for (const kingdom of unlinked) {
      const link = await newLink(kingdom, change);
      cards.push(el("section", {}, el("h3", {}, kingdom), await shareCard(link, kingdom)));
    }
    const warning = el(
      "p",
      { class: "no-print" },
      "Give each player only their own. These are shown only now.",
    );
    const done = button("Done", () => shown.close(), { class: "primary" });
    const buttons = el(
      "div",
      { class: "row no-print" },
      done,
      button("Print", () => print()),
    );
    const shown = dialog(
      running.status.title,
      warning,
      el("div", { class: "handout" }, cards),
      buttons,
    );
  };
  return [
    el(
      "ul",
      { class: "bare" },
      kingdoms.map((kingdom) => seat(kingdom, running, change)),
    ),
    unlinked.length > 1 &&
      button(`Make all ${unlinked.length} links`, handOut, { class: "primary" }),
  ];
}

/**
 * @param {string} kingdom
 * @param {Change} change
 */
async function newLink(kingdom, change) {
  const body = { kingdom };
  return (await change("POST /api/host/campaigns/{campaign}/links", { campaign, body })).link;
}

/**
 * @param {string} kingdom
 * @param {Running} running
 * @param {Change} change
 */
function seat(kingdom, { status, linked, arms, gazette }, change) {
  const bot = status.bots[kingdom] ?? "";
  const players = Object.entries({ [bot]: bot, ...PLAYERS }).map(([value, words]) =>
    el("option", { value, selected: value === bot }, words),
  );
  const about = { "aria-label": `Who plays ${kingdom}`, "data-key": `player ${kingdom}` };
  const player = el("select", { ...about, disabled: Boolean(status.outcome) }, players);
  player.addEventListener("change", () => {
    const body = { kingdom, bot: player.value || null };
    change("PUT /api/host/campaigns/{campaign}/bots", { campaign, body }).catch((error) =>
      toast(error.message, "bad"),
    );
  });

  const issue = async () => showLink(await newLink(kingdom, change), kingdom);
  const warning = el("p", {}, "The old link stops working at once, on open pages too.");
  const replace = () => ask(`Replace the link of ${kingdom}?`, "Replace it", issue, warning);
  const [words, action] = linked.includes(kingdom)
    ? ["Replace link", replace]
    : ["Make link", issue];

  const cities = gazette.standings.find((row) => row.kingdom === kingdom)?.cities;
  const state = status.out.includes(kingdom)
    ? "out"
    : status.awaited.includes(kingdom)
      ? "awaited"
      : !bot && !status.outcome && "ready";
  return el(
    "li",
    { class: "seat" },
    svg("svg", { viewBox: "-7 -8.5 14 18", "aria-hidden": true }, parsed(arms[kingdom])),
    el(
      "span",
      {},
      el("b", {}, kingdom),
      el("span", { class: "muted small" }, ` ${cities} ${cities === 1 ? "city" : "cities"} `),
      state && el("span", { class: state === "ready" ? "tag good" : "tag" }, state),
    ),
    el(
      "span",
      { class: "row" },
      player,
      button(words, action, {
        "aria-label": `${words} for ${kingdom}`,
        "data-key": `link ${kingdom}`,
      }),
    ),
  );
}
