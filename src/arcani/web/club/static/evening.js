/** A player's briefings, the evening's tables, and the rosters of his legions. */

import { redraw } from "../../campaigns/static/host/changes.js";
import { watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { hideLink, printPage } from "../../static/link.js";
import { send } from "../../static/outbox.js";
import { field, toast } from "../../static/ui.js";
import { theme, useTheme } from "../../static/wording.js";
import { briefingCard, pairingList } from "./papers.js";

/** @import { Evening } from "#routes" */

const NO_BATTLE = "You have no battle to fight on the table this turn.";

/** @param {Evening} evening */
function draw({ kingdom, turn, briefings, pairings, rosters, legions, theme_slots }) {
  useTheme(theme_slots);
  fill(byId("name"), `${kingdom}, turn ${turn}`);
  const none = el("p", { class: "notice" }, NO_BATTLE);
  fill(byId("briefings"), briefings.length ? briefings.map(briefingCard) : none);
  fill(byId("pairings"), el("h2", {}, "This turn's tables"), pairingList(pairings));
  redraw(byId("legions"), [rosters, legions], () => [
    el("h2", {}, `Your ${theme.legions}' rosters`),
    Object.entries(legions).map(([legion, roster]) => rosterChoice(legion, roster, rosters)),
  ]);
  byId("print").hidden = !briefings.length;
  byId("pairings").hidden = !pairings.length;
  byId("legions").hidden = !Object.keys(legions).length;
  byId("evening").hidden = false;
}

/**
 * @param {string} legion
 * @param {string} tied
 * @param {string[]} rosters
 */
function rosterChoice(legion, tied, rosters) {
  if (rosters.length === 1) return el("p", {}, `${legion} fights with ${tied}.`);
  const options = rosters.map((value) => el("option", { value, selected: value === tied }, value));
  const select = el("select", { "data-key": legion }, options);
  select.addEventListener("change", () => {
    const body = { legion, roster: select.value };
    const what = `${legion} fights with ${body.roster}`;
    send(what, "PUT /api/campaigns/seat/legion-roster", { body }).catch((refusal) => {
      select.value = tied;
      toast(refusal.message, "bad");
    });
  });
  return field(legion, select);
}

hideLink();
byId("print").addEventListener("click", printPage);
watch("GET /api/campaigns/seat/evening", {}, draw);
