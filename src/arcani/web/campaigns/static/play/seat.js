/** What the page knows of its kingdom, and every change that it asks the server for. */

import { ApiError, api } from "../../../static/api.js";

/** @import { Battle } from "../map/battle.js" */
/** @import { Board, Piece } from "../map/board.js" */
/** @import { Odds } from "./odds.js" */

export const SEAT = "/api/campaigns/seat";

/** @typedef {{ aim: string, at: string, chances: Record<string, string> }} Aim */
/** @typedef {{ verb: string, about: string, fee: number, obstacle: string | null, shape: string, aims: Aim[], most: number, area: number | null }} Option */
/** @typedef {{ actor: Piece, option: Option, turn: number }} Intent An order that has yet to be aimed. */
/** @typedef {{ turn: number, gold: number, characters: Record<string, Option[]>, areas: { hexes: string[], outline: string }[] }} Options */
/** @typedef {{ character: string, order: string, fee: number, at: string | null, to: string | null, odds: Odds | null, fault: string | null }} Given */
/** @typedef {{ turn: number, revision: number, text: string, orders: Given[], fees: number, left: number }} Sheet */

/**
 * @typedef {object} Status
 * @property {number} turn
 * @property {string} stamp
 * @property {number} revision
 * @property {string} kingdom
 * @property {boolean} over
 * @property {Battle[]} battles
 * @property {boolean} ready
 * @property {Record<string, string>} kingdoms
 * @property {import("../../../static/deadline.js").Deadline | null} deadline
 */

export class Seat extends EventTarget {
  /** @type {string[]} The sheet's earlier texts, for Undo. */
  history = [];
  #saving = 0;

  /**
   * @param {Status} status
   * @param {Board} board
   * @param {Options} options
   * @param {Sheet} sheet
   */
  constructor(status, board, options, sheet) {
    super();
    this.status = status;
    this.board = board;
    this.options = options;
    this.sheet = sheet;
  }

  static async open() {
    const status = await api("GET", `${SEAT}/status`);
    return new Seat(status, ...(await fetchTurn()));
  }

  /** Catch up with the server. It tells of a `turn`, a `board`, a `sheet` or only a `status`. */
  async refresh() {
    const saving = this.#saving;
    /** @type {Status} */
    const status = await api("GET", `${SEAT}/status`);
    if (saving !== this.#saving) return; // this answer is older than what has been saved since
    const before = this.status;
    if (status.stamp !== before.stamp) {
      [this.board, this.options, this.sheet] = await fetchTurn();
      this.status = status;
      this.history = [];
      this.#tell(status.turn === before.turn && status.over === before.over ? "board" : "turn");
    } else if (status.revision !== this.sheet.revision) {
      this.sheet = await api("GET", `${SEAT}/orders`);
      this.status = status;
      this.#tell("sheet");
    } else if (JSON.stringify(status) !== JSON.stringify(before)) {
      this.status = status;
      this.#tell("status");
    }
  }

  /** @param {string} character */
  orderOf(character) {
    return this.sheet.orders.find((order) => order.character === character);
  }

  /**
   * The sheet with his order changed, or with none for him. Orders that no longer stand drop out.
   * @param {string} character
   * @param {string} [words]
   */
  textWith(character, words) {
    const others = this.sheet.orders.filter((one) => one.character !== character && !one.fault);
    const orders = words ? [...others, { character, order: words }] : others;
    return orders.map((one) => `${one.character}: ${one.order}\n`).join("");
  }

  /**
   * @param {string} text
   * @param {number} turn The turn that was open when the player began to write it.
   * @returns {Promise<Sheet>}
   */
  check(text, turn) {
    return api("POST", `${SEAT}/orders/check`, { turn, text });
  }

  /**
   * @param {string} text
   * @param {{ turn?: number, revision?: number }} [since] The sheet that the player began from.
   */
  async save(text, { turn = this.sheet.turn, revision = this.sheet.revision } = {}) {
    const before = this.sheet.text;
    await this.#change(async () => {
      this.sheet = await api("PUT", `${SEAT}/orders`, { turn, revision, text });
    });
    this.status = { ...this.status, ready: false };
    if (before !== this.sheet.text) this.history.push(before);
    this.#tell("sheet");
  }

  async undo() {
    const earlier = this.history.slice(0, -1);
    await this.save(this.history.at(-1) ?? this.sheet.text);
    this.history = earlier;
    this.#tell("sheet");
  }

  /** @param {boolean} ready */
  async setReady(ready) {
    const { turn, revision } = this.sheet;
    await this.#change(() => api("PUT", `${SEAT}/ready`, { turn, revision, ready }));
    await this.refresh();
  }

  /** @param {() => Promise<unknown>} request */
  async #change(request) {
    this.#saving += 1;
    try {
      await request();
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) await this.refresh();
      throw error;
    } finally {
      this.#saving += 1;
    }
  }

  /** @param {string} what */
  #tell(what) {
    this.dispatchEvent(new Event(what));
  }
}

/** @returns {Promise<[Board, Options, Sheet]>} */
function fetchTurn() {
  const get = (/** @type {string} */ part) => api("GET", `${SEAT}/${part}`);
  return Promise.all([get("board"), get("options"), get("orders")]);
}
