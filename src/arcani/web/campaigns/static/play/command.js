/** From a press on the map to a saved order, a card at a time. */

import { ApiError } from "../../../static/api.js";
import { el, fill } from "../../../static/dom.js";
import { button, form, toast } from "../../../static/ui.js";
import { aboutPiece, gold, menu, pieceEntry, portrait } from "../map/board.js";
import { hexCard, hideCard, showCard } from "../map/table.js";
import { SHAPES } from "./aiming.js";
import { dismissHint, hint } from "./hints.js";
import { inFull } from "./odds.js";
import { waysAt } from "./quarry.js";
import { inWords, orderInWords, orderNote, withoutKingdoms } from "./sheet.js";

/** @import { Board, Option, Piece } from "#routes" */
/** @import { GameMap, Marks } from "../map/map.js" */
/** @import { Card } from "../map/table.js" */
/** @import { Intent, Seat } from "./seat.js" */

/**
 * @typedef {object} Step
 * @property {() => Card} card
 * @property {Marks} marks
 * @property {(at: string) => void} [picked] What a press on the map means, if not "look there".
 * @property {boolean} [entered] Holds the player's work, so nothing but the player replaces it.
 */

export class Command {
  /** @type {Step[]} */
  #steps = [];

  /**
   * @param {Seat} seat
   * @param {GameMap} map
   * @param {() => Board} shown The board on the map, which may be an earlier turn's.
   */
  constructor(seat, map, shown) {
    this.seat = seat;
    this.map = map;
    this.shown = shown;
    map.picked = (at, who) => {
      const piece = shown().present.find((one) => one.id === who);
      const picked = this.#steps.at(-1)?.picked;
      if (picked) picked(at);
      else if (piece) this.lookAt(piece);
      else this.lookIn(at);
    };
  }

  /** @param {string} at */
  lookIn(at) {
    const note = (/** @type {Piece} */ one) => this.#commands(one) && orderNote(this.seat, one);
    const choose = (/** @type {Piece} */ one) => this.#push(this.#pieceStep(one));
    const card = () => hexCard(this.map.ground, this.shown(), at, choose, note);
    this.#steps = [];
    this.#push({ card, marks: { chosen: at } });
  }

  /**
   * Point out a hex, and leave the tabs in sight.
   * @param {string} at
   */
  locate(at) {
    this.close();
    this.map.mark({ chosen: at });
    this.map.frame([at]);
  }

  /** @param {Piece} piece */
  lookAt(piece) {
    if (piece.glyph === "legion") return this.lookIn(piece.at);
    this.#steps = [];
    this.#push(this.#pieceStep(piece));
  }

  close() {
    this.#steps = [];
    this.map.mark({});
    hideCard();
  }

  /** The board has changed under the card. */
  overtaken() {
    if (!this.#steps.at(-1)?.entered) return this.close();
    const entered = this.#steps.filter((step) => step.entered);
    this.#steps = entered.map(({ card }) => ({ card, marks: {}, entered: true }));
    this.map.mark({});
  }

  /** @param {Step} step */
  #push(step) {
    this.#steps.push(step);
    this.#show();
  }

  #show() {
    const step = this.#steps.at(-1);
    if (!step) return this.close();
    const back = () => {
      this.#steps.pop();
      this.#show();
    };
    const close = () => this.close();
    dismissHint();
    showCard(step.card(), { close, back: this.#steps.length > 1 ? back : undefined });
    this.map.mark(step.marks);
    const { chosen, arrow } = step.marks;
    if (arrow) this.map.reveal([arrow.from, arrow.to]);
    else if (chosen) this.map.approach(chosen);
  }

  get #live() {
    return this.shown() === this.seat.board && !this.seat.status.over;
  }

  /** @param {Piece} piece */
  #commands(piece) {
    return this.#live && piece.kingdom === this.seat.board.kingdom && piece.glyph !== "legion";
  }

  /**
   * @param {Piece} piece
   * @returns {Step}
   */
  #pieceStep(piece) {
    const board = this.shown();
    const heading = {
      image: portrait(board, piece),
      title: piece.name,
      detail: aboutPiece(board, piece),
    };
    const card = () => {
      if (this.#commands(piece)) return { ...heading, body: this.#orders(piece) };
      const strike = (/** @type {Intent} */ intent) => this.#confirm(intent, piece.id);
      if (this.#live && piece.rank) return { ...heading, body: waysAt(piece, this.seat, strike) };
      const within = board.present.filter((one) => one.base === piece.name && one.at === piece.at);
      const choose = (/** @type {Piece} */ one) => this.#push(this.#pieceStep(one));
      return { ...heading, body: menu(within, (one) => pieceEntry(board, one), choose) };
    };
    return { card, marks: { chosen: piece.at } };
  }

  /** @param {Piece} actor */
  #orders(actor) {
    const given = this.seat.orderOf(actor.name);
    const purse = this.seat.sheet.left + (given?.fee ?? 0);
    const cancel = async () => {
      await this.seat.save(this.seat.textWith(actor.name));
      this.#show();
    };
    const choice = (/** @type {Option} */ option) =>
      button(
        [el("b", {}, inWords(option.verb)), " ", el("small", {}, price(option.fee))],
        () => this.#aim({ actor, option, turn: this.seat.options.turn }),
        {
          class: option.obstacle || option.fee > purse ? "verb barred" : "verb",
          title: option.obstacle ?? option.about,
        },
      );
    const options = this.seat.options.characters[actor.name];
    return [
      given &&
        el(
          "div",
          { class: "notice row spread given" },
          el("span", {}, orderInWords(given)),
          button("Cancel order", cancel, { class: "quiet" }),
        ),
      options.length
        ? el("div", { class: "verbs" }, options.map(choice))
        : el("p", {}, "Too ill to take an order this turn."),
    ];
  }

  /**
   * @param {Intent} intent
   * @param {string} [within] The hex that was picked, if it holds several aims.
   */
  #aim(intent, within) {
    const { actor, option } = intent;
    const shape = SHAPES[option.shape];
    if (!shape && !option.obstacle) return this.#confirm(intent, "");
    const area = option.area === null ? null : this.seat.options.areas[option.area];
    const aiming = {
      board: this.seat.board,
      option,
      aims: option.aims.filter((aim) => !within || aim.at === within),
      hexes: area?.hexes ?? [],
      draft: { text: "" },
      choose: (/** @type {string} */ aim) => this.#confirm(intent, aim),
    };
    const about = el("p", { class: "muted small" }, option.about);
    this.#push({
      card: () => ({
        title: `${actor.name}: ${inWords(option.verb)}`,
        detail: option.obstacle ? "Not this turn" : within ? `In hex ${within}` : shape.prompt,
        body: [
          option.obstacle ? el("p", { class: "notice" }, option.obstacle) : shape.body(aiming),
          about,
        ].flat(2),
        low: Boolean(area) && !within && option.shape !== "wards",
      }),
      marks: {
        outline: area?.outline,
        targets: aiming.aims.map(({ at }) => at),
        chosen: within ?? actor.at,
        byHex: option.shape === "hex",
      },
      picked: shape?.onMap && !option.obstacle ? (at) => this.#aimAt(intent, at) : undefined,
      entered: shape?.onMap === false,
    });
    if (area && !within) this.map.reveal(area.hexes);
    if (area) hint("aim");
  }

  /**
   * A press on the map while aiming. It starts again from the range, so the player can try others.
   * @param {Intent} intent
   * @param {string} at
   */
  #aimAt(intent, at) {
    const { option } = intent;
    const there = option.aims.filter((aim) => aim.at === at);
    const byHex = ["hex", "base"].includes(option.shape);
    if (option.area !== null && !this.seat.options.areas[option.area].hexes.includes(at)) {
      return toast(`${at} is out of reach. Pick a hex inside the green line.`);
    }
    if (!there.length && !byHex) return toast(`You know of nobody to pick in ${at}.`);
    this.#steps.length = this.#steps.findIndex((step) => step.picked) + 1;
    if (there.length > 1) this.#aim(intent, at);
    else this.#confirm(intent, there[0]?.aim ?? at);
  }

  /**
   * The odds and the price, before the order is given.
   * @param {Intent} intent
   * @param {string} aim
   */
  #confirm(intent, aim) {
    const { actor, option, turn } = intent;
    const words = `${option.verb} ${aim}`.trim();
    const text = () => this.seat.textWith(actor.name, words);
    const [working, cost] = [el("div", { class: "stack" }), el("span", {}, price(option.fee))];
    const give = async () => {
      const again = this.seat.status.ready ? " Press Ready again when you have finished." : "";
      await this.seat.save(text(), { turn });
      this.close();
      toast(`${actor.name}'s order is saved.${again}`);
      hint("ready");
    };
    const foot = form(
      give,
      el(
        "div",
        { class: "row spread" },
        cost,
        el("button", { class: "primary" }, "Give the order"),
      ),
    );
    const before = this.#steps.at(-1);
    const to = option.aims.find((one) => aim.split(", ").includes(one.aim))?.at;
    /** @type {Step} */
    const step = {
      card: () => ({
        title: `${actor.name}: ${inWords(option.verb)}`,
        detail: SHAPES[option.shape]?.onMap ? withoutKingdoms(aim) : aim,
        body: working,
        foot,
      }),
      marks: { ...before?.marks, targets: [], chosen: to ?? actor.at },
      picked: before?.picked,
      entered: true,
    };
    this.#push(step);
    this.seat.check(text(), turn).then(
      (sheet) => {
        const order = sheet.orders.find((one) => one.character === actor.name);
        fill(working, order?.odds ? inFull(order.odds) : el("p", {}, option.about));
        fill(cost, el("b", {}, price(option.fee)), el("small", {}, ` leaves ${gold(sheet.left)}`));
        if (this.#steps.at(-1) !== step || !order?.to) return;
        step.marks = { ...step.marks, chosen: order.to, arrow: { from: actor.at, to: order.to } };
        this.map.mark(step.marks);
        this.map.reveal([actor.at, order.to]);
      },
      (error) => {
        if (!(error instanceof ApiError)) throw error;
        const reasons = error.problems.map(({ message }) => message).join("\n") || error.message;
        fill(working, el("p", { class: "notice bad", role: "alert" }, reasons));
        foot.hidden = !error.passing;
      },
    );
  }
}

/** @param {number} fee */
function price(fee) {
  return fee ? `${gold(fee)} gold` : "free";
}
