/** The order sheet: every character with his order and its fee. It is also the map's list view. */

import { ApiError } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { ask, button, dialog, field, toast } from "../../../static/ui.js";
import { aboutPiece, capitalised, entry, gold, inOrder, menu, portrait } from "../map/board.js";
import { percent } from "./odds.js";

/** @import { Given, Piece } from "#routes" */
/** @import { Seat } from "./seat.js" */

/** @param {string} words An order as it is typed. */
export const inWords = (words) =>
  capitalised(words.replace(/^\S+/, (verb) => verb.replaceAll("-", " ")));

/** @param {string} aim Such as `Huns/Bleda, Huns/Edeco`. */
export const withoutKingdoms = (aim) => aim.replace(/(^|, )[^,/]+\//g, "$1");

/** @param {Given} given */
export function orderInWords({ order, to }) {
  const [verb, ...rest] = order.split(" ");
  return `${inWords(verb)} ${to ? withoutKingdoms(rest.join(" ")) : rest.join(" ")}`;
}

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
 */
export function orderSheet(seat, choose) {
  const { board, sheet } = seat;
  const own = board.present.filter((piece) => piece.kingdom === board.kingdom && piece.rank);
  const [busy, resting] = [true, false].map((given) =>
    inOrder(board, own).filter((piece) => Boolean(seat.orderOf(piece.name)) === given),
  );
  const line = (/** @type {Piece} */ piece) => {
    const given = seat.orderOf(piece.name);
    if (!given) return entry(portrait(board, piece), piece.name, aboutPiece(board, piece));
    const odds = Object.entries(given.odds?.chances ?? {}).map(
      ([name, value]) => ` · ${percent(value)}\u00a0${name}`,
    );
    const detail = [
      el("span", { class: "order" }, orderInWords(given)),
      given.fault ? el("em", { class: "unwell" }, ` ${given.fault}`) : odds.join(""),
    ];
    return entry(portrait(board, piece), piece.name, detail, given.fee ? gold(given.fee) : "free");
  };
  const undo = async () => {
    await seat.undo();
    toast("Undone.");
  };
  const lapsed = sheet.orders.filter((order) => !own.some(({ name }) => name === order.character));
  return [
    el(
      "div",
      { class: "row spread" },
      el("h2", {}, "Orders"),
      el(
        "div",
        { class: "row" },
        button("Undo", undo, {
          class: "quiet",
          disabled: !seat.history.length,
          "data-key": "undo",
        }),
        button("Type or paste", () => typeOrders(seat), { class: "quiet", "data-key": "type" }),
      ),
    ),
    ...lapsed.map((order) => el("p", { class: "notice bad" }, order.fault)),
    menu(busy, line, choose),
    busy.length > 0 &&
      el(
        "p",
        { class: "total" },
        `Fees ${gold(sheet.fees)} · `,
        el("b", {}, `${gold(sheet.left)} gold left`),
      ),
    busy.length > 0 && resting.length > 0 && el("h2", {}, "Resting"),
    menu(resting, line, choose),
    el(
      "p",
      { class: "muted small" },
      `Your places should yield ${gold(board.income)} gold this turn.`,
    ),
  ];
}

/** @param {Seat} seat */
function typeOrders(seat) {
  let since = seat.sheet;
  const text = el("textarea", { rows: 9, spellcheck: "false", autocapitalize: "off" }, since.text);
  const save = async () => {
    try {
      await seat.save(text.value, since);
    } catch (error) {
      // Now that the player has been told, saving again is meant for the sheet as it stands.
      if (error instanceof ApiError && error.status === 409) since = seat.sheet;
      throw error;
    }
    const { passed_over } = seat.sheet;
    if (passed_over.length) showPassedOver(passed_over);
    else toast("Saved.");
  };
  const help = "One order a line, as in “Wulfram: poison Edeco”. These replace all your orders.";
  ask(`Orders for turn ${since.turn}`, "Save orders", save, field("Orders", text, help));
}

/** @param {string[]} lines */
function showPassedOver(lines) {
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
  const done = button("Done", () => shown.close(), { class: "primary" });
  const shown = dialog("Saved, with lines passed over", words, list, done);
}
