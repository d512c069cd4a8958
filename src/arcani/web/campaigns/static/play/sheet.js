/** The order sheet: every character with his order and its fee. It is also the map's list view. */

import { el } from "../../../static/dom.js";
import { steadyButton, toast } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { aboutPiece, entry, gold, inOrder, menu, portrait } from "../map/board.js";
import { captiveLists } from "./captives.js";
import { dealsMade, dealsOnOffer } from "./deals.js";
import { percent } from "./odds.js";
import { typeButton, typedNotice } from "./typing.js";
import { inWords, orderInWords } from "./words.js";

/** @import { Piece } from "#routes" */
/** @import { Seat } from "./seat.js" */

/**
 * @param {Seat} seat
 * @param {Piece} piece
 */
export function orderNote(seat, piece) {
  const given = seat.orderOf(piece.name);
  return given && el("span", { class: "tag good" }, inWords(given.order.split(" ")[0]));
}

/**
 * @param {Seat} seat
 * @param {(piece: Piece) => unknown} choose
 * @param {HTMLElement} suggest
 */
export function orderSheet(seat, choose, suggest) {
  const { board, sheet, undoable, characters: own } = seat;
  const { treasuries, income } = board.switches;
  const orders = new Map(sheet.orders.map((order) => [order.character, order]));
  const [busy, resting] = [true, false].map((given) =>
    inOrder(board, own).filter((piece) => orders.has(piece.name) === given),
  );
  const line = (/** @type {Piece} */ piece) => {
    const given = orders.get(piece.name);
    if (!given) return entry(portrait(board, piece), piece.name, aboutPiece(board, piece));
    const odds = Object.entries(given.odds?.chances ?? {}).map(
      ([name, value]) => ` · ${percent(value)}\u00a0${name}`,
    );
    const detail = [
      el("span", { class: "order" }, orderInWords(given)),
      given.fault ? el("em", { class: "unwell" }, ` ${given.fault}`) : odds.join(""),
      given.unsent && el("em", {}, " · not sent yet"),
    ];
    const fee = treasuries && (given.fee ? gold(given.fee) : "free");
    return entry(portrait(board, piece), piece.name, detail, fee);
  };
  const undo = async () => {
    await seat.undo();
    toast(`Undone: ${undoable}.`);
  };
  const names = [board.kingdom, ...own.map(({ name }) => name)];
  const lapsed = sheet.orders.filter((order) => !names.includes(order.character));
  return [
    el(
      "div",
      { class: "row spread tools" },
      suggest,
      typeButton(seat),
      steadyButton("undo", "Undo", undo, { class: "quiet", disabled: !undoable }),
    ),
    typedNotice(seat),
    ...lapsed.map((order) => el("p", { class: "notice bad" }, order.fault)),
    menu(busy, line, choose),
    ...dealsMade(seat),
    treasuries &&
      sheet.orders.length > 0 &&
      el(
        "p",
        { class: "total" },
        `Fees ${gold(sheet.fees)} · `,
        el("b", {}, `${gold(sheet.left)} ${theme.gold} left`),
      ),
    sheet.unread
      ? el("h2", {}, "As your typed orders say")
      : sheet.orders.length > 0 && resting.length > 0 && el("h2", {}, "Resting"),
    menu(resting, line, choose),
    ...captiveLists(board, seat),
    ...(sheet.unread ? [] : dealsOnOffer(seat)), // a new deal would drop those on the sheet
    income &&
      el(
        "p",
        { class: "muted small" },
        `Your places should yield ${gold(board.income)} ${theme.gold} this turn.`,
      ),
  ];
}
