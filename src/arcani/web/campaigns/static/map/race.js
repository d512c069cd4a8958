/** The race for cities, in one line that stays on the map. */

import { el } from "../../../static/dom.js";
import { theme } from "../../../static/wording.js";
import { arms } from "./board.js";

/** @import { Board, BoardKingdom } from "#routes" */

/**
 * The reader beside the rival who is nearest to a win.
 * @param {Board} board
 */
export function race(board) {
  const { terms, kingdom: reader } = board;
  if (!terms) return [];
  const ranked = board.kingdoms.toSorted((a, b) => b.held - a.held || b.cities - a.cities);
  const own = ranked.filter(({ name }) => name === reader);
  const rivals = ranked.filter(({ name }) => name !== reader);
  const runner = (/** @type {BoardKingdom} */ { name, cities }) => {
    const tone = name === reader ? "winning" : "threatening";
    return el(
      "span",
      { class: cities >= terms.cities ? `runner ${tone}` : "runner" },
      arms(board, name),
      el("span", { class: "name" }, name === reader ? "You" : name),
      el("b", {}, ` ${cities} `),
    );
  };
  const byScore = terms.first_turn > terms.last_turn;
  const goal = byScore
    ? `Most ${theme.cities} win`
    : `${terms.cities} ${terms.cities > 1 ? `${theme.cities} win` : `${theme.city} wins`}`;
  return [...[...own, ...rivals].slice(0, 2).map(runner), el("span", { class: "goal" }, goal)];
}
