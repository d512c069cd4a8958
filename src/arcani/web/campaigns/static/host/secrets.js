/** The Full map. It follows the game, but shows each new turn only once the host opens it. */

import {
  deadList,
  EDIT_ROUTE,
  editableHexCard,
  editCharacter,
  editKingdom,
  editPiece,
  sendEdit,
} from "../../../editor/static/entries.js";
import { api, watch } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { download } from "../../../static/download.js";
import { unsent } from "../../../static/outbox.js";
import { goTo } from "../../../static/site.js";
import { ask, button, toast } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { gold, summary } from "../map/board.js";
import { newsList, orderList, pieceList, placeList, standings } from "../map/lists.js";
import { GameMap } from "../map/map.js";
import { hexCard, hideCard, showCard } from "../map/table.js";
import { onTimeline, setTimeline } from "../map/timeline.js";
import { redraw } from "./changes.js";
import { moveCard, moveToHex, ownerButtons } from "./moves.js";
import { campaign, campaignPage } from "./paths.js";
import { battleCard, editList, look, openOrders } from "./rulings.js";

/** @import { FullBoard, Ground, Piece, Toolbox, Unveiled } from "#routes" */
/** @import { Editing } from "../../../editor/static/entries.js" */
/** @import { Entries } from "../../../editor/static/scenario.js" */
/** @import { Child } from "../../../static/dom.js" */

const ONLY_THE_OPEN_TURN = "Only the open turn of a running game can be changed.";

const boardOf = (/** @type {number} */ turn) =>
  api("GET /api/host/campaigns/{campaign}/secrets/board", { campaign, turn });

class Page {
  /** @type {string | undefined} The hex whose card is open. */
  #open;
  /** @type {string | undefined} The id of the piece whose card is open, to be moved. */
  #moving;

  /**
   * @param {Ground} ground
   * @param {FullBoard} board
   * @param {Toolbox} toolbox
   * @param {Unveiled} unveiled
   */
  constructor(ground, board, toolbox, unveiled) {
    this.toolbox = toolbox;
    this.board = board;
    this.unveiled = unveiled;
    this.map = new GameMap(ground);
    this.map.describe = (at) => summary(ground, this.board, at);
    this.map.picked = (at, who) =>
      this.#pick(at, who).catch((refusal) => toast(refusal.message, "bad"));
    onTimeline((turn) => this.#load(turn));
    setTimeline(board.turn);
    this.#showBoard();
    this.#showGame();
    this.map.goHome();
  }

  /**
   * Show the game's latest state.
   * @param {Unveiled} unveiled
   */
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

  /**
   * What the editor's forms need, if the turn on show can be changed.
   * @returns {Editing | undefined}
   */
  get #editing() {
    const { toolbox, map, board, unveiled } = this;
    if (!unveiled.map || unveiled.over || board.turn !== unveiled.turn) return undefined;
    const scenario = /** @type {Entries} */ (board.entries);
    const running = { turn: board.turn, seen: scenario };
    /** @type {Editing["change"]} */
    const change = async (parts, name) => {
      await sendEdit(`The change to ${name}`, running, { ...scenario, ...parts });
      if (!unsent(EDIT_ROUTE).length) toast("Changed. Whoever can see it has been told.");
    };
    return { scenario, running, toolbox, map, board, change, immediate: true };
  }

  /** The same, if the host is the umpire, who moves pieces and changes owners in one press. */
  get #umpiring() {
    return this.board.switches.spies ? this.#editing : undefined;
  }

  /** @param {string | undefined} id */
  #piece(id) {
    return this.board.present.find((piece) => piece.id === id);
  }

  /**
   * @param {string} at
   * @param {string} [who]
   */
  async #pick(at, who) {
    const [editing, moving, tapped] = [this.#umpiring, this.#piece(this.#moving), this.#piece(who)];
    // On a list a tap on a piece is never a way to tap its place.
    const isDestination = at !== moving?.at && !(tapped && this.board.listed);
    if (editing && moving && isDestination) {
      if (await moveToHex(editing, moving, at)) this.#close();
    } else if (editing && tapped && tapped !== moving) this.#openPiece(tapped);
    else this.#openHex(at);
  }

  /** @param {Piece} piece */
  #openPiece({ id, at }) {
    this.#openHex(at, id);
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
    const openHex = (/** @type {string} */ at) => this.#openHex(at);
    this.map.show(board);
    this.map.showOrders(board.arrows, board);
    fill(byId("subheading"), `The full map · turn ${board.turn}`);
    byId("turn-shown").textContent = `Turn ${board.turn}`;
    fill(
      byId("dispatches"),
      ...newsList(board, openHex),
      ...(board.arrows.length ? orderList(board, openHex) : []),
    );
  }

  /** @returns {Child[]} */
  #realms() {
    const { board } = this;
    const editing = this.#editing;
    const scenario = /** @type {Entries} */ (board.entries);
    const hasGold = board.switches.treasuries || Object.values(board.gold).some(Boolean);
    const treasury = (/** @type {string} */ name) => {
      const sum = hasGold ? `${gold(board.gold[name])} ${theme.gold}` : editing ? "Change" : "";
      const kingdom = scenario.kingdoms.find((one) => one.name === name);
      const label = { "aria-label": `${name}: ${sum}`, "data-key": `gold of ${name}` };
      return editing && kingdom ? button(sum, () => editKingdom(editing, kingdom), label) : sum;
    };
    const choose = (/** @type {Piece} */ piece) => {
      if (this.#umpiring) this.#openPiece(piece);
      else if (editing) editPiece(editing, piece);
      else this.#openHex(piece.at);
    };
    return [
      standings(board, treasury, hasGold ? undefined : "Details"),
      placeList(board, (at) => this.#openHex(at)),
      pieceList("The living", board, board.present, choose),
      deadList({ scenario, board }, (one) =>
        editing ? editCharacter(editing, one) : toast(ONLY_THE_OPEN_TURN),
      ),
    ].flat();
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
    const editable = Boolean(this.#editing);
    const how = board.switches.spies
      ? `To move ${theme.a_legion} or a person, tap it and then where it goes. To change a place's owner, or to add someone there, tap the place.`
      : `To change a character, ${theme.a_legion} or a place, or to add one, pick its hex on the map. ${theme.Gold} and the dead are under Realms.`;
    const advice = editable
      ? `${how} The editor makes several changes at once.`
      : ONLY_THE_OPEN_TURN;
    redraw(byId("realms"), [board.turn, board.entries, editable], () => this.#realms());
    if (this.#open) this.#showCard(this.#open);
    redraw(byId("rulings"), [map, board.turn, board.edits, editable], () => [
      editable && map?.battles.map((battle) => battleCard(battle, map, turn)),
      el("p", {}, advice),
      el(
        "div",
        { class: "row" },
        editable &&
          el(
            "a",
            { class: "button primary", href: campaignPage(campaign, "editor") },
            "Open the editor",
          ),
        board.switches.desk &&
          el("a", { class: "button", href: campaignPage(campaign, "desk") }, "Your desk"),
        map && !board.listed && button("Save this map", save),
      ),
      editList(board.edits),
    ]);
  }

  #close() {
    this.#open = this.#moving = undefined;
    this.map.mark({});
    hideCard();
  }

  /**
   * @param {string} at
   * @param {string} [moving] The id of a piece there, to offer to move.
   */
  #openHex(at, moving) {
    this.#open = at;
    this.#moving = moving;
    this.#showCard(at);
    this.map.mark({ chosen: at });
    this.map.approach(at);
  }

  /** @param {string} at */
  #showCard(at) {
    const [editing, moving] = [this.#umpiring, this.#piece(this.#moving)];
    const close = () => this.#close();
    if (!editing || !moving) return showCard(this.#hexCard(at), { close });
    showCard(moveCard(editing, moving, close), { close, back: () => this.#openHex(moving.at) });
  }

  /** @param {string} at */
  #hexCard(at) {
    const { map, board } = this;
    const editing = this.#editing;
    if (!editing) return hexCard(map.ground, board, at, () => toast(ONLY_THE_OPEN_TURN));
    const card = editableHexCard(editing, at);
    if (!this.#umpiring) return card;
    const place = board.places.find((one) => one.at === at);
    const { body } = hexCard(map.ground, board, at, (piece) => this.#openPiece(piece));
    const parts = el(
      "div",
      { class: "stack" },
      place && ownerButtons(editing, place),
      body,
      card.foot,
    );
    return { ...card, body: parts, foot: undefined };
  }
}

/**
 * Ask before the map is opened, so that a bookmark or a reload never tells the players by itself.
 * Returns a function that closes the question.
 * @param {number} turn
 */
function askToOpen(turn) {
  const warning =
    "You will see every side's people and secret deeds, and every player will be told that you looked.";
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
    const [ground, board, toolbox] = await Promise.all([
      api("GET /api/host/campaigns/{campaign}/secrets/ground", { campaign }),
      boardOf(unveiled.turn),
      api("GET /api/host/editor/toolbox"),
    ]);
    page = new Page(ground, board, toolbox, unveiled);
  }
});
