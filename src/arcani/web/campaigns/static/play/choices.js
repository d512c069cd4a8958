/**
 * What each character can be ordered to do this turn. All of it is fetched at once, so that orders
 * can be given with no network. In a crowded game that is too much, and each card asks for its part.
 */

import { api } from "../../../static/api.js";
import { idOf } from "./words.js";

/** @import { Options, SeatBoard } from "#routes" */
/** @import { Order } from "./seat.js" */
/** @import { Subject } from "./words.js" */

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
    const everything = board.listed || board.switches.dossiers;
    const targets = everything ? board.present.length + board.places.length : inSight.length;
    return new Choices(board, own.length * targets > MOST_PAIRS ? null : await api(ROUTE));
  }

  /**
   * Return an own character's orders, or the orders that can be aimed at anything else.
   * Undefined until they are fetched.
   * @param {Subject} subject
   */
  about(subject) {
    return this.all ?? this.#parts.get(idOf(subject));
  }

  /** @param {Subject} subject */
  async fetch(subject) {
    const own = "id" in subject && subject.kingdom === this.board.kingdom;
    const part = own ? { character: subject.name } : { target: idOf(subject) };
    this.#parts.set(idOf(subject), await api(ROUTE, part));
  }

  /**
   * Whether a subject's card offers orders. That of a place or a foreign legion does only in a game
   * whose orders name them.
   * @param {Subject} subject
   */
  offers(subject) {
    const { listed, switches, kingdom } = this.board;
    if (!("id" in subject)) return listed || switches.dossiers;
    return Boolean(subject.rank) || (switches.dossiers && subject.kingdom !== kingdom);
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
