/** What the page knows of its kingdom, and every change that it asks the server for. */

import { ApiError, api } from "../../../static/api.js";

/** @import { Option, Options, Piece, Saved, SeatBoard, SeatStatus } from "#routes" */

/** @typedef {{ actor: Piece, option: Option, turn: number }} Intent An order that has yet to be aimed. */

export class Seat extends EventTarget {
  /** @type {string[]} The sheet's earlier texts, for Undo. */
  history = [];
  #saving = 0;

  /**
   * @param {SeatStatus} status
   * @param {SeatBoard} board
   * @param {Options} options
   * @param {Saved} sheet
   */
  constructor(status, board, options, sheet) {
    super();
    this.status = status;
    this.board = board;
    this.options = options;
    this.sheet = sheet;
  }

  static async open() {
    const status = await api("GET /api/campaigns/seat/status");
    return new Seat(status, ...(await fetchTurn()));
  }

  /** Catch up with the server. It tells of a `turn`, a `board`, a `sheet` or only a `status`. */
  async refresh() {
    const saving = this.#saving;
    const status = await api("GET /api/campaigns/seat/status");
    if (saving !== this.#saving) return; // this answer is older than what has been saved since
    const before = this.status;
    if (status.stamp !== before.stamp) {
      [this.board, this.options, this.sheet] = await fetchTurn();
      this.status = status;
      this.history = [];
      this.#tell(status.turn === before.turn && status.over === before.over ? "board" : "turn");
    } else if (status.revision !== this.sheet.revision) {
      this.sheet = await api("GET /api/campaigns/seat/orders");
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
   */
  check(text, turn) {
    return api("POST /api/campaigns/seat/orders/check", { body: { turn, text } });
  }

  /**
   * @param {string} text
   * @param {{ turn?: number, revision?: number }} [since] The sheet that the player began from.
   */
  async save(text, { turn = this.sheet.turn, revision = this.sheet.revision } = {}) {
    const before = this.sheet.text;
    await this.#change(async () => {
      this.sheet = await api("PUT /api/campaigns/seat/orders", { body: { turn, revision, text } });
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
    await this.#change(() =>
      api("PUT /api/campaigns/seat/ready", { body: { turn, revision, ready } }),
    );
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

function fetchTurn() {
  return Promise.all([
    api("GET /api/campaigns/seat/board"),
    api("GET /api/campaigns/seat/options"),
    api("GET /api/campaigns/seat/orders"),
  ]);
}
