/** This device's own changes to the orders of the open turn, so that each can be taken back. */

import { keep, recall } from "../../../static/kept.js";
import { wordsIn, wordsOf } from "./words.js";

/** @import { Given } from "#routes" */
/** @import { Opening, OrdersChange } from "./seat.js" */
/** @import { Words } from "./words.js" */

/** @typedef {{ what: string, change: OrdersChange, before: Words, after: Words }} Made */

const KEPT = "undo steps";
const MOST = 50;
const UNREAD = "?"; // stands for each order of a sheet until `correct` is told what it held

export class Undo {
  /**
   * @param {string} what
   * @param {OrdersChange} change
   * @param {boolean} overUnread Whether it follows an unread sheet, so that `seen` is only a guess.
   */
  remember(what, change, overUnread) {
    const all = this.#all;
    const each = (/** @type {(name: string) => string} */ wordsFor) =>
      Object.fromEntries(Object.keys(change.seen).map((name) => [name, wordsFor(name)]));
    const before = overUnread
      ? each((name) => all.findLast(({ after }) => name in after)?.after[name] ?? UNREAD)
      : change.seen;
    const after = wordsIn(change.text, change.seen) ?? each(() => UNREAD);
    keep(KEPT, [...all.slice(1 - MOST), { what, change, before, after }]);
  }

  /** @param {OrdersChange} change It was refused, so it has left the orders as they were. */
  noteRefused(change) {
    this.#revise(change, ({ before }) => before);
  }

  /**
   * The server has read the change, and this is what its text held.
   * @param {OrdersChange} change
   * @param {Given[]} orders
   */
  correct(change, orders) {
    this.#revise(change, () => wordsOf(orders));
  }

  /**
   * The latest change that altered anything, cut to the orders that it altered. There is none while
   * the orders that it replaced are unread.
   * @param {Opening} opening
   */
  last({ turn, rewinds }) {
    const step = this.#all
      .filter(({ change }) => change.turn === turn && change.rewinds === rewinds)
      .map(({ what, change, before, after }) => {
        const altered = Object.keys(after).filter(
          (name) => after[name] !== before[name] || after[name] === UNREAD,
        );
        const cut = (/** @type {Words} */ words) =>
          Object.fromEntries(altered.map((name) => [name, words[name]]));
        return { what, change, before: cut(before), after: cut(after) };
      })
      .findLast(({ after }) => Object.keys(after).length > 0);
    return Object.values(step?.before ?? {}).includes(UNREAD) ? undefined : step;
  }

  /** @param {Opening} opening */
  take(opening) {
    const [all, step] = [this.#all, this.last(opening)];
    if (step) keep(KEPT, all.toSpliced(all.findLastIndex(madeBy(step.change)), 1));
    return step;
  }

  /**
   * Note what a change really left, in it and in the next change to each of its orders.
   * @param {OrdersChange} change
   * @param {(made: Made) => Words} outcome
   */
  #revise(change, outcome) {
    const all = this.#all;
    const position = all.findLastIndex(madeBy(change));
    if (position < 0) return;
    const [made, ...later] = all.slice(position);
    const left = outcome(made);
    for (const [name, guessed] of Object.entries(made.after)) {
      made.after[name] = left[name] ?? "";
      const next = later.find(({ before }) => name in before);
      if (next?.before[name] === guessed) next.before[name] = made.after[name];
    }
    keep(KEPT, all);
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
