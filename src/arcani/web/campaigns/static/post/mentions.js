/** The hexes, places and characters in a letter that its reader knows, as links to the map. */

import { el } from "../../../static/dom.js";

/** @import { Board, Ground } from "#routes" */
/** @import { Wording } from "./sheets.js" */

const HEX = String.raw`\d{4,6}(?!\s*gold)`;

/** @param {string} text To stand for itself in a regular expression. */
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/**
 * Make a function that turns the names in a letter into links. A name that is not on the reader's
 * own board stays plain text.
 * @param {Ground} ground
 * @param {Board} board
 * @param {(at: string) => void} locate
 * @returns {Wording}
 */
export function mentions(ground, board, locate) {
  const pieces = [...board.last_seen, ...board.present];
  const where = new Map([
    ...[...board.places, ...pieces].map(({ name, at }) => known(name, at)),
    ...pieces.map(({ id, at }) => known(id, at)),
  ]);
  const names = [...where.keys()].sort((a, b) => b.length - a.length).map(escaped);
  const pattern = new RegExp(
    String.raw`(^|[^\p{L}\p{N}])(${[...names, HEX].join("|")})(?![\p{L}\p{N}])`,
    "giu",
  );
  return (text) =>
    // Splitting gives the plain text, the mark before a mention and the mention, over and over.
    text.split(pattern).map((part, n) => {
      const hex = !ground.listed && part in ground.terrain && part;
      const at = n % 3 === 2 && (where.get(part.toLowerCase()) ?? hex);
      return at ? link(part, () => locate(at)) : part;
    });
}

/**
 * @param {string} name
 * @param {string} at
 * @returns {[string, string]}
 */
function known(name, at) {
  return [name.toLowerCase(), at];
}

/**
 * A link to a place on the map. It has no address, since this page's
 * would hold the player's secret link.
 * @param {string} words
 * @param {() => void} follow
 */
function link(words, follow) {
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && follow();
  const marks = { class: "mention", role: "link", tabindex: 0, title: "Show it on the map" };
  return el("span", { ...marks, onclick: follow, onkeydown }, words);
}
