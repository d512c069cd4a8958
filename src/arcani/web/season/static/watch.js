/** The spectators' page. It follows the game by itself, and at the end becomes the replay. */

import { summary } from "../../campaigns/static/map/board.js";
import { newsList, orderList, standings } from "../../campaigns/static/map/lists.js";
import { GameMap } from "../../campaigns/static/map/map.js";
import { openTab } from "../../campaigns/static/map/table.js";
import { onTimeline, setTimeline } from "../../campaigns/static/map/timeline.js";
import { pairingList } from "../../club/static/papers.js";
import { api, watch } from "../../static/api.js";
import { byId, el, fill, parsed } from "../../static/dom.js";
import { download } from "../../static/download.js";
import { deadlineInWords } from "../../static/time.js";
import { button } from "../../static/ui.js";
import { theme } from "../../static/wording.js";

/** @import { Board, Ground, OpenLetter, Spectacle } from "#routes" */
/** @import { Child } from "../../static/dom.js" */

const boardOf = (/** @type {number} */ turn) => api("GET /api/watch/board", { turn });

class Page {
  /**
   * @param {Ground} ground
   * @param {Board} board
   * @param {Spectacle} now
   */
  constructor(ground, board, now) {
    this.board = board;
    this.now = now;
    this.map = new GameMap(ground);
    this.map.describe = (at) => summary(ground, this.board, at);
    this.map.picked = (at) => this.#locate(at);
    onTimeline(async (turn) => this.show(await boardOf(turn), this.now));
    openTab("news");
    this.show(board, now);
    this.map.goHome();
  }

  /**
   * @param {Board} board
   * @param {Spectacle} now
   */
  show(board, now) {
    if (board === this.board || now !== this.now) setTimeline(now.turn, board.turn);
    [this.board, this.now] = [board, now];
    this.map.show(board);
    this.map.showOrders(board.arrows, board);
    document.title = `${board.title} · Arcani`;
    fill(byId("heading"), board.title);
    fill(byId("subheading"), now.over ? "The game is over" : `Turn ${now.turn}`);
    fill(byId("deadline"), now.deadline && deadlineInWords(now.deadline));
    fill(byId("turn-shown"), `Turn ${board.turn}`);
    const parts = [
      this.#news(),
      now.pairings.length > 0 && [el("h2", {}, "Club night"), pairingList(now.pairings)],
      standings(
        board,
        (kingdom) => el("span", {}, now.players[kingdom]),
        Object.keys(now.players).length || !board.switches.victory ? "Player" : undefined,
      ),
      now.race && [
        el("h2", {}, `${theme.Cities}, turn by turn`),
        el("div", {}, parsed(now.race).firstChild),
      ],
      now.letters.length > 0 && [el("h2", {}, "Open letters"), ...now.letters.map(letter)],
      board.arrows.length > 0 && orderList(board, (at) => this.#locate(at)),
    ];
    fill(
      byId("dispatches"),
      parts.map((part) => part && el("section", {}, ...part)),
    );
  }

  /** @returns {Child[]} */
  #news() {
    const { board, now } = this;
    const save = () => download("GET /api/watch/chronicle");
    const chronicle = now.over && button("Save the chronicle", save, { class: "primary" });
    if (now.over || board.turn < now.turn)
      return newsList(board, (at) => this.#locate(at), chronicle);
    const { headline, stories, notices } = now.news;
    return [
      el("h2", { class: "headline" }, headline),
      ...stories.map(({ text }) => el("p", {}, text)),
      ...notices.map((text) => el("p", { class: "muted small" }, text)),
    ];
  }

  /** @param {string} at */
  #locate(at) {
    this.map.mark({ chosen: at });
    this.map.approach(at);
    fill(byId("readout"), this.map.describe(at));
  }
}

/** @param {OpenLetter} letter */
function letter({ turn, sender, text }) {
  const from = `${sender ? `From ${sender}` : "Unsigned"}, turn ${turn}`;
  return el("blockquote", {}, el("p", {}, text), el("small", {}, from));
}

/** @type {Page | undefined} */
let page;

watch("GET /api/watch", {}, async (now) => {
  if (page) {
    const browsing = page.board.turn < page.now.turn && page.now.turn === now.turn;
    return page.show(await boardOf(browsing ? page.board.turn : now.turn), now);
  }
  const [ground, board] = await Promise.all([api("GET /api/watch/ground"), boardOf(now.turn)]);
  page = new Page(ground, board, now);
});
