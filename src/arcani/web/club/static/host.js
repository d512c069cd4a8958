/** The host's club night: how many tables, who plays at them, their briefings and rosters. */

import { choice, redraw } from "../../campaigns/static/host/changes.js";
import { campaign } from "../../campaigns/static/host/paths.js";
import { look } from "../../campaigns/static/host/rulings.js";
import { watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { hideLink, printPage } from "../../static/link.js";
import { send } from "../../static/outbox.js";
import { ask, button, field, form, toast } from "../../static/ui.js";
import { theme, useTheme } from "../../static/wording.js";
import { briefingCard, pairingList } from "./papers.js";

/** @import { Candidate, HostedEvening, Night } from "#routes" */

const HOW_PICKED =
  "Arcani gives the tables to the battles that matter most, with nobody at two. " +
  "Dice settle the rest. Leave it empty to fight them all.";

/** @param {HostedEvening} evening */
function draw(evening) {
  useTheme(evening.theme_slots);
  const { night, over, battles, briefings, rosters } = evening;
  const { turn, tables, table_battles } = night;
  redraw(byId("tables"), [turn, tables, table_battles, over], () => tablesForm(night, over));
  redraw(byId("pairings"), [turn, tables, night.pairings, battles], () => pairingsCard(evening));
  redraw(byId("briefings"), [turn, briefings], () => briefingsCard(evening));
  redraw(byId("rosters"), [night.rosters, rosters], () => rosterList(night, rosters));
  fill(byId("paper"), briefings?.map(briefingCard));
  byId("pairings").hidden = over || !table_battles;
  byId("briefings").hidden = over || !table_battles || (tables !== null && !night.pairings.length);
  byId("club").hidden = false;
}

/**
 * @param {Night} night
 * @param {boolean} over
 */
function tablesForm({ turn, tables, table_battles }, over) {
  if (over) return [el("p", {}, "The game is over.")];
  const max = byId("club").dataset.most;
  const count = el("input", { type: "number", min: 0, max, value: tables, placeholder: "All" });
  const save = async () => {
    const body = { turn, tables: count.value ? count.valueAsNumber : null };
    await send("The tables", "PUT /api/host/campaigns/{campaign}/tables", { campaign, body });
  };
  const caption = table_battles ? "Save, and pick the battles" : "Fight battles on the table";
  return [
    !table_battles && el("p", { class: "notice" }, "So far, dice settle every battle."),
    form(
      save,
      field("Games at once", count, HOW_PICKED),
      el("button", { class: "primary", "data-key": "tables" }, caption),
    ),
  ];
}

/** @param {HostedEvening} evening */
function pairingsCard({ night: { turn, tables, pairings }, battles }) {
  const heading = el("h2", {}, `Pairings for turn ${turn}`);
  const none =
    tables === null ? "Every battle between people is fought." : "No battle has a table.";
  const listed = pairings.length ? pairingList(pairings) : el("p", {}, none);
  if (battles?.length) return [heading, listed, pairingsForm(battles, turn)];
  if (battles) return [heading, el("p", {}, "No two people have a battle this turn.")];
  return [
    heading,
    listed,
    el(
      "p",
      { class: "muted small" },
      "To change them you see where the battles are, and the players are told that you looked.",
    ),
    button("Change the pairings", () => look("battles", turn)),
  ];
}

/**
 * @param {Candidate[]} battles
 * @param {number} turn
 */
function pairingsForm(battles, turn) {
  const save = async (/** @type {FormData} */ data) => {
    const body = { turn, battles: data.getAll("battle").map(String) };
    const route = "PUT /api/host/campaigns/{campaign}/secrets/pairings";
    await send("The pairings", route, { campaign, body });
  };
  const boxes = battles.map(({ at, sides, stakes, on_table, has_result }) =>
    choice(
      { type: "checkbox", name: "battle", value: at, checked: on_table },
      sides.join(" against "),
      `${at}, ${stakes}${has_result ? ". It has a result." : ""}`,
    ),
  );
  const legend = el("legend", {}, "On the table, the weightiest first");
  const submit = el("button", { "data-key": "pairings" }, "Save the pairings");
  return form(save, el("fieldset", {}, legend, boxes), submit);
}

/** @param {HostedEvening} evening */
function briefingsCard({ night: { turn }, briefings }) {
  const heading = el("h2", {}, "Briefings");
  if (!briefings) {
    const warning = `They tell what each side's ${theme.agents} did, and the players are told that you looked.`;
    const open = () => look("briefings", turn);
    return [
      heading,
      el("p", {}, "Each player has their own on their page, beside the battle."),
      button("Open them to print", () =>
        ask("Open every briefing?", "Open, and tell the players", open, el("p", {}, warning)),
      ),
    ];
  }
  if (!briefings.length) return [heading, el("p", {}, "No battle is on the table.")];
  return [
    heading,
    button("Print all, one to a page", printPage),
    briefings.map((one) =>
      el("details", {}, el("summary", {}, `${one.kingdom}: ${one.title}`), briefingCard(one)),
    ),
  ];
}

/**
 * @param {Night} night
 * @param {string[]} all
 */
function rosterList({ rosters }, all) {
  if (!all.length) {
    const link = el("a", { href: "/host/rosters", "data-keeps-link": true }, "Make a roster");
    return [el("p", {}, link, " for each side first.")];
  }
  const given = Object.values(rosters).flat();
  const free = all.filter((roster) => !given.includes(roster));
  return Object.entries(rosters).map(([kingdom, own]) =>
    el(
      "div",
      { class: "row spread" },
      el("span", {}, el("b", {}, `${kingdom}: `), own.join(", ") || "no roster"),
      button("Change", () => askRosters(kingdom, own, free), {
        "aria-label": `Change the rosters of ${kingdom}`,
        "data-key": kingdom,
      }),
    ),
  );
}

/**
 * @param {string} kingdom
 * @param {string[]} own
 * @param {string[]} free
 */
function askRosters(kingdom, own, free) {
  if (!own.length && !free.length)
    return toast("Every roster is taken. Make another under Rosters.");
  const save = (/** @type {FormData} */ data) =>
    send(`The rosters of ${kingdom}`, "PUT /api/host/campaigns/{campaign}/rosters", {
      campaign,
      body: { kingdom, rosters: data.getAll("roster").map(String) },
    });
  const boxes = [...own, ...free].map((value) =>
    choice({ type: "checkbox", name: "roster", value, checked: own.includes(value) }, value),
  );
  const help = `The first serves every ${theme.legion}, until the player gives ${theme.a_legion} another.`;
  ask(`Rosters of ${kingdom}`, "Save", save, boxes, el("p", { class: "muted small" }, help));
}

hideLink();
document.title = `${campaign}: club night · Arcani`;
fill(byId("name"), `${campaign}: club night`);
const back = `/host/campaign?name=${encodeURIComponent(campaign)}`;
fill(byId("back"), `Back to ${campaign}`).setAttribute("href", back);
watch("GET /api/host/campaigns/{campaign}/secrets/club", { campaign }, draw);
