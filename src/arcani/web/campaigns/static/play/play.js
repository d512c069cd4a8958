/** The player's page. It holds no rule: what can be done, and at what odds, comes from the server. */

import { api, watch } from "../../../static/api.js";
import { deadlineInWords } from "../../../static/deadline.js";
import { byId, el, fill } from "../../../static/dom.js";
import { ask, attempt, button, toast } from "../../../static/ui.js";
import { arms, gold, summary } from "../map/board.js";
import { newsList, orderList, pieceList, placeList, standings } from "../map/lists.js";
import { GameMap } from "../map/map.js";
import { openTab } from "../map/table.js";
import { onTimeline, setTimeline } from "../map/timeline.js";
import { battleNotices } from "./battles.js";
import { Command } from "./command.js";
import { dismissHint, hint } from "./hints.js";
import { notepad, papers } from "./notes.js";
import { Seat } from "./seat.js";
import { orderSheet } from "./sheet.js";

/** @import { Board, Ground, Piece } from "#routes" */

class Page {
  #withoutFog = false;
  #papers = el("div", { class: "stack" });

  /**
   * @param {Ground} ground
   * @param {Seat} seat
   */
  constructor(ground, seat) {
    this.seat = seat;
    /** @type {Board} */
    this.shown = seat.board;
    this.map = new GameMap(ground);
    this.map.describe = (at) => summary(ground, this.shown, at);
    this.command = new Command(seat, this.map, () => this.shown);

    seat.addEventListener("status", () => this.#showStatus());
    seat.addEventListener("sheet", () => this.#showStatus());
    seat.addEventListener("board", () => this.#catchUp("There is word from the referee."));
    seat.addEventListener("turn", () => {
      this.#catchUp(seat.status.over ? "The game is over." : `Turn ${seat.status.turn} is open.`);
      openTab(this.#battleAwaits ? "orders" : "news");
      this.#markNews();
    });
    onTimeline((turn) => this.#travel(turn));
    byId("ready").onclick = attempt(() => {
      dismissHint();
      if (this.#ready || seat.sheet.orders.length) return seat.setReady(!this.#ready);
      const warning = el("p", {}, "Everyone will rest, and the turn may resolve at once.");
      return ask("Ready with no orders?", "Let them rest", () => seat.setReady(true), warning);
    });

    fill(byId("notes"), ...notepad(), this.#papers);
    this.#catchUp();
    if (seat.status.over) openTab("news");
    else hint("choose");
    this.map.goHome();
  }

  get #ready() {
    return this.seat.status.ready;
  }

  get #battleAwaits() {
    const { over, battles } = this.seat.status;
    return !over && battles.some((battle) => battle.unconfirmed.length);
  }

  /** @param {string} [tidings] */
  #catchUp(tidings) {
    const { board, status } = this.seat;
    this.shown = board;
    this.#withoutFog = false;
    setTimeline(status.turn);
    fill(this.#papers, papers(this.seat));
    this.#showBoard();
    this.#markNews();
    if (tidings) toast(tidings);
  }

  #markNews() {
    const unread = this.seat.board.news.length > 0 && Boolean(byId("news").hidden);
    byId("tab-news").classList.toggle("unread", unread);
  }

  /** @param {number} turn */
  async #travel(turn) {
    const now = turn === this.seat.status.turn && !this.#withoutFog;
    const route = this.#withoutFog
      ? "GET /api/campaigns/seat/replay"
      : "GET /api/campaigns/seat/board";
    this.shown = now ? this.seat.board : await api(route, { turn });
    this.#showBoard();
  }

  #showBoard() {
    const { shown, seat, command } = this;
    command.overtaken();
    this.map.show(shown);
    byId("turn-shown").textContent = `Turn ${shown.turn}`;

    const replay = async () => {
      this.#withoutFog = !this.#withoutFog;
      await this.#travel(shown.turn);
      this.map.goHome();
    };
    const fog = { "aria-pressed": this.#withoutFog, "data-key": "replay" };
    fill(
      byId("dispatches"),
      seat.status.over && button("Replay without fog", replay, fog),
      ...newsList(shown, (at) => command.locate(at)),
    );
    const back = button("Back to now", () => this.#catchUp());
    const when = `Turn ${shown.turn}, ${shown.kingdom ? "as you knew it" : "without fog"}`;
    fill(byId("elsewhen"), shown !== seat.board && [el("p", {}, when), back]);
    this.#showStatus();
  }

  #showStatus() {
    const { shown, seat, command } = this;
    const { board, status, sheet } = seat;
    const playing = !status.over && status.kingdoms[status.kingdom] !== "out";
    const choose = (/** @type {Piece} */ piece) => command.lookAt(piece);

    document.title = `${status.kingdom}, turn ${status.turn} · ${board.title}`;
    fill(byId("own-arms"), arms(board, status.kingdom));
    fill(byId("heading"), status.kingdom);
    fill(byId("subheading"), `Turn ${status.turn} · ${this.#progress}`);
    fill(byId("deadline"), status.deadline && deadlineInWords(status.deadline));
    fill(byId("purse"), el("b", {}, gold(sheet.left)), el("small", {}, " gold left"));
    byId("ready").hidden = !playing;
    byId("ready").ariaPressed = String(this.#ready);

    const live = shown === board && playing;
    this.map.showOrders(live ? sheet.orders : shown.arrows, shown);
    fill(
      byId("orders"),
      live
        ? [battleNotices(seat, true), ...orderSheet(seat, choose), battleNotices(seat, false)]
        : this.#noOrders(),
    );
    const state = (/** @type {string} */ kingdom) => {
      const word = status.kingdoms[kingdom];
      return live && el("span", { class: word === "ready" ? "tag good" : "tag" }, word);
    };
    const foreign = shown.present.filter((piece) => piece.kingdom !== shown.kingdom);
    const legions = shown.present.filter((piece) => piece.kingdom === shown.kingdom && !piece.rank);
    fill(
      byId("realm"),
      standings(shown, state),
      pieceList("In sight", shown, foreign, choose),
      pieceList("Your legions", shown, legions, choose),
      placeList(shown, (at) => command.lookIn(at)),
      pieceList("Last seen", shown, shown.last_seen, ({ at }) => command.lookIn(at)),
    );
  }

  get #progress() {
    const { status, board } = this.seat;
    const awaited = Object.keys(status.kingdoms).filter((k) => status.kingdoms[k] === "awaited");
    if (status.over) return "the game is over";
    if (this.#battleAwaits) return "a battle awaits";
    const unmanned = status.kingdoms[status.kingdom] === "computer";
    if (unmanned) return "a bot plays unless you do";
    if (!this.#ready) return board.title;
    if (!awaited.length) return "awaiting the host";
    return `awaiting ${awaited.length > 2 ? `${awaited.length} kingdoms` : awaited.join(" and ")}`;
  }

  #noOrders() {
    const { shown, seat } = this;
    if (!shown.kingdom) return orderList(shown, (at) => this.command.locate(at));
    if (shown !== seat.board)
      return el("p", { class: "notice" }, "You are looking at an earlier turn.");
    const why = seat.status.over
      ? "The game is over. Replay it under News."
      : "Your kingdom has fallen.";
    return el("p", { class: "notice" }, why);
  }
}

/** @type {Page | undefined} */
let page;

watch("GET /api/campaigns/seat/status", {}, async () => {
  if (page) return page.seat.refresh();
  const [ground, seat] = await Promise.all([api("GET /api/campaigns/seat/ground"), Seat.open()]);
  page = new Page(ground, seat);
});
