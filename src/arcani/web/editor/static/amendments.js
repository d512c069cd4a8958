/** A running game's switches, missions and words, on the amending page and in the editor. */

import { campaign } from "../../campaigns/static/host/paths.js";
import { el } from "../../static/dom.js";
import { send } from "../../static/outbox.js";
import { button } from "../../static/ui.js";
import { missionList } from "./missions.js";
import { askSwitches, switchedOn } from "./switches.js";
import { askWords } from "./words.js";

/** @import { CampaignRules, NewRules, Toolbox } from "#routes" */
/** @import { Child } from "../../static/dom.js" */

export const AMEND_ROUTE = "POST /api/host/campaigns/{campaign}/rules/changes";
export const WORDS_ROUTE = "POST /api/host/campaigns/{campaign}/rules/words";

/** @param {number} turn */
export const fromWhen = (turn) => `It holds from turn ${turn + 1}. Everyone is told.`;

/**
 * @param {Toolbox} toolbox
 * @param {CampaignRules} rules
 * @returns {Child[]}
 */
export function amendments(toolbox, { turn, numbers, listed, missions, words }) {
  const note = fromWhen(turn);
  /** @type {(what: string, changes: Partial<NewRules>) => unknown} */
  const amend = (what, changes) =>
    send(what, AMEND_ROUTE, { campaign, body: { turn, numbers: {}, missions: {}, ...changes } });
  /** @type {import("./switches.js").Switching} */
  const switching = {
    numbers: Object.fromEntries(numbers.map(({ key, coming }) => [key, coming])),
    listed,
    note,
    save: (numbers) => amend("The change to what is on", { numbers }),
  };
  const reword = () =>
    askWords(toolbox, words, (words) =>
      send("Your own words", WORDS_ROUTE, { campaign, body: { turn, words } }),
    );
  return [
    el("h2", {}, `What is on from turn ${turn + 1}`),
    switchedOn(switching),
    el(
      "div",
      { class: "row" },
      button("Turn parts on or off", () => askSwitches(toolbox, switching)),
      button("Your own words", reword),
    ),
    el("h2", {}, "Missions of your own"),
    ...missionList(toolbox, {
      missions,
      note,
      save: (missions) => amend("The change to the missions", { missions }),
    }),
  ];
}
