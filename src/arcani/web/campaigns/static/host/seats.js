/** Who plays each kingdom, and the one step in which a seat changes hands. */

import { el, parsed, svg } from "../../../static/dom.js";
import { send } from "../../../static/outbox.js";
import { POCKET } from "../../../static/site.js";
import { attempt, button, steadyButton } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { askWithDraft, choice } from "./changes.js";
import { makeLinks } from "./handout.js";
import { campaign } from "./paths.js";

/** @import { Running, Status } from "#routes" */

/** @type {Record<string, string>} */
const BOTS = { good: "Good bot", easy: "Easy bot", master: "Master bot", random: "Random bot" };

/** @param {Running} running */
export function seats(running) {
  const { kingdoms, bots, out } = running.status;
  const unlinked = kingdoms.filter(
    (name) => !bots[name] && ![...running.linked, ...out].includes(name),
  );
  const rows = kingdoms.map((kingdom) => seat(kingdom, running));
  const all = `Make all ${unlinked.length} links`;
  return [
    !POCKET &&
      unlinked.length > 1 &&
      steadyButton("links", all, () => link(unlinked), { class: "primary" }),
    el("ul", { class: "bare" }, rows),
  ];
}

/** @param {string[]} kingdoms */
function link(kingdoms) {
  const what = kingdoms.length > 1 ? "Make all links" : `Make a link for ${kingdoms[0]}`;
  return makeLinks((key) =>
    send(what, "POST /api/host/campaigns/{campaign}/seats/links", {
      campaign,
      body: { kingdoms, key },
    }),
  );
}

/**
 * @param {string} kingdom
 * @param {Running} running
 */
function seat(kingdom, { status, linked, arms, gazette, players, scored }) {
  const bot = status.bots[kingdom];
  const hasLink = linked.includes(kingdom);
  const player = bot
    ? (BOTS[bot] ?? bot)
    : (players[kingdom] ?? "A person") + (POCKET ? "" : `, with ${hasLink ? "a" : "no"} link`);
  const cities = gazette.standings.find((row) => row.kingdom === kingdom)?.cities;
  const state = status.out.includes(kingdom)
    ? "out"
    : status.awaited.includes(kingdom)
      ? "awaited"
      : !bot && !status.outcome && "ready";
  const make = steadyButton(`link ${kingdom}`, "Make link", () => link([kingdom]), {
    "aria-label": `Make link for ${kingdom}`,
  });
  const change = button("Change", () => askWho(kingdom, status, hasLink), {
    "aria-label": `Change who plays ${kingdom}`,
    "data-key": `player ${kingdom}`,
  });
  return el(
    "li",
    { class: "seat" },
    svg("svg", { viewBox: "-7 -8.5 14 18", "aria-hidden": true }, parsed(arms[kingdom])),
    el(
      "span",
      {},
      el("b", {}, kingdom),
      " ",
      state && el("span", { class: state === "ready" ? "tag good" : "tag" }, state),
      el("br"),
      el(
        "span",
        { class: "muted small" },
        player,
        scored && ` · ${cities} ${cities === 1 ? theme.city : theme.cities}`,
      ),
    ),
    el(
      "span",
      { class: "row" },
      POCKET ? picker(kingdom, status) : [!bot && !hasLink && make, change],
    ),
  );
}

/**
 * The choice of who plays a seat on one device, where it needs no link.
 * @param {string} kingdom
 * @param {Status} status
 */
function picker(kingdom, { bots, outcome }) {
  const options = Object.entries({ "": "A person", ...BOTS }).map(([value, caption]) =>
    el("option", { value, selected: value === (bots[kingdom] ?? "") }, caption),
  );
  const marks = { "aria-label": `Who plays ${kingdom}`, disabled: Boolean(outcome) };
  const who = el("select", marks, options);
  who.onchange = attempt(() =>
    send(`Who plays ${kingdom}`, "PUT /api/host/campaigns/{campaign}/bots", {
      campaign,
      body: { kingdom, bot: who.value || null },
    }),
  );
  return who;
}

/**
 * @param {string} kingdom
 * @param {Status} status
 * @param {boolean} hasLink
 */
function askWho(kingdom, { turn, bots, outcome, awaited, when_ready, waits_for_referee }, hasLink) {
  const option = (/** @type {string[]} */ [value, caption, help]) =>
    choice({ type: "radio", name: "who", value, required: true }, caption, help);
  const same = [
    "same",
    bots[kingdom]
      ? "The player who had it before"
      : `The same player${hasLink ? ", who lost the link" : ""}`,
    "Gets a new link, and keeps the private notes.",
  ];
  const newcomer = ["new", "A new player", "The private notes are erased, and the notices stop."];
  const last = when_ready && !waits_for_referee && awaited.length === 1 && awaited[0] === kingdom;
  const ofBots = Object.entries(BOTS)
    .filter(([bot]) => bot !== bots[kingdom])
    .map((bot) => (hasLink ? [...bot, "The player's notices stop."] : bot));
  const options = (outcome ? [same] : [same, newcomer, ...ofBots]).map(option);
  const effects = [
    hasLink && "The old link stops working at once.",
    !outcome && "Once play has begun, everyone is told if the seat changes hands.",
    last && `A bot does not end turn ${turn}: that is left to you.`,
  ];
  const drop = choice(
    { type: "checkbox", name: "drop" },
    `Drop any orders given for turn ${turn}`,
    "Otherwise they stand: a person can change them, and a bot starts on the next turn.",
  );
  const submit = (/** @type {FormData} */ data) => {
    const who = String(data.get("who"));
    const change = { kingdom, turn, drop_orders: data.has("drop") };
    if (who !== "same" && who !== "new") {
      return send(`Hand ${kingdom} to a bot`, "PUT /api/host/campaigns/{campaign}/bots", {
        campaign,
        body: { ...change, bot: who },
      });
    }
    return makeLinks((key) =>
      send(`A new link for ${kingdom}`, "POST /api/host/campaigns/{campaign}/links", {
        campaign,
        body: { ...change, newcomer: who === "new", key },
      }),
    );
  };
  askWithDraft(
    `Who plays ${kingdom}?`,
    "Hand it over",
    submit,
    el("fieldset", { "aria-label": "Player" }, options),
    el("p", { class: "notice small" }, effects.filter(Boolean).join(" ")),
    !outcome && drop,
  );
}
