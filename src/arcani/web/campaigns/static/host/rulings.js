/** The Full map's lists: battles to rule on, edits made, orders given. */

import { api } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { send } from "../../../static/outbox.js";
import { ask, button } from "../../../static/ui.js";
import { askResult, battleInWords } from "../map/battle.js";
import { campaign } from "./paths.js";

/** @import { EditMade, GivenOrders, SecretToOpen, OpenMap, PendingBattle, Ruling, Unveiled } from "#routes" */

/**
 * Open a secret and tell the players. The turn is named, so that a late request opens no other.
 * @param {SecretToOpen["what"]} what
 * @param {number} turn
 */
export function look(what, turn) {
  return send(
    `Open the ${what} of turn ${turn}`,
    "POST /api/host/campaigns/{campaign}/secrets/looks",
    {
      campaign,
      body: { what, turn },
    },
  );
}

/**
 * Show a battle, with the buttons that rule on it.
 * @param {PendingBattle} battle
 * @param {OpenMap} map
 * @param {number} turn
 */
export function battleCard(battle, { by_dice_alone }, turn) {
  const { at, sides, result, by_dice } = battle;
  const rule = (/** @type {Ruling} */ ruling) =>
    send(
      `The ruling on the battle at ${at}`,
      "POST /api/host/campaigns/{campaign}/secrets/battles",
      {
        campaign,
        body: { ...ruling, turn },
      },
    );
  const putBack = () =>
    send(
      `Put ${at} back on the table`,
      "POST /api/host/campaigns/{campaign}/secrets/battles/reopening",
      {
        campaign,
        body: { at, turn },
      },
    );
  /** A ruling can end the turn, so none is made by one press. */
  const confirmed = (/** @type {string} */ caption, /** @type {() => unknown} */ action) =>
    button(caption, () => {
      const loss = "Its result is set aside, and both sides are told.";
      ask(`The battle at ${at}`, caption, action, result && el("p", {}, loss));
    });
  const enter = async () => {
    const route = "GET /api/host/campaigns/{campaign}/secrets/forces";
    const forces = battle.rosters && (await api(route, { campaign }))[at];
    askResult(battle, forces ?? [], rule, `${campaign} battle ${turn} ${at}`);
  };
  const buttons = [
    button(result ? "Overrule the result" : "Enter the result", enter),
    !by_dice && confirmed("Leave it to the dice", () => rule({ at, winner: null })),
    (by_dice || result) && confirmed("Put it back on the table", putBack),
  ];
  const choosable = !sides.some((side) => by_dice_alone.includes(side));
  return el(
    "div",
    { class: "notice stack" },
    battleInWords(battle),
    choosable && el("div", { class: "row" }, buttons),
  );
}

/** @param {EditMade[]} edits */
export function editList(edits) {
  const lines = edits.flatMap(({ turn, changes }) =>
    changes.map((change) => el("li", {}, el("b", {}, `Turn ${turn}: `), change)),
  );
  const none = el("p", { class: "muted" }, "None yet.");
  return [
    el("h2", {}, "Your edits"),
    lines.length ? el("ul", { class: "bare stack" }, lines) : none,
  ];
}

/**
 * List the open turn's orders, or offer to open them.
 * @param {Unveiled} unveiled
 */
export function openOrders({ turn, over, orders }) {
  if (over) return [el("p", {}, "The game is over. Each turn's orders are under News.")];
  const heading = el("h2", {}, `Orders so far for turn ${turn}`);
  if (!orders) {
    return [
      heading,
      el("p", {}, "They are a secret of their own, and every player is told that you looked."),
      button("Show them, and tell the players", () => look("orders", turn)),
    ];
  }
  const sheet = (/** @type {GivenOrders} */ { kingdom, lines, turn: given }) => [
    el("h3", {}, given === turn ? kingdom : `${kingdom}, for turn ${given}`),
    el(
      "ul",
      { class: "bare" },
      lines.map((line) => el("li", {}, line)),
    ),
  ];
  return [
    heading,
    ...orders.given.flatMap(sheet),
    !orders.given.length && el("p", { class: "muted" }, "Nobody has given any."),
    orders.dropped.length > 0 && el("h2", {}, "Dropped by a rewind"),
    ...orders.dropped.flatMap(sheet),
  ];
}
