/** Orders as they are typed, and as they are shown. */

import { capitalised, gold } from "../map/board.js";

/** @import { Given } from "#routes" */

/** @typedef {Record<string, string>} Words What follows the colon, by character. Empty to rest. */

/** @param {string} words An order as it is typed. */
export const inWords = (words) =>
  capitalised(words.replace(/^\S+/, (verb) => verb.replaceAll("-", " ")));

/** @param {string} aim Such as `Huns/Bleda, Huns/Edeco`. */
export const withoutKingdoms = (aim) => aim.replace(/(^|, )[^,/]+\//g, "$1");

/** @param {number} fee */
export const price = (fee) => (fee ? `${gold(fee)} gold` : "free");

/** @param {Given} given */
export function orderInWords({ order, to }) {
  const [verb, ...rest] = order.split(" ");
  return `${inWords(verb)} ${to ? withoutKingdoms(rest.join(" ")) : rest.join(" ")}`;
}

/** @param {Words} words */
export function linesOf(words) {
  const given = Object.entries(words).filter(([, order]) => order);
  return given.map(([character, order]) => `${character}: ${order}\n`).join("");
}

/**
 * The plain lines of a sheet, to show until the server has read all of it.
 * @param {string} text
 * @param {Words} whose
 * @returns {Words}
 */
export function wordsIn(text, whose) {
  const lines = text.split("\n").map((line) => line.split(/:(.*)/).map((part) => part.trim()));
  const byName = new Map(lines.map(([name, words]) => [name.toLowerCase(), words]));
  return Object.fromEntries(
    Object.keys(whose).map((name) => [name, byName.get(name.toLowerCase()) ?? ""]),
  );
}
