/** This device's own changes to the orders of the open turn, so that each can be taken back. */

import { keep, recall } from "../../../static/kept.js";
import { wordsIn, wordsOf } from "./words.js";

/** @import { Given } from "#routes" */
/** @import { Opening, OrdersChange } from "./seat.js" */
/** @import { Words } from "./words.js" */

/** @typedef {{ what: string, change: OrdersChange, after: Words }} Made */

const KEPT = "undo";
const MOST = 50;
const UNREAD = "?"; // stands for each order of a sheet until `correct` is told what it held

export class Undo {
  /**
   * @param {string} what
   * @param {OrdersChange} change
   */
  remember(what, change) {
    const unread = Object.fromEntries(Object.keys(change.seen).map((name) => [name, UNREAD]));
    const made = { what, change, after: wordsIn(change.text, change.seen) ?? unread };
    keep(KEPT, [...this.#all.slice(1 - MOST), made]);
  }

  /** @param {OrdersChange} change */
  forget(change) {
    const all = this.#all;
    const position = all.findLastIndex(madeBy(change));
    if (position >= 0) keep(KEPT, all.toSpliced(position, 1));
  }

  /**
   * The server has read the change, and this is what its text held.
   * @param {OrdersChange} change
   * @param {Given[]} orders
   */
  correct(change, orders) {
    const all = this.#all;
    const made = all.findLast(madeBy(change));
    if (!made) return;
    const read = wordsOf(orders);
    for (const name of Object.keys(made.after)) made.after[name] = read[name] ?? "";
    keep(KEPT, all);
  }

  /**
   * The latest change that altered anything, cut to the orders that it altered.
   * @param {Opening} opening
   */
  last({ turn, rewinds }) {
    return this.#all
      .filter(({ change }) => change.turn === turn && change.rewinds === rewinds)
      .map(({ what, change, after }) => {
        const { seen } = change;
        const altered = Object.keys(after).filter((name) => after[name] !== seen[name]);
        const cut = (/** @type {Words} */ words) =>
          Object.fromEntries(altered.map((name) => [name, words[name]]));
        return { what, change, before: cut(seen), after: cut(after) };
      })
      .findLast(({ after }) => Object.keys(after).length > 0);
  }

  /** @param {Opening} opening */
  take(opening) {
    const step = this.last(opening);
    if (step) this.forget(step.change);
    return step;
  }

  /** @returns {Made[]} */
  get #all() {
    return recall(KEPT) ?? [];
  }
}

/** @param {OrdersChange} change */
function madeBy(change) {
  return (/** @type {Made} */ made) => JSON.stringify(made.change) === JSON.stringify(change);
}
