/**
 * What the page knows of its kingdom, and every change that it makes. What is still in the outbox
 * counts as made. It sends `change` whenever anything that it knows has.
 */

import { ApiError, api } from "../../../static/api.js";
import { outbox, send, unsent } from "../../../static/outbox.js";
import { Choices } from "./choices.js";
import { Undo } from "./undo.js";
import { linesOf, ordersIn, resting, wordsIn, wordsOf } from "./words.js";

/** @import { EarlierChange, Given, Saved, SeatBoard, SeatStatus, TableResult } from "#routes" */
/** @import { Words } from "./words.js" */

/** @typedef {{ turn: number, rewinds: number }} Opening A turn, which a rewind opens afresh. */
/**
 * What a change is made to.
 * @typedef {object} Seen
 * @property {Opening} opening
 * @property {Words} words
 * @property {EarlierChange[]} [earlier] The unsent changes that `words` takes as made.
 */
/** @typedef {Opening & { seen: Words, text: string, typed?: boolean }} OrdersChange */
/** @typedef {Given & { unsent?: boolean }} Order */

export const ORDERS = "PUT /api/campaigns/seat/orders";
const READY = "PUT /api/campaigns/seat/ready";
const BATTLE = "POST /api/campaigns/seat/battles/result";

export class Seat extends EventTarget {
  #undo = new Undo();
  /** @type {{ opening: Opening, lines: string[] } | null} By the last typed sheet. */
  #dropped = null;

  /**
   * @param {SeatStatus} status
   * @param {SeatBoard} board
   * @param {Choices} choices
   * @param {Saved} saved
   */
  constructor(status, board, choices, saved) {
    super();
    this.status = status;
    this.board = board;
    this.choices = choices;
    this.saved = saved;
    outbox.addEventListener("change", () => this.#tell());
    outbox.addEventListener("saved", (event) => {
      const { change, answer } = /** @type {CustomEvent} */ (event).detail;
      this.#onSaved(change, answer);
    });
    outbox.addEventListener("refused", (event) => {
      this.#undo.noteRefused(/** @type {CustomEvent} */ (event).detail.change.given.body);
    });
  }

  /**
   * @param {SeatStatus} status
   * @returns {Promise<Seat>}
   */
  static async open(status) {
    // A change that is saved meanwhile has left the outbox, and may not be in what was fetched.
    let overtaken = false;
    const overtake = () => {
      overtaken = true;
    };
    outbox.addEventListener("saved", overtake, { once: true });
    const turn = await fetchTurn();
    return overtaken ? Seat.open(status) : new Seat(status, ...turn);
  }

  /** @param {SeatStatus} status As the server has just told it. */
  async catchUp(status) {
    // A letter may have spent a seal that the board offers.
    const wrote = this.board.seals.length > 0 && status.post !== this.status.post;
    if (wrote || status.stamp !== this.status.stamp || status.rewinds !== this.status.rewinds) {
      [this.board, this.choices, this.saved] = await fetchTurn();
    } else if (status.revision > this.saved.revision) {
      this.#adopt(await api("GET /api/campaigns/seat/orders"));
    }
    const older = status.revision < this.saved.revision;
    this.status = older ? { ...status, ready: this.saved.ready } : status;
    this.#tell();
  }

  /** @returns {Opening} */
  get opening() {
    return { turn: this.status.turn, rewinds: this.status.rewinds };
  }

  /** @param {{ turn: number, rewinds?: number | null }} opening */
  isOpen({ turn, rewinds }) {
    return !this.status.over && turn === this.status.turn && rewinds === this.status.rewinds;
  }

  get playing() {
    return !this.status.over && this.status.kingdoms[this.status.kingdom] !== "out";
  }

  /** Those who take orders. */
  get characters() {
    return this.board.present.filter((piece) => piece.kingdom === this.board.kingdom && piece.rank);
  }

  /**
   * The orders as they will be. With `unread` a typed sheet waits, which may give more of them.
   * @returns {{ orders: Order[], fees: number, left: number, unread: boolean }}
   */
  get sheet() {
    /** @type {Order[]} */
    let orders = this.saved.orders;
    let unread = false;
    for (const { seen, text } of this.#earlier) {
      const words = wordsIn(text, seen);
      const whole = this.#names.every((name) => name in seen);
      unread = !words || (unread && !whole);
      orders = [
        ...orders.filter((order) => !(order.character in seen)),
        ...ordersIn(words ?? {}).map((one) => this.choices.foreseen(one.character, one.order)),
      ];
    }
    const fees = orders.reduce((sum, order) => sum + order.fee, 0);
    return { orders, fees, left: this.saved.left + this.saved.fees - fees, unread };
  }

  /** The saved orders that the last typed sheet dropped, and that have not been given again. */
  get dropped() {
    if (!(this.#dropped && this.isOpen(this.#dropped.opening))) return [];
    const standing = this.sheet.orders.map(({ character, order }) => `${character}: ${order}`);
    return this.#dropped.lines.filter((line) => !standing.includes(line));
  }

  forgetDropped() {
    this.#dropped = null;
    this.#tell();
  }

  /** All that orders go under: its characters, and for deals the kingdom. */
  get #names() {
    return [...this.characters.map(({ name }) => name), this.status.kingdom];
  }

  /** @returns {EarlierChange[]} The changes to the open turn's orders that are still unsent. */
  get #earlier() {
    const changes = /** @type {OrdersChange[]} */ (this.#current(unsent(ORDERS)));
    return changes.map(({ seen, text }) => ({ seen, text }));
  }

  /** @param {string} character */
  orderOf(character) {
    return this.sheet.orders.find((order) => order.character === character);
  }

  /** @returns {Seen} The whole sheet as it is shown. Take it when a dialog opens. */
  get seen() {
    const words = { ...resting(this.#names), ...wordsOf(this.sheet.orders) };
    return { opening: this.opening, words, earlier: this.#earlier };
  }

  /** The kingdom's own orders. */
  get deals() {
    return this.sheet.orders.filter(({ character }) => character === this.status.kingdom);
  }

  /**
   * Make a deal, cancel one, or both.
   * @param {string} what In the player's words.
   * @param {string[]} deals All that are then to stand.
   * @param {Seen} [seen]
   */
  setDeals(what, deals, seen = this.seen) {
    const { kingdom } = this.status;
    return this.replace(what, linesOf({ [kingdom]: deals.join("\n") }), partOf(seen, kingdom));
  }

  /** A change to the orders takes Ready back. */
  get ready() {
    const last = [...unsent(ORDERS), ...unsent(READY)]
      .filter(({ given }) => this.isOpen(given.body))
      .sort((a, b) => a.name.localeCompare(b.name))
      .at(-1)?.given.body;
    return last ? Boolean(last.ready) : this.status.ready;
  }

  /**
   * One character's order with its odds, or the reason why it cannot be given.
   * @param {string} character
   * @param {string} words
   */
  async check(character, words) {
    const body = { turn: this.status.turn, text: linesOf({ [character]: words }) };
    return (await api("POST /api/campaigns/seat/orders/check", { body })).orders.at(0);
  }

  /**
   * Give one character an order, or with no words let him rest. The answer is null while unsent.
   * @param {string} character
   * @param {string} words
   * @param {Opening} [opening]
   */
  give(character, words, opening = this.opening) {
    const seen = partOf({ ...this.seen, opening }, character);
    return this.replace(`${character}: ${words || "rest"}`, linesOf({ [character]: words }), seen);
  }

  /**
   * Replace the whole sheet, or the part that was seen, as one change that Undo takes back.
   * @param {string} what In the player's words, such as `the suggested orders`.
   * @param {string} text An order sheet.
   * @param {Seen} [seen]
   * @param {boolean} [typed] Whether the player wrote these lines, so that a refusal may cite one.
   */
  replace(what, text, { opening, words, earlier } = this.seen, typed = false) {
    const body = { ...opening, seen: words, text, earlier, typed };
    this.#undo.remember(what, body, this.sheet.unread);
    return send(what, ORDERS, { body });
  }

  /** What Undo would take back. */
  get undoable() {
    return this.#undo.last(this.opening)?.what;
  }

  /** Take back this device's last change, if those orders are still as it left them. */
  async undo() {
    const step = this.#undo.take(this.opening);
    if (!step) return;
    const earlier = [{ seen: step.change.seen, text: step.change.text }, ...this.#earlier];
    const body = { ...this.opening, seen: step.after, text: linesOf(step.before), earlier };
    await send(`Undo of ${step.what}`, ORDERS, { body: { ...body, typed: false } });
  }

  /**
   * @param {boolean} ready
   * @param {Seen} [seen]
   */
  setReady(ready, { opening, words, earlier } = this.seen) {
    const what = `${ready ? "Ready" : "Not ready"} for turn ${opening.turn}`;
    return send(what, READY, { body: { ...opening, seen: words, earlier, ready } });
  }

  /**
   * Enter a table battle's result, or agree to the one that was seen.
   * @param {TableResult} result
   * @param {TableResult | null} seen
   * @param {Opening} opening
   */
  claim(result, seen, opening) {
    const what = `${result.winner} won at ${result.at}`;
    return send(what, BATTLE, { body: { ...opening, ...result, seen: seen ?? "nothing" } });
  }

  /** The kingdom's pending battles. */
  get battles() {
    const claims = this.#current(unsent(BATTLE));
    return this.status.battles.map((battle) => ({
      ...battle,
      unsent: claims.findLast(({ at }) => at === battle.at),
    }));
  }

  /**
   * The bodies of those that are still for the open turn.
   * @template {{ turn: number }} Body
   * @param {{ given: { body: Body } }[]} changes
   */
  #current(changes) {
    return changes.map(({ given }) => given.body).filter((body) => this.isOpen(body));
  }

  /**
   * @param {{ route: string, given: { body: OrdersChange & { ready: boolean } } }} change
   * @param {Saved | null} answer Null if an earlier answer was lost.
   */
  #onSaved({ route, given: { body } }, answer) {
    if (![ORDERS, READY].includes(route) || !this.isOpen(body)) return;
    if (route === ORDERS) this.#learn(body, answer);
    else this.status = { ...this.status, ready: body.ready };
  }

  /**
   * @param {OrdersChange} change
   * @param {Saved | null} answer
   */
  async #learn(change, answer) {
    if (answer) this.#adopt(answer);
    try {
      const body = { turn: change.turn, text: change.text };
      const read = answer ?? (await api("POST /api/campaigns/seat/orders/check", { body }));
      this.#undo.correct(change, read.orders);
      if (change.typed) this.#dropped = { opening: change, lines: read.dropped };
      this.dispatchEvent(new CustomEvent("read", { detail: read }));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
  }

  /** @param {Saved} saved Answers can cross, so the later revision stands. */
  #adopt(saved) {
    if (saved.turn !== this.saved.turn || saved.revision <= this.saved.revision) return;
    this.saved = saved;
    this.status = { ...this.status, ready: saved.ready };
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * Cut what was seen down to one character's order, or to the kingdom's deals.
 * @param {Seen} seen
 * @param {string} name
 * @returns {Seen}
 */
function partOf({ opening, words, earlier }, name) {
  const touching = earlier?.filter((change) => name in change.seen);
  return { opening, words: { [name]: words[name] ?? "" }, earlier: touching };
}

/** @returns {Promise<[SeatBoard, Choices, Saved]>} */
async function fetchTurn() {
  const board = api("GET /api/campaigns/seat/board");
  return Promise.all([board, board.then(Choices.open), api("GET /api/campaigns/seat/orders")]);
}
