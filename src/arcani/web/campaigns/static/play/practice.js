/** The end of a practice game: playing it out if the player has fallen, and playing again. */

import { api } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { send, unsent } from "../../../static/outbox.js";
import { goTo } from "../../../static/site.js";
import { ask, attempt, button, field } from "../../../static/ui.js";

/** @import { NextGame } from "#routes" */
/** @import { Seat } from "./seat.js" */

const ENDING = "POST /api/campaigns/seat/practice/ending";
const SIZES = {
  2: "A duel: 2 kingdoms",
  4: "Small: 4 kingdoms",
  8: "Large: 8 kingdoms",
  12: "The whole West: 12 kingdoms",
  "": "The first game again",
};
const STRENGTHS = {
  easy: "Easy: they never kill",
  good: "Good: they play to win",
  master: "Master: they look ahead",
  random: "Random",
};

let playingOut = false;

/** @param {Seat} seat */
export function playOutIfFallen({ board, playing, status }) {
  if (!board.for_one || playing || status.over || playingOut || unsent(ENDING).length) return;
  playingOut = true;
  attempt(() => send("the rest of the game", ENDING, {}))(new Event("fallen"));
}

/** @param {Seat} seat */
export function playAgainButton({ board, status }) {
  const marks = { class: "primary", "data-key": "again" };
  return board.for_one && status.over && button("Play again", chooseGame, marks);
}

function chooseGame() {
  const start = async (/** @type {FormData} */ data) => {
    const chosen = { kingdoms: Number(data.get("kingdoms")) || null, bot: data.get("bot") };
    const body = /** @type {NextGame} */ (chosen);
    goTo((await api("POST /api/campaigns/seat/practice/next", { body })).link);
  };
  const size = field("Size", select("kingdoms", SIZES, "4"));
  ask("Play again", "Start", start, size, field("Your rivals", select("bot", STRENGTHS, "easy")));
}

/**
 * @param {string} name
 * @param {Record<string, string>} captions By value.
 * @param {string} usual
 */
function select(name, captions, usual) {
  const options = Object.entries(captions).map(([value, caption]) =>
    el("option", { value, selected: value === usual }, caption),
  );
  return el("select", { name }, options);
}
