/**
 * The player's page. It holds no rule: what can be done, and at what odds, comes from the server.
 * All that it shows follows from the `seat` and its own `state`, and `#draw` alone puts it there.
 */

import { askNameIfWanted } from "../../../season/static/player.js";
import { api, watch } from "../../../static/api.js";
import { byId, fill } from "../../../static/dom.js";
import { refused } from "../../../static/outbox.js";
import { toast } from "../../../static/ui.js";
import { summary } from "../map/board.js";
import { GameMap } from "../map/map.js";
import { hideCard, openTab, showCard } from "../map/table.js";
import { onTimeline, setTimeline } from "../map/timeline.js";
import { drawBanner } from "./banner.js";
import { battleAwaits } from "./battles.js";
import { cardOf } from "./cards.js";
import { Command } from "./command.js";
import { hintSlip, hintsWanted } from "./hints.js";
import { notepad, papers } from "./notes.js";
import { elsewhen, newsPanel, noteOnCard, ordersPanel, realmPanel } from "./panels.js";
import { Post } from "./post.js";
import { playOutIfFallen } from "./practice.js";
import { ORDERS, Seat } from "./seat.js";
import { hasAsked } from "./suggestions.js";
import { showPassedOver } from "./typing.js";

/** @import { Board, Ground, SeatBoard } from "#routes" */
/** @import { Marks } from "../map/map.js" */
/** @import { Step } from "./command.js" */
/** @import { Opening } from "./seat.js" */

/**
 * @typedef {object} State
 * @property {Board} shown The board on the map, which may be an earlier turn's.
 * @property {boolean} withoutFog
 * @property {boolean} hints
 * @property {Step[]} steps The open card is the last, and Back goes to the one before.
 * @property {string} [pointed] A hex that is marked while no card is open.
 */

export class Page {
  /** @type {Map<string, unknown[]>} What each part of the page was last drawn from. */
  #drawnFrom = new Map();
  /** @type {{ board: SeatBoard, opening: Opening }} The latest that the player has been shown. */
  #told;
  /** @type {Marks} */
  #marks = {};

  /**
   * @param {Ground} ground
   * @param {Seat} seat
   */
  constructor(ground, seat) {
    this.seat = seat;
    /** @type {State} */
    this.state = { shown: seat.board, withoutFog: false, hints: hintsWanted(), steps: [] };
    this.#told = { board: seat.board, opening: seat.opening };
    this.command = new Command(this);
    this.map = new GameMap(ground);
    this.map.describe = (at) => summary(ground, this.state.shown, at);
    this.map.picked = (at, who) => this.command.press(at, who);
    this.map.places.note = (subject) => noteOnCard(this, subject);
    onTimeline((turn) => this.travel(turn));
    seat.addEventListener("change", () => this.#follow());
    seat.addEventListener("read", (event) =>
      showPassedOver(/** @type {CustomEvent} */ (event).detail.passed_over),
    );

    this.post = new Post(this);
    byId("notes").prepend(...notepad());
    this.returnToNow();
    this.#markNews();
    if (!seat.playing) openTab("news");
    playOutIfFallen(seat);
    askNameIfWanted(seat.board);
    this.map.goHome();
  }

  /** Whether orders can be given on the board that is shown. */
  get live() {
    return this.state.shown === this.seat.board && this.seat.playing;
  }

  /** What the kingdom knew on the turn that is shown, or in a replay without fog all it learned. */
  get known() {
    const { shown } = this.state;
    return shown.kingdom ? /** @type {SeatBoard} */ (shown) : this.seat.board;
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.state = { ...this.state, ...changes };
    this.#draw();
  }

  /**
   * @param {number} turn
   * @param {boolean} [withoutFog]
   */
  async travel(turn, withoutFog = this.state.withoutFog) {
    const route = withoutFog ? "GET /api/campaigns/seat/replay" : "GET /api/campaigns/seat/board";
    const now = turn === this.seat.status.turn && !withoutFog;
    const shown = now ? this.seat.board : await api(route, { turn });
    this.update({ shown, withoutFog, steps: this.command.entered });
  }

  returnToNow() {
    setTimeline(this.seat.status.turn);
    this.update({ shown: this.seat.board, withoutFog: false, steps: this.command.entered });
  }

  /** The seat has changed. A new board is news, and takes the page back to the present. */
  #follow() {
    const [{ board, opening, status }, before] = [this.seat, this.#told];
    if (board === before.board) return this.#draw();
    this.#told = { board, opening };
    this.returnToNow();
    if (this.seat.isOpen(before.opening)) toast("There is word from the referee.");
    else {
      toast(status.over ? "The game is over." : `Turn ${status.turn} is open.`);
      if (!isWriting()) openTab(battleAwaits(this.seat) ? "orders" : "news");
      this.#faceNews();
    }
    byId("news").scrollTop = 0;
    this.#markNews();
    playOutIfFallen(this.seat);
  }

  /** Turn the map to the gravest news that touches the kingdom, unless a card is open. */
  #faceNews() {
    if (this.state.steps.length) return;
    const { news, home } = this.seat.board;
    const stories = news.flatMap((section) => section.stories);
    const at = stories.find((one) => one.at && (one.alarm || home.includes(one.at)))?.at;
    if (at) this.map.frame([at]);
    else this.map.goHome();
  }

  #markNews() {
    const unread = this.seat.board.news.length > 0 && Boolean(byId("news").hidden);
    byId("tab-news").classList.toggle("unread", unread);
  }

  #draw() {
    const { seat, map, live } = this;
    const { shown, steps, pointed, hints } = this.state;
    const step = steps.at(-1);
    const { sheet, status, ready, battles, undoable, dropped } = seat;
    const turn = JSON.stringify([
      sheet,
      status,
      ready,
      battles,
      undoable,
      dropped,
      refused(ORDERS),
    ]);

    this.#part("board", [shown], () => {
      map.show(shown);
      const { dossiers, victory } = shown.switches;
      fill(byId("tab-realm"), dossiers && !victory ? "Files" : "Realm");
      byId("turn-shown").textContent = `Turn ${shown.turn}`;
      fill(byId("dispatches"), ...newsPanel(this));
      fill(byId("elsewhen"), elsewhen(this));
      fill(byId("papers"), papers(seat));
    });
    this.#part("turn", [shown, turn, hints, hasAsked(seat)], () => {
      drawBanner(seat);
      fill(byId("hint"), ...hintSlip(this));
      map.showOrders(live ? sheet.orders : shown.arrows, shown);
      fill(byId("orders"), ...ordersPanel(this));
      fill(byId("realm"), ...realmPanel(this));
    });
    this.#part("places", [JSON.stringify(sheet)], () => map.places.show(shown));
    // A card that is being filled in is left alone, whatever else changes.
    const beneath = step?.kind === "aim" ? [] : [shown, JSON.stringify(sheet)];
    this.#part("card", [step, pointed, ...beneath], () => this.#drawCard());
    this.#part("camera", [step], () => this.#pointCamera());
  }

  /**
   * Draw one part again only if what it shows has changed, since that would lose a press on it.
   * @param {string} name
   * @param {unknown[]} from
   * @param {() => void} draw
   */
  #part(name, from, draw) {
    const before = this.#drawnFrom.get(name);
    this.#drawnFrom.set(name, from);
    if (before?.length !== from.length || from.some((one, n) => one !== before[n])) draw();
  }

  #drawCard() {
    const { steps, pointed } = this.state;
    const step = steps.at(-1);
    const card = step && cardOf(this, step);
    this.#marks = card?.marks ?? { chosen: pointed };
    this.map.mark(this.#marks);
    if (!card) return hideCard();
    const back = steps.length > 1 ? () => this.command.back() : undefined;
    showCard(card, { close: () => this.command.close(), back });
  }

  #pointCamera() {
    const step = this.state.steps.at(-1);
    const { arrow, chosen } = this.#marks;
    const range = step?.kind === "aim" && !step.within && step.intent.area;
    if (arrow) this.map.reveal([arrow.from, arrow.to]);
    else if (step && chosen) this.map.approach(chosen);
    if (range) this.map.reveal(range.hexes);
  }
}

/** Whether the player is in the middle of a note, or of a letter that is on show. */
function isWriting() {
  const letter = byId("letters").querySelector("textarea");
  const begun = Boolean(letter?.value && letter.offsetWidth);
  return begun || document.activeElement?.matches("[role=tabpanel] textarea");
}

/** @type {Page | undefined} */
let page;

watch("GET /api/campaigns/seat/status", {}, async (status) => {
  if (page) return page.seat.catchUp(status);
  const opened = await Promise.all([api("GET /api/campaigns/seat/ground"), Seat.open(status)]);
  page = new Page(...opened);
});
