/** The order sheet: every character with his order and its fee. It is also the map's list view. */

import { ApiError } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { drafted } from "../../../static/drafts.js";
import { ask, button, field, inform, steadyButton, toast } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { aboutPiece, entry, gold, inOrder, menu, portrait } from "../map/board.js";
import { dealsMade, dealsOnOffer } from "./deals.js";
import { percent } from "./odds.js";
import { inWords, linesOf, orderInWords, wordsOf } from "./words.js";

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
    return entry(portrait(board, piece), piece.name, detail, given.fee ? gold(given.fee) : "free");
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
      button("Type or paste", () => typeOrders(seat), { class: "quiet", "data-key": "type" }),
      steadyButton("undo", "Undo", undo, { class: "quiet", disabled: !undoable }),
    ),
    ...lapsed.map((order) => el("p", { class: "notice bad" }, order.fault)),
    menu(busy, line, choose),
    ...dealsMade(seat),
    sheet.orders.length > 0 &&
      el(
        "p",
        { class: "total" },
        `Fees ${gold(sheet.fees)} · `,
        el("b", {}, `${gold(sheet.left)} ${theme.gold} left`),
      ),
    sheet.orders.length > 0 && resting.length > 0 && el("h2", {}, "Resting"),
    menu(resting, line, choose),
    ...dealsOnOffer(seat),
    el(
      "p",
      { class: "muted small" },
      `Your places should yield ${gold(board.income)} ${theme.gold} this turn.`,
    ),
  ];
}

/** @param {Seat} seat */
function typeOrders(seat) {
  let { seen } = seat;
  const title = `Orders for turn ${seen.opening.turn}`;
  const plain = { name: "sheet", rows: 9, spellcheck: "false", autocapitalize: "off" };
  const text = el("textarea", plain, linesOf(wordsOf(seat.sheet.orders)));
  const save = async () => {
    try {
      const saved = await seat.replace(
        `the typed orders (${inOneLine(text.value)})`,
        text.value,
        seen,
      );
      toast(saved ? "Saved." : "Kept, and will be sent.");
    } catch (error) {
      // The player has been told, so saving again is meant for the sheet as it stands.
      const clash = error instanceof ApiError && error.status === 409 && seat.isOpen(seen.opening);
      if (clash) seen = seat.seen;
      throw error;
    }
  };
  const help = "One order a line, as in “Wulfram: poison Edeco”. These replace all your orders.";
  drafted(
    `sheet ${seen.opening.turn}`,
    ask(title, "Save orders", save, field("Orders", text, help)),
  );
}

/** @param {string} text */
function inOneLine(text) {
  return (
    text
      .trim()
      .split(/\s*\n\s*/)
      .join("; ") || "none"
  );
}

/** @param {string[]} lines Those of a saved sheet that were not taken for orders. */
export function showPassedOver(lines) {
  if (!lines.length) return;
  const words = el(
    "p",
    {},
    "These lines were not taken for orders, and nothing will come of them:",
  );
  const list = el(
    "ul",
    {},
    lines.map((line) => el("li", {}, line)),
  );
  inform("Saved, with lines passed over", words, list);
}
