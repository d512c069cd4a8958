/** Orders as they are typed, and as they are shown. */

import { theme } from "../../../static/wording.js";
import { capitalised, gold, nameOf, styleOf } from "../map/board.js";

/** @import { Board, BoardPlace, Given, Piece } from "#routes" */
/** @import { Intent } from "./command.js" */

/** @typedef {BoardPlace | Piece} Subject What a dossier can be about, and an order can name. */
/** @typedef {Record<string, string>} Words What follows the colon, by character. Empty to rest. */

/**
 * The kingdom's deals are under its own name, a line each.
 * @param {Pick<Given, "character" | "order">[]} orders
 * @returns {Words}
 */
export function wordsOf(orders) {
  const words = new Map();
  for (const { character, order } of orders) {
    words.set(character, words.has(character) ? `${words.get(character)}\n${order}` : order);
  }
  return Object.fromEntries(words);
}

/**
 * The reverse of `wordsOf`.
 * @param {Words} words
 */
export function ordersIn(words) {
  return Object.entries(words).flatMap(([character, lines]) =>
    lines ? lines.split("\n").map((order) => ({ character, order })) : [],
  );
}

/** @param {string} words An order as it is typed. */
export const inWords = (words) =>
  capitalised(words.replace(/^\S+/, (verb) => verb.replaceAll("-", " ")));

/** @param {string} aim Such as `Huns/Bleda, Huns/Edeco`. */
export const withoutKingdoms = (aim) => aim.replace(/(^|, )[^,/]+\//g, "$1");

/** @param {string} text As it was entered in a box. */
export const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** @param {Subject} subject */
export const idOf = (subject) => ("id" in subject ? subject.id : subject.name);

/** @param {string} id Such as `Huns/Bleda`, or a place's name. */
export const subjectInWords = (id) => id.replace(/^(.+)\/(.+)$/, "$2 ($1)");

/**
 * An order's fee. A game without treasuries says nothing of it.
 * @param {Board} board
 * @param {number} fee
 */
export function price({ switches }, fee) {
  if (!switches.treasuries) return "";
  return fee ? `${gold(fee)} ${theme.gold}` : "free";
}

/** @param {Given} given */
export function orderInWords({ order, to }) {
  const [verb, ...rest] = order.split(" ");
  return `${inWords(verb)} ${to ? withoutKingdoms(rest.join(" ")) : rest.join(" ")}`;
}

/**
 * Say whom or what an order acts on. One with no aim acts where its giver stands.
 * @param {Board} board
 * @param {Intent} intent
 * @param {string} aim
 */
export function aimInWords(board, { actor, option }, aim) {
  const hex = (/** @type {string} */ label) => {
    const place = board.places.find(({ name, at }) => [name, at].includes(label));
    if (!place) return /^[\d.]+$/.test(label) ? `hex ${label}` : label;
    const kind = place.capital ? "capital" : theme[place.kind];
    if (place.owner === board.kingdom) return `${place.name}, your ${kind}`;
    if (!place.owner) return `${place.name}, a neutral ${kind}`;
    const one = place.capital ? "a capital" : theme[`a_${place.kind}`];
    return `${place.name}, ${one} of ${place.owner}`;
  };
  const person = (/** @type {string} */ name) => {
    const one = board.present.find(({ id }) => [name, `${board.kingdom}/${name}`].includes(id));
    const whose = one?.kingdom === board.kingdom ? "" : ` of ${one?.kingdom}`;
    if (!one) return hex(name);
    return `${styleOf(one)} ${one.name}${whose}, at ${one.base ?? nameOf(board, one.at)}`;
  };
  if (["character", "subject"].includes(option.shape)) return `Target: ${person(aim)}.`;
  if (option.shape === "wards") return `Protecting ${aim.split(", ").map(person).join("; ")}.`;
  if (option.shape === "hex") return `Where: ${hex(aim)}.`;
  if (option.shape === "base") return `To ${hex(aim)}.`;
  return option.shape === "none" ? `${actor.name} is in ${hex(actor.at)}.` : "";
}

/** @param {Words} words */
export function linesOf(words) {
  return ordersIn(words)
    .map(({ character, order }) => `${character}: ${order}\n`)
    .join("");
}

/**
 * The orders on a sheet of plain `Name: order` lines, to show until the server has read it.
 * Null for any other sheet, which only the server can read.
 * @param {string} text
 * @param {Words} whose
 * @returns {Words | null}
 */
export function wordsIn(text, whose) {
  const names = Object.keys(whose);
  const orders = [];
  for (const line of text.split("\n").filter((one) => one.trim())) {
    const [head, order] = line.split(/:(.*)/).map((part) => part.trim());
    const character = names.find((name) => name.toLowerCase() === head.toLowerCase());
    if (!character || !order) return null;
    orders.push({ character, order });
  }
  return { ...resting(names), ...wordsOf(orders) };
}

/**
 * @param {string[]} names
 * @returns {Words}
 */
export const resting = (names) => Object.fromEntries(names.map((name) => [name, ""]));
