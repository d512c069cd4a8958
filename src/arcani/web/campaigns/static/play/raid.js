/** The notice that leads to this turn's raid, and says how far it has got. */

import { el } from "../../../static/dom.js";
import { withLink } from "../../../static/link.js";

/** @import { Seat } from "./seat.js" */

const LINKS = { waiting: "Go to the raid", begun: "Go on with the raid", over: "See how it went" };

/**
 * Whether a raid has begun that binds its agent to this turn's order.
 * @param {Seat} seat
 */
export function raidBinds({ status: { raid } }) {
  return Boolean(raid?.at_once && ["begun", "over"].includes(raid.state));
}

/** @param {Seat} seat */
export function raidNotice({ status: { raid, turn } }) {
  if (!raid) return undefined;
  const { agent, state, at_once } = raid;
  const words = {
    waiting: at_once
      ? `${agent} is in place. Play the raid before you end the turn.`
      : `${agent} is in place.`,
    begun: `${agent}'s raid is under way. If the turn ends first, Arcani plays the rest.`,
    over: at_once
      ? `${agent}'s raid is over, and his order stands at its new odds.`
      : `${agent}'s raid is over. It takes effect as this turn resolves.`,
    spent: `You had this turn's try before the rewind, so ${agent}'s mission is rolled.`,
  };
  const link = {
    class: state === "over" ? "button" : "button primary",
    href: withLink(`/raid?mission=${turn}`),
  };
  return el(
    "div",
    { class: "notice row spread" },
    el("span", {}, words[state]),
    state !== "spent" && el("a", link, LINKS[state]),
  );
}
