/** The news, the standings and the list view of the map. */

import { el } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { arms, inOrder, menu, ownFirst, pieceEntry, placeEntry } from "./board.js";

/** @import { Board, Piece, Story } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */

/**
 * @param {Board} board
 * @param {(at: string) => void} locate
 * @param {Child} [afterVerdict] What can be done once the game is over.
 * @returns {Child[]}
 */
export function newsList(board, locate, afterVerdict) {
  const lost = board.kingdom && !board.winners?.includes(board.kingdom);
  return [
    board.verdict &&
      el("p", { class: lost ? "notice bad" : "notice good" }, el("b", {}, board.verdict)),
    afterVerdict,
    !board.news.length &&
      !board.verdict &&
      el(
        "p",
        { class: "muted" },
        board.turn > 1 ? "All is quiet, or seems so." : "The game has just begun.",
      ),
    ...board.news.flatMap(({ heading, stories }) => column(heading, stories, board, locate)),
  ];
}

/**
 * Every kingdom's orders, on a board without fog.
 * @param {Board} board
 * @param {(at: string) => void} locate
 */
export function orderList(board, locate) {
  const lines = board.arrows.map(({ kingdom, text, at, to }) => ({
    text,
    at: to ?? at,
    witness: kingdom,
  }));
  return column(`Orders of turn ${board.turn}`, lines, board, locate);
}

/**
 * @param {string} title
 * @param {Partial<Story>[]} news
 * @param {Board} board
 * @param {(at: string) => void} locate
 */
function column(title, news, board, locate) {
  const item = (/** @type {Partial<Story>} */ { text, at, witness, alarm, answer }) => {
    const whose = !board.kingdom && witness;
    return el(
      "li",
      { class: ["dispatch", alarm && "alarm", answer && "answer"].filter(Boolean).join(" ") },
      whose && arms(board, whose),
      el("p", {}, whose && el("b", {}, `${whose}: `), text),
      at &&
        !board.listed &&
        button(at, () => locate(at), { class: "pin", "aria-label": `Show ${at} on the map` }),
    );
  };
  const list = news.length
    ? el("ul", { class: "bare" }, news.map(item))
    : el("p", { class: "muted" }, "None.");
  return [el("h2", {}, title), list];
}

/**
 * The kingdoms, with their cities and the goal if the game has a victory.
 * @param {Board} board
 * @param {(kingdom: string) => Child} [state] Whether each kingdom is ready.
 * @param {string} [heading] Over that.
 */
export function standings(board, state, heading) {
  const { victory } = board.switches;
  const heldFor = (/** @type {number} */ turns) => `, for ${turns} turn${turns > 1 ? "s" : ""}`;
  const rows = board.kingdoms.map(({ name, cities, held, out }) =>
    el(
      "tr",
      { class: name === board.kingdom ? "own" : undefined },
      el("th", { scope: "row" }, el("span", { class: "named" }, arms(board, name), name)),
      victory && el("td", { class: "number" }, cities, held > 0 && el("small", {}, heldFor(held))),
      el("td", { class: "number" }, out ? el("span", { class: "tag bad" }, "out") : state?.(name)),
    ),
  );
  const last = heading ?? (board.kingdom ? "This turn" : "Standing");
  const heads = [theme.Kingdom, ...(victory ? [theme.Cities] : []), last].map((words, column) =>
    el("th", { scope: "col", class: column ? "number" : undefined }, words),
  );
  const table = el("table", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows));
  if (!victory) return [el("h2", {}, theme.Kingdoms), table];
  return [el("h2", {}, "Standings"), el("p", { class: "muted small" }, board.goal), table];
}

/**
 * @param {string} title
 * @param {Board} board
 * @param {Piece[]} pieces
 * @param {(piece: Piece) => unknown} choose
 */
export function pieceList(title, board, pieces, choose) {
  const list = menu(inOrder(board, pieces), (piece) => pieceEntry(board, piece), choose);
  return list ? [el("h2", {}, title), list] : [];
}

/**
 * @param {Board} board
 * @param {(at: string) => unknown} choose
 */
export function placeList(board, choose) {
  const list = menu(
    ownFirst(board),
    (place) => placeEntry(board, place),
    (place) => choose(place.at),
  );
  return list ? [el("h2", {}, "Places"), list] : [];
}
