/** The kingdom's pending battles: enter a result, or confirm the other side's. */

import { api } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { askResult, battleInWords } from "../map/battle.js";

/** @import { BattleResult } from "#routes" */
/** @import { Seat } from "./seat.js" */

/**
 * @param {Seat} seat
 * @param {boolean} pressing Those that the turn waits for, or the others.
 */
export function battleNotices(seat, pressing) {
  const { turn, kingdom, battles } = seat.status;
  /** @type {(what: "result" | "confirmation", result: BattleResult) => Promise<unknown>} */
  const send = (what, result) =>
    api(`POST /api/campaigns/seat/battles/${what}`, { body: { turn, ...result } }).finally(() =>
      seat.refresh(),
    );
  return battles
    .filter(({ unconfirmed }) => unconfirmed.length > 0 === pressing)
    .map((battle) => {
      const { result, unconfirmed } = battle;
      const confirm =
        result && unconfirmed.includes(kingdom) && (() => send("confirmation", result));
      const enter = () => askResult(battle, (entered) => send("result", entered));
      const buttons = [
        confirm && button("Confirm", confirm, { class: "primary" }),
        button(result ? "Enter another result" : "Enter the result", enter, {
          class: result ? "" : "primary",
        }),
      ];
      const open = unconfirmed.length > 0 && el("div", { class: "row" }, buttons);
      return el(
        "div",
        { class: unconfirmed.length ? "notice bad stack" : "notice small stack" },
        battleInWords(battle),
        open,
      );
    });
}
