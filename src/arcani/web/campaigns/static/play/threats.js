/** How likely the rivals in sight are to take the player's cities, as the server worked it out. */

import { el } from "../../../static/dom.js";
import { theme } from "../../../static/wording.js";
import { capitalised } from "../map/board.js";
import { wholePercent } from "./odds.js";

/** @import { Board, Threat } from "#routes" */

const UNCOUNTED =
  "Each is the chance if all of them try. Those out of your sight, and whatever happens before they strike, are not counted.";

/**
 * The threats to every city, for the Realm tab.
 * @param {Board} board
 */
export function threatList(board) {
  const cities = [...new Set(board.threats.map(({ city }) => city))];
  const lists = cities.flatMap((name) => [
    el("h3", {}, name),
    ...board.threats.filter(({ city }) => city === name).map((one) => table(board, one)),
  ]);
  const heading = el("h2", {}, `Who could take your ${theme.cities}`);
  return cities.length > 0 && [heading, ...lists, el("p", { class: "muted small" }, UNCOUNTED)];
}

/**
 * The threats to the city in one hex, for its card.
 * @param {Board} board
 * @param {string} at
 */
export function threatsAt(board, at) {
  const tables = board.threats.filter((one) => one.at === at).map((one) => table(board, one));
  return tables.length > 0 && [el("h3", {}, "Who could take it"), ...tables];
}

/**
 * @param {Board} board
 * @param {Threat} threat
 */
function table(board, { kingdom, turn, by, chances, steward, if_poisoned }) {
  const now = turn === board.turn;
  const who = el("b", {}, `${kingdom}, ${now ? "this" : "next"} turn: `);
  const heads = Object.keys(chances).map((way) =>
    el("th", { scope: "col", class: "number" }, capitalised(way)),
  );
  const row = (/** @type {string} */ words, /** @type {Record<string, string>} */ shares) =>
    el(
      "tr",
      {},
      el("td", {}, words),
      Object.values(shares).map((one) => el("td", { class: "number" }, wholePercent(one))),
    );
  const rows = steward
    ? [row(`With ${steward} as steward`, chances), row("If he is poisoned", if_poisoned)]
    : [row("battle" in chances ? "By dice" : "With no steward", chances)];
  return el(
    "table",
    { class: "threats" },
    el("caption", { class: now ? "alarm" : undefined }, who, by.join(", ")),
    el("thead", {}, el("tr", {}, el("td"), heads)),
    el("tbody", {}, rows),
  );
}
