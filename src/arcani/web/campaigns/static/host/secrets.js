/** The referee's map. It follows the game, but each turn stays veiled until the host opens it. */

import { api, download, watch } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { goTo } from "../../../static/site.js";
import { ask, button } from "../../../static/ui.js";
import { aboutPiece, arms, entry, gold, menu, portrait, summary } from "../map/board.js";
import { newsList, orderList, pieceList, placeList, standings } from "../map/lists.js";
import { GameMap } from "../map/map.js";
import { hexCard, hideCard, showCard } from "../map/table.js";
import { onTimeline, setTimeline } from "../map/timeline.js";
import { redraw } from "./changes.js";
import { editForm, editOwner, editTreasury, writeEdit } from "./editor.js";
import { campaign, campaignPage } from "./paths.js";
import { battleCard, editList, look, openOrders } from "./rulings.js";

/** @import { DeadCharacter, FullBoard, Ground, Piece, Unveiled } from "#routes" */

const boardOf = (/** @type {number} */ turn) =>
  api("GET /api/host/campaigns/{campaign}/secrets/board", { campaign, turn });

class Page {
  /**
   * @param {Ground} ground
   * @param {FullBoard} board
   * @param {Unveiled} unveiled
   */
  constructor(ground, board, unveiled) {
    this.board = board;
    this.unveiled = unveiled;
    this.map = new GameMap(ground);
    this.map.describe = (at) => summary(ground, this.board, at);
    this.map.picked = (at) => this.#lookIn(at);
    onTimeline((turn) => this.#load(turn));
    setTimeline(board.turn);
    this.#showBoard();
    this.#showGame();
    this.map.goHome();
  }

  /** @param {Unveiled} unveiled */
  async follow(unveiled) {
    const { map, turn } = this.unveiled;
    if (unveiled.map && unveiled.map.head !== map?.head) {
      const browsing = map && turn === unveiled.turn && this.board.turn < turn;
      await this.#load(browsing ? this.board.turn : unveiled.turn);
      setTimeline(unveiled.turn, this.board.turn);
    }
    this.unveiled = unveiled;
    this.#showGame();
  }

  get #editable() {
    const { map, turn, over } = this.unveiled;
    return Boolean(map) && !over && this.board.turn === turn;
  }

  /** @param {number} turn */
  async #load(turn) {
    const board = await boardOf(turn);
    if (board.turn !== this.board.turn) this.#close();
    this.board = board;
    this.#showBoard();
    this.#showGame();
  }

  #showBoard() {
    const { board } = this;
    const lookIn = (/** @type {string} */ at) => this.#lookIn(at);
    const deadEntry = (/** @type {DeadCharacter} */ one) =>
      entry(arms(board, one.kingdom), one.name, aboutDead(one));
    this.map.show(board);
    this.map.showOrders(board.arrows, board);
    fill(byId("subheading"), `The full map · turn ${board.turn}`);
    byId("turn-shown").textContent = `Turn ${board.turn}`;
    fill(
      byId("dispatches"),
      ...newsList(board, lookIn),
      ...(board.arrows.length ? orderList(board, lookIn) : []),
    );
    fill(
      byId("realms"),
      standings(board, (kingdom) => `${gold(board.gold[kingdom])} gold`),
      placeList(board, lookIn),
      pieceList("The living", board, board.present, (piece) => this.#lookAt(piece)),
      board.dead.length > 0 && el("h2", {}, "The dead"),
      menu(board.dead, deadEntry, (one) => this.#lookAtDead(one)),
    );
  }

  #showGame() {
    const { board, unveiled } = this;
    const { map, turn } = unveiled;
    const lift = button("Open it, and tell the players", () => look("map", turn));
    redraw(byId("elsewhen"), [turn, !map], () =>
      map ? [] : [el("span", {}, `The game has moved on. Turn ${turn} is veiled.`), lift],
    );
    redraw(byId("orders"), [turn, unveiled.over, unveiled.orders], () => openOrders(unveiled));
    const save = () =>
      download("GET /api/host/campaigns/{campaign}/secrets/drawing", {
        campaign,
        turn: board.turn,
      });
    const advice = this.#editable
      ? "To wound, move or promote a character, pick him on the map. The dead are under Realms."
      : "Only the open turn of a running game can be changed.";
    redraw(byId("rulings"), [map, board.turn, board.edits, this.#editable], () => [
      this.#editable && map?.battles.map((battle) => battleCard(battle, map, turn)),
      el("p", {}, advice),
      el(
        "div",
        { class: "row" },
        this.#editable && [
          el(
            "a",
            { class: "button primary", href: campaignPage(campaign, "editor") },
            "Open the editor",
          ),
          button("Set a treasury", () => editTreasury(this.board)),
          button("Give a place", () => editOwner(this.board)),
          button("Write an edit", () => writeEdit(turn)),
        ],
        map && button("Save this map", save),
      ),
      editList(board.edits),
    ]);
  }

  #close() {
    this.map.mark({});
    hideCard();
  }

  /** @param {string} at */
  #lookIn(at) {
    const card = hexCard(this.map.ground, this.board, at, (piece) => this.#lookAt(piece));
    showCard(card, { close: () => this.#close() });
    this.map.mark({ chosen: at });
    this.map.approach(at);
  }

  /** @param {Piece} piece */
  #lookAt(piece) {
    const { board } = this;
    const close = () => this.#close();
    const card = {
      image: portrait(board, piece),
      title: piece.name,
      detail: aboutPiece(board, piece),
      body: this.#editable && editForm(piece, board.turn, close),
    };
    showCard(card, { close, back: () => this.#lookIn(piece.at) });
    this.map.mark({ chosen: piece.at });
    this.map.approach(piece.at);
  }

  /** @param {DeadCharacter} one */
  #lookAtDead(one) {
    const close = () => this.#close();
    const advice = el("p", { class: "muted" }, "Any other health brings him back.");
    const body = this.#editable && [advice, editForm(one, this.board.turn, close)];
    const image = arms(this.board, one.kingdom);
    showCard({ image, title: one.name, detail: aboutDead(one), body }, { close });
    this.map.mark({});
  }
}

/** @param {DeadCharacter} one */
function aboutDead({ rank, kingdom, base }) {
  return `Dead ${rank.replace("-", " ")} of ${kingdom} · ${base}`;
}

/**
 * The question is asked here, so that a bookmark or a reload never lifts the veil by itself.
 * @param {number} turn
 */
function askToOpen(turn) {
  const warning =
    "You will see every kingdom's agents and deeds, and every player will be told that you looked.";
  const title = `Open the full map of turn ${turn}?`;
  const lift = () => look("map", turn).then(dismiss);
  const asking = ask(title, "Open it, and tell the players", lift, el("p", {}, warning));
  const leave = () => goTo(campaignPage(campaign));
  const dismiss = () => {
    asking.removeEventListener("close", leave);
    asking.close();
  };
  asking.addEventListener("close", leave);
  return dismiss;
}

/** @type {Page | undefined} */
let page;
let dismissQuestion = () => {};

byId("leave").setAttribute("href", campaignPage(campaign));
watch("GET /api/host/campaigns/{campaign}/secrets", { campaign }, async (unveiled) => {
  document.title = `${unveiled.name}: the full map · Arcani`;
  fill(byId("heading"), unveiled.name);
  dismissQuestion();
  if (page) await page.follow(unveiled);
  else if (!unveiled.map) dismissQuestion = askToOpen(unveiled.turn);
  else {
    const [ground, board] = await Promise.all([
      api("GET /api/host/campaigns/{campaign}/secrets/ground", { campaign }),
      boardOf(unveiled.turn),
    ]);
    page = new Page(ground, board, unveiled);
  }
});
