/** Before a campaign's raid: who is to stand for the agent. */

import { api } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { withLink } from "../../static/link.js";
import { choice, form } from "../../static/ui.js";
import { withDetail } from "./starting.js";

const DEEDS = { assassinate: "kill", poison: "poison", steal: "rob", sabotage: "sabotage" };
const TERMS =
  "Once you begin there is no roll on the chart. If you leave the raid unfinished, Arcani plays " +
  "the rest. An agent who is caught dies.";

/**
 * Ask which figure goes, and resolve once that turn's raid has begun.
 * @param {number} turn
 * @returns {Promise<void>}
 */
export async function beforeMission(turn) {
  fill(byId("back"), el("a", { href: withLink("/play") }, "Map"));
  const { mission } = await api("GET /api/campaigns/seat/mission");
  if (mission?.turn !== turn || ["begun", "over"].includes(mission.state)) return;
  const { agent, level, verb, mark, site, figures } = mission;
  const heading = el(
    "h1",
    {},
    `${agent} goes to ${DEEDS[/** @type {keyof typeof DEEDS} */ (verb)]} ${mark}`,
  );
  return new Promise((ready) => {
    const begin = async (/** @type {FormData} */ data) => {
      const body = { turn, figure: String(data.get("figure")) || null };
      await api("POST /api/campaigns/seat/mission", { body });
      ready();
    };
    const radio = { type: "radio", name: "figure" };
    const made = `A figure made from level ${level}, with about the chart's chance.`;
    const choices = [
      choice(withDetail(agent, made), { ...radio, value: "", checked: true }),
      ...figures.map((value) =>
        choice(withDetail(value, "From your roster."), { ...radio, value }),
      ),
    ];
    const spent = "You had this turn's try before the rewind, so the chart is rolled.";
    const starting = form(
      begin,
      el("fieldset", {}, el("legend", {}, `Who goes to ${site}`), choices),
      el("p", { class: "small" }, TERMS),
      el("button", { class: "primary" }, "Begin the raid"),
    );
    fill(byId("before"), heading, mission.state === "spent" ? el("p", {}, spent) : starting);
  });
}
