/** What the tabs of the player's page hold. */

import { el } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { newsList, orderList, pieceList, placeList, standings } from "../map/lists.js";
import { battleNotices } from "./battles.js";
import { captiveLists } from "./captives.js";
import { dossierList, dossiersOn } from "./dossiers.js";
import { hintsButton } from "./hints.js";
import { chronicleButton } from "./notes.js";
import { playAgainButton } from "./practice.js";
import { raidNotice } from "./raid.js";
import { orderNote, orderSheet } from "./sheet.js";
import { suggestButton } from "./suggestions.js";
import { threatList } from "./threats.js";
import { idOf } from "./words.js";

/** @import { Piece } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */
/** @import { Page } from "./play.js" */
/** @import { Subject } from "./words.js" */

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
export function realmPanel({ seat, command, live, known, state: { shown } }) {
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
  const secrets = [...dossierList(known, (one) => command.open(one)), ...captiveLists(known)];
  const kingdoms = standings(shown, state);
  // On a bare list of places, the Map tab lists these already.
  const onTheMap = shown.listed
    ? []
    : [
        pieceList("In sight", shown, foreign, choose),
        pieceList(`Your ${theme.legions}`, shown, legions, choose),
        placeList(shown, (at) => command.lookIn(at)),
      ];
  return [
    ...(shown.switches.victory ? [kingdoms, ...secrets] : [...secrets, kingdoms]),
    threatList(shown),
    ...onTheMap,
    pieceList("Last seen", shown, shown.last_seen, ({ at }) => command.lookIn(at)),
  ];
}

/**
 * What the kingdom adds to a place's card or to a piece on it: the order, and the latest dossier.
 * @param {Page} page
 * @param {Subject} subject
 */
export function noteOnCard({ seat, live, known }, subject) {
  const own = live && "id" in subject && seat.characters.includes(subject);
  return [own && orderNote(seat, subject), dossiersOn(known, idOf(subject))[0]];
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
