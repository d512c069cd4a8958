/** The referee's map. It asks only when told to, since each turn's first look is announced. */

import { api, download } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { ask, attempt, button, field, form, toast } from "../../../static/ui.js";
import { askResult, battleInWords } from "../map/battle.js";
import { aboutPiece, capitalised, gold, portrait, summary } from "../map/board.js";
import { newsList, orderList, pieceList, placeList, standings } from "../map/lists.js";
import { GameMap } from "../map/map.js";
import { hexCard, hideCard, showCard } from "../map/table.js";
import { onTimeline, setTimeline } from "../map/timeline.js";
import { campaign, campaignPage } from "./paths.js";

/** @import { Ground, PendingBattle, Piece, RefereeBoard, Ruling } from "#routes" */

const HEALTH = ["good", "weary", "exhausted", "light", "serious", "critical", "dead"];
const EXAMPLE = '[[kingdoms]]\nname = "Franks"\ngold = 12000';

class Page {
  /**
   * @param {Ground} ground
   * @param {RefereeBoard} board
   */
  constructor(ground, board) {
    this.board = board;
    this.open = board.turn;
    this.map = new GameMap(ground);
    this.map.describe = (at) => summary(ground, this.board, at);
    this.map.picked = (at) => this.#lookIn(at);
    onTimeline((turn) => this.#load(turn));
    setTimeline(board.turn);
    this.#show();
    this.map.goHome();
  }

  get #editable() {
    return this.board.turn === this.open && !this.board.winners;
  }

  /** @param {number} [turn] By default, the open one. */
  async #load(turn) {
    this.board = await api("POST /api/host/campaigns/{campaign}/secrets/board", { campaign, turn });
    if (turn === undefined) {
      this.open = this.board.turn;
      setTimeline(this.open);
    }
    this.#show();
  }

  #show() {
    const { board } = this;
    const lookIn = (/** @type {string} */ at) => this.#lookIn(at);
    this.#close();
    this.map.show(board);
    this.map.showOrders(board.arrows, board);
    fill(byId("heading"), campaign);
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
      pieceList("Everyone", board, board.present, (piece) => this.#lookAt(piece)),
    );
    const save = () =>
      download("POST /api/host/campaigns/{campaign}/secrets/map.svg", {
        campaign,
        turn: board.turn,
      });
    fill(
      byId("rulings"),
      this.#editable && board.battles.map((battle) => this.#battle(battle)),
      el(
        "p",
        {},
        this.#editable
          ? "To wound, move or promote a character, pick him on the map."
          : "Only the open turn of a running game can be changed.",
      ),
      el(
        "div",
        { class: "row" },
        this.#editable && button("Write an edit", () => this.#writeEdit()),
        button("Save this map", save),
      ),
    );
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
    const heading = {
      image: portrait(board, piece),
      title: piece.name,
      detail: aboutPiece(board, piece),
    };
    const body = this.#editable && this.#changes(piece);
    showCard(
      { ...heading, body },
      { close: () => this.#close(), back: () => this.#lookIn(piece.at) },
    );
    this.map.mark({ chosen: piece.at });
    this.map.approach(piece.at);
  }

  /**
   * A form for the usual edits, which writes the same text that a file would hold.
   * @param {Piece} piece
   */
  #changes(piece) {
    const input = (/** @type {string} */ name, /** @type {string | number | undefined} */ value) =>
      field(
        capitalised(name),
        el("input", {
          name,
          value,
          required: true,
          type: typeof value === "number" ? "number" : "text",
        }),
      );
    const states = HEALTH.map((value) =>
      el("option", { value, selected: value === piece.health }, capitalised(value)),
    );
    const fields = piece.rank
      ? [
          field("Health", el("select", { name: "health" }, states)),
          input("base", piece.base),
          piece.level ? input("level", piece.level) : input("rank", piece.rank),
        ]
      : [input("at", piece.at)];
    const submit = (/** @type {FormData} */ data) => {
      const entries = [["name", piece.name], ["kingdom", piece.kingdom], ...data];
      const lines = entries.map(
        ([key, value]) => `${key} = ${JSON.stringify(key === "level" ? Number(value) : value)}`,
      );
      return this.#edit([piece.rank ? "[[characters]]" : "[[legions]]", ...lines].join("\n"));
    };
    return form(submit, ...fields, el("button", { class: "primary" }, "Make the change"));
  }

  #writeEdit() {
    const text = el("textarea", {
      rows: 9,
      required: true,
      spellcheck: "false",
      placeholder: EXAMPLE,
    });
    const help =
      "Kingdoms, places, legions, characters and sightings, as in a scenario. Name only what changes.";
    ask(
      "Edit the world",
      "Make the change",
      () => this.#edit(text.value),
      field("Changes", text, help),
    );
  }

  /** @param {string} changes */
  async #edit(changes) {
    await api("POST /api/host/campaigns/{campaign}/secrets/edits", { campaign, body: { changes } });
    await this.#load();
    toast("Changed. Whoever can see it has been told.");
  }

  /** @param {PendingBattle} battle */
  #battle(battle) {
    const rule = async (/** @type {Ruling} */ body) => {
      await api("POST /api/host/campaigns/{campaign}/secrets/battles", { campaign, body });
      await this.#load();
    };
    const buttons = [
      button("Enter the result", () => askResult(battle, rule)),
      button("Leave it to the dice", () => rule({ at: battle.at, winner: null })),
    ];
    return el(
      "div",
      { class: "notice stack" },
      battleInWords(battle),
      !battle.by_dice && el("div", { class: "row" }, buttons),
    );
  }
}

async function unveil() {
  const ground = await api("POST /api/host/campaigns/{campaign}/secrets/ground", { campaign });
  new Page(ground, await api("POST /api/host/campaigns/{campaign}/secrets/board", { campaign }));
}

byId("leave").setAttribute("href", campaignPage(campaign));
// The question is asked here, so that a bookmark or a reload never lifts the veil by itself.
attempt(async () => {
  const { status } = await api("GET /api/host/campaigns/{campaign}", { campaign });
  if (status.outcome) return unveil();
  const warning =
    "You will see every kingdom's agents and deeds, and every player will be told that you looked.";
  let agreed = false;
  const lift = () => {
    agreed = true;
    return unveil();
  };
  const asking = ask(
    "Open the full map?",
    "Open it, and tell the players",
    lift,
    el("p", {}, warning),
  );
  asking.addEventListener("close", () => agreed || location.assign(campaignPage(campaign)));
})(new Event("load"));
