/** The name under which a member plays. */

import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
import { persistently } from "../../static/retry.js";
import { POCKET } from "../../static/site.js";
import { ask, button, field } from "../../static/ui.js";

/** @import { SeatBoard } from "#routes" */

const ASKED = "name asked";

/** @param {string} [value] */
export function nameField(value) {
  const name = el("input", { name: "player", value, required: true, autocomplete: "nickname" });
  return field("Your name", name, "The other players and the spectators see it.");
}

/** @param {SeatBoard} board */
export function nameButton(board) {
  const caption = nameOn(board) ? "Change your name" : "Give your name";
  return !POCKET && !board.for_one && button(caption, () => askName(board));
}

/**
 * Ask a player for his name once, if he came by a link and not by the invitation.
 * @param {SeatBoard} board
 */
export async function askNameIfWanted(board) {
  if (POCKET || board.for_one || nameOn(board) || recall(ASKED)) return;
  // The button is still there, so a refusal needs no word.
  const wanted = persistently(() => api("GET /api/campaigns/seat/player/wanted"));
  if (await wanted.catch(() => false)) {
    askName(board).addEventListener("close", () => keep(ASKED, true));
  }
}

/** @param {SeatBoard} board */
function askName(board) {
  const submit = async (/** @type {FormData} */ data) => {
    const body = { player: String(data.get("player")) };
    await api("PUT /api/campaigns/seat/player", { body });
    location.reload();
  };
  return ask(`Who plays ${board.kingdom}?`, "Save", submit, nameField(nameOn(board)));
}

/** @param {SeatBoard} board */
function nameOn({ players, kingdom }) {
  return new Map(Object.entries(players)).get(kingdom ?? "");
}
