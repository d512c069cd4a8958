/** Before a campaign's raid: what is at stake, and who is to stand for the agent. */

import { ApiError, api } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { withLink } from "../../static/link.js";
import { choice, form } from "../../static/ui.js";

/** @import { FigureOdds, Mission } from "#routes" */

const DEEDS = { assassinate: "kill", poison: "poison", steal: "rob", sabotage: "sabotage" };
const AT_ONCE =
  "You play his way in and out. That moves the mission's chances, which are rolled as the turn " +
  "resolves.";
const ODDS = "These are the mission's odds with the best play. Hidden defences are not counted.";
const SPENT = "You had this turn's try before the rewind, so the chart is rolled.";
/** Each figure's odds take the server a moment, so the others' wait until he is chosen. */
const WORKED_OUT_UNASKED = 8;

/**
 * Ask which figure goes, and resolve once that turn's raid has begun.
 * @param {number} turn
 * @returns {Promise<void>}
 */
export async function beforeMission(turn) {
  fill(byId("back"), el("a", { href: withLink("/play") }, "Map"));
  const { mission } = await api("GET /api/campaigns/seat/mission");
  if (mission?.turn !== turn || ["begun", "over"].includes(mission.state)) return;
  const deed = DEEDS[/** @type {keyof typeof DEEDS} */ (mission.verb)];
  const heading = el("h1", {}, `${mission.agent} goes to ${deed} ${mission.mark}`);
  return new Promise((begun) => {
    const asking = mission.state === "spent" ? el("p", {}, SPENT) : whoGoes(mission, begun);
    fill(byId("before"), heading, asking);
  });
}

/**
 * @param {Mission} mission
 * @param {() => void} begun
 */
function whoGoes({ turn, agent, level, skill, site, figures, at_once }, begun) {
  const stakes = el("div", {});
  const show = (/** @type {FigureOdds} */ odds) => {
    const lines = odds.stakes.map((line) => el("li", {}, line));
    fill(
      stakes,
      lines.length > 0 && el("ul", { class: "small", "aria-label": "At stake" }, lines),
      el("p", { class: "small" }, "With no raid: ", el("b", {}, odds.rolled)),
    );
  };
  const goers = [
    goer(agent, "", `Level ${level}, so every skill at ${skill}`),
    ...Object.entries(figures).map(([name, skills]) => goer(name, name, skills)),
  ];
  for (const { row, odds } of goers)
    row.addEventListener("change", () => odds().then(show, ignore));
  let beginning = false;
  const workOutFirst = async () => {
    await goers[0].odds().then(show, ignore);
    for (const { odds } of goers.slice(1, WORKED_OUT_UNASKED)) {
      if (!beginning) await odds().catch(ignore);
    }
  };
  workOutFirst();
  const begin = async (/** @type {FormData} */ data) => {
    beginning = true;
    const body = { turn, figure: String(data.get("figure")) || null };
    await api("POST /api/campaigns/seat/mission", { body });
    begun();
  };
  const terms = at_once
    ? `Once you begin, ${agent}'s order cannot be changed.`
    : "Once you begin there is no roll on the chart. An agent who is caught dies.";
  const rows = goers.map(({ row }) => row);
  return form(
    begin,
    at_once && el("p", {}, AT_ONCE),
    stakes,
    el("fieldset", {}, el("legend", {}, `Who goes to ${site}`), rows),
    el("p", { class: "muted small" }, ODDS),
    el("p", { class: "small" }, terms, " If you leave the raid unfinished, Arcani plays the rest."),
    el("button", { class: "primary" }, "Begin the raid"),
  );
}

/**
 * One figure's choice. `odds` fetches his, and shows them or why there are none.
 * @param {string} name
 * @param {string} figure His name in the roster, or nothing for the agent's own figure.
 * @param {string} skills
 */
function goer(name, figure, skills) {
  const shown = el("small", {});
  const detail = el("small", { class: "muted" }, skills);
  const caption = el("span", { class: "goer" }, name, detail, shown);
  const row = choice(caption, { type: "radio", name: "figure", value: figure, checked: !figure });
  /** @type {Promise<FigureOdds> | undefined} */
  let asked;
  const ask = async () => {
    fill(shown, "Working out his odds…");
    try {
      const found = await api("GET /api/campaigns/seat/mission/odds", {
        figure: figure || undefined,
      });
      fill(shown, el("b", {}, found.raided));
      return found;
    } catch (error) {
      asked = undefined;
      if (error instanceof ApiError) fill(shown, error.message);
      throw error;
    }
  };
  return { row, odds: () => (asked ??= ask()) };
}

/** @param {unknown} error A refusal is shown beside its figure already. */
function ignore(error) {
  if (!(error instanceof ApiError)) throw error;
}
