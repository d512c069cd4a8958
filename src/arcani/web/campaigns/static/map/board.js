/** What is on the map, as lists: for a crowded hex, for the keyboard and for a screen reader. */

import { el, svg } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { theme, titled } from "../../../static/wording.js";

/** @import { Board, BoardPlace, Ground, Piece } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */

const SENIORITY = ["king", "noble", "priestess", "leader", "agent", "legion"];
const WOUNDS = ["light", "serious", "critical"];

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {number} amount */
export const gold = (amount) => amount.toLocaleString("en");

/**
 * What a piece is: `Baron`, `Level 3 agent` or `Legion`.
 * @param {Piece} piece
 */
export const styleOf = ({ rank, level }) =>
  level ? `Level ${level} ${theme.agent}` : titled(rank ?? "legion");

/**
 * @param {Board} board
 * @param {string | null} name
 */
export function arms(board, name) {
  const id = board.kingdoms.find((kingdom) => kingdom.name === name)?.arms;
  return picture("arms", "-7 -8.5 14 18", id && svg("use", { href: `#${id}` }));
}

/**
 * @param {Board} board
 * @param {Piece} piece
 */
export function portrait(board, piece) {
  const colour = board.kingdoms.find((kingdom) => kingdom.name === piece.kingdom)?.colour;
  const face = svg("use", { href: `#counter-${piece.glyph}`, fill: colour });
  return picture("portrait", "-12 -12 24 24", face);
}

/** @param {BoardPlace} place */
export function sketch(place) {
  return picture("portrait", "-24 -32 48 44", svg("use", { href: `#icon-${place.kind}` }));
}

/**
 * One line of a list: a picture, a name with a smaller line under it, and something at the end.
 * @param {Child} image
 * @param {Child} name
 * @param {Child} detail
 * @param {Child} [end]
 */
export function entry(image, name, detail, end) {
  const words = el("span", { class: "words" }, el("b", {}, name), " ", el("small", {}, detail));
  return /** @type {Child} */ ([image, words, end && el("span", { class: "end" }, end)].flat(2));
}

/**
 * A list whose lines can be pressed.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Child} show
 * @param {(item: Item) => unknown} choose
 */
export function menu(items, show, choose) {
  const line = (/** @type {Item} */ item) => {
    const made = button(show(item), () => choose(item), { class: "entry" });
    made.dataset.key = made.querySelector("b")?.textContent ?? "";
    return el("li", {}, made);
  };
  return items.length > 0 && el("ul", { class: "bare entries" }, items.map(line));
}

/**
 * @param {Board} board
 * @param {Piece} piece
 * @param {Child} [end]
 */
export function pieceEntry(board, piece, end) {
  return entry(portrait(board, piece), piece.name, aboutPiece(board, piece), end);
}

/**
 * @param {Board} board
 * @param {Piece} piece
 */
export function aboutPiece(board, piece) {
  return whoIs(board, piece, piece.base ?? nameOf(board, piece.at));
}

/**
 * A piece's rank, kingdom and health.
 * @param {Board} board
 * @param {Piece} piece
 * @param {string} [where]
 */
export function whoIs(board, piece, where) {
  const health = piece.health ?? "good";
  const unwell = capitalised(health) + (WOUNDS.includes(health) ? " Wounds" : "");
  const parts = [
    piece.kingdom === board.kingdom ? styleOf(piece) : `${styleOf(piece)} of ${piece.kingdom}`,
    where,
    piece.seen && piece.seen < board.turn && `last seen on turn ${piece.seen}`,
  ];
  const words = parts.filter(Boolean).join(" · ");
  return health === "good" ? [words] : [`${words} · `, el("em", { class: "unwell" }, unwell)];
}

/**
 * @param {Board} board
 * @param {BoardPlace} place
 */
export function aboutPlace(board, place) {
  const kind = place.capital ? "capital" : theme[place.kind];
  const held = place.owner ? `${kind} of ${place.owner}` : `neutral ${kind}`;
  const age = place.seen && place.seen < board.turn ? `, as of turn ${place.seen}` : "";
  return `${capitalised(held)}${age}${board.listed ? "" : ` · ${place.at}`}`;
}

/**
 * What to call a hex: its label, or on a bare list the name of its place.
 * @param {Board} board
 * @param {string} at
 */
export function nameOf(board, at) {
  return board.listed ? (board.places.find((place) => place.at === at)?.name ?? "") : at;
}

/**
 * The places, with the reader's own first.
 * @param {Board} board
 */
export function ownFirst({ places, kingdom }) {
  const own = (/** @type {BoardPlace} */ place) => Number(place.owner === kingdom);
  return kingdom ? places.toSorted((a, b) => own(b) - own(a)) : places;
}

/**
 * @param {Board} board
 * @param {BoardPlace} place
 * @param {Child} [end]
 */
export function placeEntry(board, place, end) {
  const held = end || (place.owner && arms(board, place.owner));
  return entry(sketch(place), place.name, aboutPlace(board, place), held);
}

/**
 * The reader's own first, and agents before the rest.
 * @param {Board} board
 * @param {Piece[]} pieces
 */
export function inOrder(board, pieces) {
  const foreign = (/** @type {Piece} */ piece) => Number(piece.kingdom !== board.kingdom);
  const rank = (/** @type {Piece} */ piece) =>
    piece.glyph === "agent" && !foreign(piece) ? -1 : SENIORITY.indexOf(piece.glyph);
  return pieces.toSorted(
    (a, b) =>
      foreign(a) - foreign(b) ||
      a.kingdom.localeCompare(b.kingdom) ||
      rank(a) - rank(b) ||
      styleOf(b).localeCompare(styleOf(a), "en", { numeric: true }),
  );
}

/**
 * One line on a hex.
 * @param {Ground} ground
 * @param {Board} board
 * @param {string} at
 */
export function summary(ground, board, at) {
  if (board.listed) return nameOf(board, at);
  const word = ground.terrain[at];
  const here = board.present.filter((piece) => piece.at === at).map((piece) => piece.name);
  return [
    at,
    ground.impassable.includes(word) ? `${word}, impassable` : word,
    board.places.find((place) => place.at === at)?.name,
    here.length > 3 ? `${here[0]} and ${here.length - 1} others` : here.join(", "),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {string} kind
 * @param {string} viewBox
 * @param {Child} art
 */
function picture(kind, viewBox, art) {
  return svg("svg", { class: kind, viewBox, "aria-hidden": true }, art);
}
