/** What the tabs of the player's page hold. */

import { el } from "../../../static/dom.js";
import { withLink } from "../../../static/link.js";
import { button } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { newsList, orderList, pieceList, placeList, standings } from "../map/lists.js";
import { battleNotices } from "./battles.js";
import { hintsButton } from "./hints.js";
import { chronicleButton } from "./notes.js";
import { playAgainButton } from "./practice.js";
import { orderSheet } from "./sheet.js";
import { suggestButton } from "./suggestions.js";

/** @import { Piece } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */
/** @import { Page } from "./play.js" */

/**
 * @param {Page} page
 * @returns {Child[]}
 */
export function ordersPanel(page) {
  const { seat, command, live } = page;
  const { shown } = page.state;
  if (live) {
    const sheet = orderSheet(seat, (piece) => command.lookAt(piece), suggestButton(page));
    return [
      battleNotices(seat, true),
      raidNotice(seat),
      ...sheet,
      battleNotices(seat, false),
      hintsButton(page),
    ];
  }
  if (!shown.kingdom) return [orderList(shown, (at) => command.locate(at))];
  const notice = (/** @type {string} */ words) => [el("p", { class: "notice" }, words)];
  if (shown !== seat.board) return notice("You are looking at an earlier turn.");
  if (seat.status.over) return notice("The game is over. Replay it under News.");
  const rest = seat.board.for_one ? " The others are playing the game to its end." : "";
  return notice(`Your ${theme.kingdom} has fallen.${rest}`);
}

/** @param {Page["seat"]} seat */
function raidNotice({ board, status }) {
  const href = withLink(`/raid?mission=${status.turn}`);
  return (
    board.raider &&
    el(
      "div",
      { class: "notice row spread" },
      el("span", {}, `${board.raider} is in place.`),
      el("a", { class: "button primary", href }, "Go to the raid"),
    )
  );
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
  const afterwards =
    page.seat.status.over &&
    el(
      "div",
      { class: "row" },
      playAgainButton(page.seat),
      button("Replay without fog", replay, marks),
      chronicleButton(),
    );
  return newsList(
    shown,
    (at) => page.command.locate(at),
    afterwards || (page.live && raidNotice(page.seat)),
  );
}

/**
 * @param {Page} page
 * @returns {Child[]}
 */
export function realmPanel({ seat, command, live, state: { shown } }) {
  const choose = (/** @type {Piece} */ piece) => command.lookAt(piece);
  const state = (/** @type {string} */ kingdom) => {
    const word = seat.status.kingdoms[kingdom];
    const player = seat.board.players[kingdom];
    return [
      player && el("small", {}, `${player} `),
      live && el("span", { class: word === "ready" ? "tag good" : "tag" }, word),
    ];
  };
  const foreign = shown.present.filter((piece) => piece.kingdom !== shown.kingdom);
  const legions = shown.present.filter((piece) => piece.kingdom === shown.kingdom && !piece.rank);
  return [
    standings(shown, state),
    pieceList("In sight", shown, foreign, choose),
    pieceList(`Your ${theme.legions}`, shown, legions, choose),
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
