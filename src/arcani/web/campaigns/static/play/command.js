/** From a press on the map to a given order, a step at a time. `cards.js` draws each step. */

import { ApiError } from "../../../static/api.js";
import { keep } from "../../../static/kept.js";
import { toast } from "../../../static/ui.js";
import { openMapTab } from "../map/table.js";
import { draftName, pieceNamed, SHAPES } from "./aiming.js";

/** @import { Area, Given, Option, Piece } from "#routes" */
/** @import { Page } from "./play.js" */
/** @import { Opening } from "./seat.js" */
/** @import { Subject } from "./words.js" */

/**
 * An order that has yet to be aimed.
 * @typedef {{ actor: Piece, option: Option, area?: Area, opening: Opening }} Intent
 */

/** @typedef {{ kind: "hex", at: string, failure?: ApiError }} HexStep */
/** @typedef {{ kind: "piece", piece: Piece, failure?: ApiError }} PieceStep */
/** @typedef {{ kind: "aim", intent: Intent, within?: string }} AimStep `within` a crowded hex. */
/**
 * @typedef {object} ConfirmStep
 * @property {"confirm"} kind
 * @property {Intent} intent
 * @property {string} aim
 * @property {Given} [read] The order with its odds, as the server read it.
 * @property {ApiError} [failure] Why it was not read.
 * @property {boolean} [sending]
 * @property {string} [refusal] Why it was not saved.
 */
/** @typedef {HexStep | PieceStep | AimStep | ConfirmStep} Step */

export class Command {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.seat = page.seat;
  }

  get #steps() {
    return this.page.state.steps;
  }

  /**
   * @param {string} at
   * @param {string} [who] The counter that was pressed.
   */
  press(at, who) {
    const aiming = this.#steps.findIndex(isOnMap);
    const piece = this.page.state.shown.present.find((one) => one.id === who);
    if (aiming >= 0) this.#aimAt(aiming, at, who);
    else if (piece) this.lookAt(piece);
    else this.lookIn(at);
  }

  /** @param {string} at */
  lookIn(at) {
    /** @type {HexStep} */
    const step = { kind: "hex", at };
    this.#go([step]);
    const place = this.seat.board.places.find((one) => one.at === at);
    if (place) this.#fetchChoices(step, place);
  }

  /**
   * @param {Piece} piece
   * @param {Step[]} [from] The steps that Back returns to.
   */
  lookAt(piece, from = []) {
    const { listed, switches } = this.seat.board;
    const ownCard = piece.rank || listed || switches.dossiers;
    if (!ownCard && !from.length) return this.lookIn(piece.at);
    /** @type {PieceStep} */
    const step = { kind: "piece", piece };
    this.#go([...from, step]);
    this.#fetchChoices(step, piece);
  }

  /** @param {Subject} subject */
  open(subject) {
    if ("id" in subject) this.lookAt(subject);
    else this.lookIn(subject.at);
  }

  /** @param {Piece} piece One on the open card. */
  choose(piece) {
    this.lookAt(piece, this.#steps);
  }

  /**
   * Point out a hex, and leave the tabs in sight.
   * @param {string} at
   */
  locate(at) {
    this.page.update({ steps: [], pointed: at });
    if (this.seat.board.listed) openMapTab();
    this.page.map.frame([at]);
  }

  back() {
    this.#go(this.#steps.slice(0, -1));
  }

  close() {
    this.#go([]);
  }

  /**
   * @param {Piece} actor
   * @param {Option} option
   * @param {string} [aim] If it is chosen already.
   */
  begin(actor, option, aim) {
    const area = aim ? undefined : this.seat.choices.about(actor)?.areas[option.area ?? -1];
    const intent = { actor, option, area, opening: this.seat.opening };
    if (aim || !(SHAPES[option.shape] || option.obstacle)) return this.confirm(intent, aim ?? "");
    this.#go([...this.#steps, { kind: "aim", intent }]);
  }

  /**
   * The odds and the price, before the order is given.
   * @param {Intent} intent
   * @param {string} aim
   * @param {Step[]} [from]
   */
  confirm(intent, aim, from = this.#steps) {
    /** @type {ConfirmStep} */
    const step = { kind: "confirm", intent, aim };
    this.#go([...from, step]);
    if (!this.seat.isOpen(intent.opening)) return;
    const reading = this.seat.check(intent.actor.name, wordsOf(step));
    this.#complete(
      step,
      reading.then((read) => ({ read })),
    );
  }

  /** @param {ConfirmStep} step */
  async give(step) {
    const { actor, opening } = step.intent;
    const again = this.seat.ready ? " Press Ready again when you have finished." : "";
    this.#amend(step, { sending: true, refusal: undefined });
    try {
      const saved = await this.seat.give(actor.name, wordsOf(step), opening);
      if (this.#shows(step)) this.close();
      toast(`${actor.name}'s order is ${saved ? "saved" : "kept, and will be sent"}.${again}`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!this.#shows(step)) toast(`${actor.name}'s order was not given. ${error.message}`, "bad");
      return this.#amend(step, { sending: false, refusal: error.message });
    }
    keep(draftName(step.intent), null);
  }

  /** The steps that outlast a change of the board: those that hold the player's own work. */
  get entered() {
    const last = this.#steps.at(-1);
    const typing = last?.kind === "aim" && SHAPES[last.intent.option.shape]?.onMap === false;
    return last && (typing || last.kind === "confirm") ? [last] : [];
  }

  /**
   * A press on the map while aiming. It starts again from the range, so the player can try others.
   * @param {number} position Of the step that shows the range.
   * @param {string} at
   * @param {string} [who]
   */
  #aimAt(position, at, who) {
    const from = this.#steps.slice(0, position + 1);
    const { intent } = /** @type {AimStep} */ (from[position]);
    const there = intent.option.aims.filter((aim) => aim.at === at);
    const { board } = this.seat;
    if (board.listed) {
      const pressed = there.find(({ aim }) => pieceNamed(board, aim)?.id === who);
      if (pressed) this.confirm(intent, pressed.aim, from);
      else toast("This order cannot be aimed there.");
    } else if (intent.area && !intent.area.hexes.includes(at)) {
      toast(`${at} is out of reach. Pick a hex inside the green line.`);
    } else if (!there.length && !["hex", "base"].includes(intent.option.shape)) {
      toast(`You know of nobody to pick in ${at}.`);
    } else if (there.length > 1) this.#go([...from, { kind: "aim", intent, within: at }]);
    else this.confirm(intent, there[0]?.aim ?? at, from);
  }

  /**
   * In a crowded game, ask for the orders that a card offers.
   * @param {HexStep | PieceStep} step
   * @param {Subject} subject
   */
  #fetchChoices(step, subject) {
    const { choices } = this.seat;
    if (this.page.live && choices.offers(subject) && !choices.about(subject)) {
      this.#complete(step, choices.fetch(subject).then(Object));
    }
  }

  /**
   * Add to a step what the server answers, or its failure to.
   * @param {HexStep | PieceStep | ConfirmStep} step
   * @param {Promise<object>} asked
   */
  async #complete(step, asked) {
    const more = await asked.catch((failure) => {
      if (!(failure instanceof ApiError)) throw failure;
      return { failure };
    });
    this.#amend(step, more);
  }

  /**
   * @param {Step} step
   * @param {object} more
   */
  #amend(step, more) {
    const steps = this.#steps.map((one) => (same(one, step) ? { ...one, ...more } : one));
    this.page.update({ steps });
  }

  /** @param {Step} step The player may have moved on while the server was asked. */
  #shows(step) {
    return this.#steps.some((one) => same(one, step));
  }

  /** @param {Step[]} steps */
  #go(steps) {
    this.page.update({ steps, pointed: undefined });
  }
}

/**
 * Whether one step is the other, however either has been amended.
 * @param {Step} a
 * @param {Step} b
 */
function same(a, b) {
  if (a.kind !== "confirm" || b.kind !== "confirm") return a === b;
  return a.intent === b.intent && a.aim === b.aim;
}

/** @param {ConfirmStep} step */
function wordsOf({ intent, aim }) {
  return `${intent.option.verb} ${aim}`.trim();
}

/** @param {Step} step */
function isOnMap(step) {
  if (step.kind !== "aim") return false;
  return SHAPES[step.intent.option.shape]?.onMap && !step.intent.option.obstacle;
}
