/** The kingdom's pending battles: enter a result, or confirm the other side's. */

import { api } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { askResult, battleInWords } from "../map/battle.js";

/** @import { Seat } from "./seat.js" */

/** @param {Seat} seat */
export function battleAwaits({ status }) {
  return !status.over && status.battles.some((battle) => battle.unconfirmed.length);
}

/**
 * @param {Seat} seat
 * @param {boolean} pressing Those that the turn waits for, or the others.
 */
export function battleNotices(seat, pressing) {
  return seat.battles
    .filter(({ unconfirmed }) => unconfirmed.length > 0 === pressing)
    .map((battle) =>
      el(
        "div",
        { class: pressing ? "notice bad stack" : "notice small stack" },
        battleInWords(battle),
        battle.unsent
          ? el("p", {}, `Not sent yet: won by ${battle.unsent.winner}.`)
          : pressing && el("div", { class: "row" }, buttons(seat, battle)),
      ),
    );
}

/**
 * @param {Seat} seat
 * @param {Seat["battles"][number]} battle
 */
function buttons(seat, battle) {
  const { opening, status } = seat;
  const { result, unconfirmed } = battle;
  const draft = `battle ${battle.at} ${opening.turn} ${opening.rewinds}`;
  const enter = async () => {
    const forces = battle.rosters && (await api("GET /api/campaigns/seat/forces"))[battle.at];
    askResult(battle, forces ?? [], (entered) => seat.claim(entered, result, opening), draft);
  };
  const briefing = el(
    "a",
    { class: "button", href: "/briefing", "data-keeps-link": true },
    "Briefing",
  );
  if (!result) return [briefing, button("Enter the result", enter, { class: "primary" })];
  return [
    unconfirmed.includes(status.kingdom) &&
      button("Confirm", () => seat.claim(result, result, opening), { class: "primary" }),
    button("Enter another result", enter),
  ];
}
