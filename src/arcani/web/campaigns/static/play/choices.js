/**
 * What each character can be ordered to do this turn. All of it is fetched at once, so that orders
 * can be given with no network. In a crowded game that is too much, and each card asks for its part.
 */

import { api } from "../../../static/api.js";

/** @import { Options, Piece, SeatBoard } from "#routes" */
/** @import { Order } from "./seat.js" */

const ROUTE = "GET /api/campaigns/seat/choices";
const MOST_PAIRS = 2_500; // of one who gives orders and one in sight

export class Choices {
  /** @type {Map<string, Options>} */
  #parts = new Map();

  /**
   * @param {SeatBoard} board
   * @param {Options | null} all
   */
  constructor(board, all) {
    this.board = board;
    this.all = all;
  }

  /** @param {SeatBoard} board */
  static async open(board) {
    const inSight = board.present.filter((piece) => piece.rank);
    const own = inSight.filter((piece) => piece.kingdom === board.kingdom);
    return new Choices(board, own.length * inSight.length > MOST_PAIRS ? null : await api(ROUTE));
  }

  /**
   * Return an own character's orders, or the orders that can be aimed at a foreign one.
   * Undefined until they are fetched.
   * @param {Piece} piece
   */
  about(piece) {
    return this.all ?? this.#parts.get(piece.id);
  }

  /** @param {Piece} piece */
  async fetch(piece) {
    const own = piece.kingdom === this.board.kingdom;
    const part = own ? { character: piece.name } : { target: piece.id };
    this.#parts.set(piece.id, await api(ROUTE, part));
  }

  /**
   * An order that the server has yet to read, with as much as is known of it here.
   * @param {string} character
   * @param {string} words
   * @returns {Order}
   */
  foreseen(character, words) {
    const actor = this.board.present.find(({ id }) => id === `${this.board.kingdom}/${character}`);
    const [verb, ...rest] = words.split(" ");
    const options = actor && this.about(actor)?.characters[character];
    const option = options?.find((one) => one.verb === verb);
    const aim = rest.join(" ");
    const named = option?.aims.find((one) => aim.split(", ").includes(one.aim));
    const to = named?.at ?? (option?.shape === "hex" && /^\d{4}$/.test(aim) ? aim : null);
    const paid = this.board.deals.some((deal) => deal.verb === verb && deal.least_gold);
    const [at, fee] = [actor?.at ?? null, (paid ? Number(rest.at(-1)) : option?.fee) || 0];
    return { character, order: words, fee, odds: null, fault: null, at, to, unsent: true };
  }
}
