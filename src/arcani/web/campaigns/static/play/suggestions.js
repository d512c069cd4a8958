/** Suggest orders: what the bot would do in the player's place, and why. */

import { api } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { keep, recall } from "../../../static/kept.js";
import { ask, button, toast } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { entry, gold, portrait } from "../map/board.js";
import { inBrief } from "./odds.js";
import { linesOf, orderInWords, price } from "./words.js";

/** @import { Suggestion } from "#routes" */
/** @import { Page } from "./play.js" */
/** @import { Seat } from "./seat.js" */

const ASKED = "suggested";

/**
 * Whether this device has had the open turn's suggestions.
 * @param {Seat} seat
 */
export function hasAsked(seat) {
  return seat.isOpen(recall(ASKED) ?? {});
}

/**
 * @param {Page} page
 * @param {string} [caption]
 * @param {string} [look]
 */
export function suggestButton(page, caption = "Suggest orders", look = "") {
  return button(caption, () => suggest(page), { class: look, "data-key": "suggest" });
}

/** @param {Page} page */
async function suggest(page) {
  const { seat } = page;
  const { opening } = seat;
  const { treasuries } = seat.board.switches;
  const { turn, orders, warnings } = await api("GET /api/campaigns/seat/suggestions");
  if (turn !== opening.turn || !seat.isOpen(opening)) return toast("The turn has moved on.");
  const advised = orders.filter(({ character }) => !seat.orderOf(character));
  const noteAsked = () => {
    keep(ASKED, opening);
    page.update({});
  };
  const alarms = warnings.map((warning) => el("p", { class: "notice bad small" }, warning));
  if (!advised.length) {
    noteAsked();
    const nothing = `Nothing more seems worth ${treasuries ? `its ${theme.gold}` : "doing"} this turn.`;
    if (!warnings.length) return toast(nothing);
    return ask("Suggested orders", "Carry on", () => {}, alarms, el("p", {}, nothing));
  }

  const give = async (/** @type {FormData} */ data) => {
    const taken = advised.filter(({ character }) => data.getAll("taken").includes(character));
    const words = Object.fromEntries(taken.map(({ character, order }) => [character, order]));
    const resting = Object.fromEntries(taken.map(({ character }) => [character, ""]));
    if (taken.length) {
      await seat.replace("the suggested orders", linesOf(words), { opening, words: resting });
    }
    noteAsked();
  };
  const lines = advised.map((advice) => line(seat, advice));
  const purse = treasuries ? `You have ${gold(seat.sheet.left)} ${theme.gold} left. ` : "";
  const about = `From what you know, for those who have no order. Hidden defences are not counted.
    ${purse}Untick any that you do not want.`;
  const shown = ask(
    "Suggested orders",
    "Give these orders",
    give,
    alarms,
    el("p", { class: "muted small" }, about),
    el("ul", { class: "bare entries" }, lines),
  );
  shown.classList.add("suggestions");
}

/**
 * @param {Seat} seat
 * @param {Suggestion} suggestion
 */
function line({ board, characters, choices }, { character, order, reason, fee, odds }) {
  const actor = characters.find(({ name }) => name === character);
  const words = orderInWords(choices.foreseen(character, order));
  const tick = el("input", { type: "checkbox", name: "taken", value: character, checked: true });
  const chances = odds && inBrief(odds.chances);
  const cost = board.switches.treasuries && el("b", {}, price(board, fee));
  const terms = el("span", { class: "terms" }, cost, " ", chances);
  const shown = entry(actor && portrait(board, actor), `${character}: ${words}`, [terms, reason]);
  return el("li", {}, el("label", { class: "entry" }, tick, shown));
}
