/** A bare list of places, shown as cards where the drawn map would be. */

import { byId, el, fill } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { inOrder, ownFirst, placeEntry, portrait, whoIs } from "./board.js";

/** @import { Board, BoardPlace, Piece } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */
/** @import { Marks } from "./map.js" */

export class PlaceCards {
  /** @type {(subject: BoardPlace | Piece) => Child} What a page adds under a place or a piece. */
  note = () => undefined;

  #list = byId("places");
  #picked;
  /** @type {Marks} */
  #marks = {};

  /** @param {(at: string, who?: string) => void} picked */
  constructor(picked) {
    this.#picked = picked;
  }

  /** @param {Board} board */
  show(board) {
    const cards = board.listed ? ownFirst(board).map((place) => this.#card(board, place)) : [];
    fill(this.#list, cards);
    this.mark(this.#marks);
  }

  /**
   * Ring the chosen place. While an order is being aimed, only what it can name can be pressed.
   * @param {Marks} marks
   */
  mark(marks) {
    this.#marks = marks;
    const { chosen, named, targets = [] } = marks;
    for (const card of this.#list.querySelectorAll("section")) {
      const at = card.dataset.at ?? "";
      card.classList.toggle("picked", at === chosen);
      for (const pick of card.querySelectorAll("button")) {
        const { who } = pick.dataset;
        const aimed = named && (who ? named.includes(who) : targets.includes(at));
        pick.classList.toggle("aimed", aimed === true);
        pick.disabled = aimed === false;
      }
    }
  }

  /** @param {string | undefined} at */
  scrollTo(at) {
    const card = this.#list.querySelector(`section[data-at="${at}"]`);
    card?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Board} board
   * @param {BoardPlace} place
   */
  #card(board, place) {
    const { at, name } = place;
    const here = board.present.filter((piece) => piece.at === at);
    const pieces = inOrder(board, here).map((piece) => this.#piece(board, piece));
    const card = el(
      "section",
      { class: "place-card", "aria-label": name, "data-at": at },
      button(placeEntry(board, place), () => this.#picked(at), {
        class: "entry",
        "data-key": `place ${name}`,
      }),
      this.note(place),
      pieces.length > 0 && el("ul", { class: "bare" }, pieces),
    );
    const colour = board.kingdoms.find((kingdom) => kingdom.name === place.owner)?.colour;
    if (colour) card.style.setProperty("--owner", colour);
    return card;
  }

  /**
   * @param {Board} board
   * @param {Piece} piece
   */
  #piece(board, piece) {
    const words = el(
      "span",
      { class: "words" },
      el("b", {}, piece.name),
      " ",
      el("small", {}, whoIs(board, piece)),
      this.note(piece),
    );
    const pick = button([portrait(board, piece), words], () => this.#picked(piece.at, piece.id), {
      class: "entry",
      "data-who": piece.id,
      "data-key": `piece ${piece.id}`,
    });
    return el("li", {}, pick);
  }
}
