/** The kingdom's people who are held, and those whom it holds. */

import { el } from "../../../static/dom.js";
import { entry, portrait, styleOf } from "../map/board.js";
import { dealButton } from "./deals.js";
import { subjectInWords } from "./words.js";

/** @import { Piece, SeatBoard } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */
/** @import { Seat } from "./seat.js" */

/**
 * @param {SeatBoard} board
 * @param {Seat} [seat] If deals can be made.
 * @returns {Child[]}
 */
export function captiveLists(board, seat) {
  const missing = (/** @type {Piece} */ one) =>
    entry(portrait(board, one), one.name, `${styleOf(one)} · held captive, and takes no order`);
  const prisoner = (/** @type {string} */ id) => {
    const going = seat?.deals.some(({ order }) => order === `release ${id}`);
    const detail = going ? "Goes home as this turn ends" : "Held until you release him";
    const release = seat && !going && dealButton(seat, "release", id, "Release");
    return entry(null, subjectInWords(id), detail, release);
  };
  return [
    list("Missing", board.missing.map(missing)),
    list("Prisoners", board.prisoners.map(prisoner)),
  ];
}

/**
 * @param {string} title
 * @param {Child[]} lines
 */
function list(title, lines) {
  const items = lines.map((line) => el("li", { class: "entry" }, line));
  const marks = { class: "bare entries", "aria-label": title };
  return items.length > 0 && [el("h2", {}, title), el("ul", marks, items)];
}
