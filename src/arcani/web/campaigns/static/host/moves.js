/** The umpire's quick changes on the Full map: a move or a new owner, in one press. */

import { swapped } from "../../../editor/static/controls.js";
import { editPiece } from "../../../editor/static/entries.js";
import { bases, fullName } from "../../../editor/static/scenario.js";
import { el } from "../../../static/dom.js";
import { button, toast } from "../../../static/ui.js";
import { aboutPiece, portrait } from "../map/board.js";

/** @import { BoardPlace, Piece } from "#routes" */
/** @import { Editing } from "../../../editor/static/entries.js" */

/**
 * The card that moves a legion or a character.
 * @param {Editing} editing
 * @param {Piece} piece
 * @param {() => void} moved
 * @returns {import("../map/table.js").Card}
 */
export function moveCard(editing, piece, moved) {
  const { scenario, board } = editing;
  const places = board.places.filter(({ at }) => at !== piece.at);
  const onward = piece.rank
    ? bases(scenario, piece.kingdom).filter((name) => name !== piece.base)
    : places.map(({ name }) => name);
  const choices = onward.map((name) => button(name, () => move(editing, piece, name).then(moved)));
  const hint = board.listed
    ? "Move to:"
    : `Tap ${piece.rank ? "a place" : "a hex"} on the map, or move to:`;
  return {
    image: portrait(board, piece),
    title: piece.name,
    detail: aboutPiece(board, piece),
    body: [
      choicesUnder(hint, choices),
      el(
        "div",
        {},
        button("Change something else", () => editPiece(editing, piece), { class: "quiet" }),
      ),
    ],
    low: !board.listed,
  };
}

/**
 * Move a piece to a hex that was picked on the map. Return whether it could go there.
 * @param {Editing} editing
 * @param {Piece} piece
 * @param {string} at
 */
export async function moveToHex(editing, piece, at) {
  const { scenario, board } = editing;
  const place = board.places.find((one) => one.at === at)?.name;
  const to = piece.rank ? (place ?? bases(scenario, piece.kingdom, at)[0]) : (place ?? at);
  if (to) await move(editing, piece, to);
  else toast(`${piece.name} can only be at a place, or with a force of ${piece.kingdom}.`, "bad");
  return Boolean(to);
}

/**
 * A button for each kingdom that could own a place.
 * @param {Editing} editing
 * @param {BoardPlace} place
 */
export function ownerButtons({ scenario, change }, { name, owner }) {
  const give = (/** @type {string | null} */ to) => {
    const places = scenario.places.map((one) => (one.name === name ? { ...one, owner: to } : one));
    // A capital must be its kingdom's own, so one that is lost is a capital no more.
    const kingdoms = scenario.kingdoms.map((one) =>
      one.capital === name ? { ...one, capital: "" } : one,
    );
    return change({ places, kingdoms }, name);
  };
  const choices = [...scenario.kingdoms.map((one) => one.name), null].map((to) =>
    button(to ?? "Nobody", () => to !== owner && give(to), {
      "aria-pressed": to === owner,
      "data-key": `owner ${to ?? ""}`,
    }),
  );
  return choicesUnder("Owner:", choices);
}

/**
 * @param {string} caption
 * @param {HTMLElement[]} choices
 */
function choicesUnder(caption, choices) {
  const words = el("span", { class: "muted small" }, caption);
  return el("div", { class: "row", role: "group", "aria-label": caption }, words, choices);
}

/**
 * @param {Editing} editing
 * @param {Piece} piece
 * @param {string} to A place, a hex for a legion, or a legion for a character.
 */
async function move({ scenario, change }, piece, to) {
  const character = scenario.characters.find((one) => fullName(one) === piece.id);
  const legion = scenario.legions.find((one) => fullName(one) === piece.id);
  if (character) {
    const characters = swapped(scenario.characters, character, { ...character, base: to });
    await change({ characters }, piece.name);
  } else if (legion) {
    await change({ legions: swapped(scenario.legions, legion, { ...legion, at: to }) }, piece.name);
  }
}
