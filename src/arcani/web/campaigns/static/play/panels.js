/** What the tabs of the player's page hold. */

import { el } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { newsList, orderList, pieceList, placeList, standings } from "../map/lists.js";
import { battleNotices } from "./battles.js";
import { orderSheet } from "./sheet.js";

/** @import { Piece } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */
/** @import { Page } from "./play.js" */

/**
 * @param {Page} page
 * @returns {Child[]}
 */
export function ordersPanel({ seat, command, live, state: { shown } }) {
  if (live) {
    const sheet = orderSheet(seat, (piece) => command.lookAt(piece));
    return [battleNotices(seat, true), ...sheet, battleNotices(seat, false)];
  }
  if (!shown.kingdom) return [orderList(shown, (at) => command.locate(at))];
  const notice = (/** @type {string} */ words) => [el("p", { class: "notice" }, words)];
  if (shown !== seat.board) return notice("You are looking at an earlier turn.");
  if (seat.status.over) return notice("The game is over. Replay it under News.");
  return notice("Your kingdom has fallen.");
}

/**
 * @param {Page} page
 * @returns {Child[]}
 */
export function newsPanel(page) {
  const { shown, withoutFog } = page.state;
  const replay = async () => {
    await page.travel(shown.turn, !withoutFog);
    page.map.goHome();
  };
  const marks = { "aria-pressed": withoutFog, "data-key": "replay" };
  return [
    page.seat.status.over && button("Replay without fog", replay, marks),
    ...newsList(shown, (at) => page.command.locate(at)),
  ];
}

/**
 * @param {Page} page
 * @returns {Child[]}
 */
export function realmPanel({ seat, command, live, state: { shown } }) {
  const choose = (/** @type {Piece} */ piece) => command.lookAt(piece);
  const state = (/** @type {string} */ kingdom) => {
    const word = seat.status.kingdoms[kingdom];
    return live && el("span", { class: word === "ready" ? "tag good" : "tag" }, word);
  };
  const foreign = shown.present.filter((piece) => piece.kingdom !== shown.kingdom);
  const legions = shown.present.filter((piece) => piece.kingdom === shown.kingdom && !piece.rank);
  return [
    standings(shown, state),
    pieceList("In sight", shown, foreign, choose),
    pieceList("Your legions", shown, legions, choose),
    placeList(shown, (at) => command.lookIn(at)),
    pieceList("Last seen", shown, shown.last_seen, ({ at }) => command.lookIn(at)),
  ];
}

/**
 * The slip on the map that says it is not the present.
 * @param {Page} page
 */
export function elsewhen(page) {
  const { shown } = page.state;
  const when = `Turn ${shown.turn}, ${shown.kingdom ? "as you knew it" : "without fog"}`;
  const back = button("Back to now", () => page.returnToNow());
  return shown !== page.seat.board && [el("p", {}, when), back];
}
