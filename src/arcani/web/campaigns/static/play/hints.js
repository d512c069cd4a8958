/** The slip on the map that says what to do next: the turn's lessons, then suggestions, then Ready. */

import { el } from "../../../static/dom.js";
import { keep, recall } from "../../../static/kept.js";
import { button } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { hasAsked, suggestButton } from "./suggestions.js";

/** @import { Lesson } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */
/** @import { Page } from "./play.js" */

/** @typedef {{ title: string, words: string, action?: Child, brief?: boolean }} Hint */

const OFF = "hints off";
const TURNS_TAUGHT = 2;
const LESSONS_IN_A_FULL_TURN = 3;

export const hintsWanted = () => !recall(OFF);

/**
 * @param {Page} page
 * @returns {Child[]}
 */
export function hintSlip(page) {
  const hint = page.state.hints && nextHint(page);
  if (!hint) return [];
  const { board, sheet } = page.seat;
  const opening = board.turn === 1 && !sheet.orders.length && board.terms;
  const { conquest, battles } = board.switches;
  const how = ` Nobles and ${theme.legions} take ${theme.cities}; ${theme.agents} clear their way.`;
  const goal = conquest && battles ? board.goal + how : board.goal;
  const step = { class: hint.brief ? "step brief" : "step" };
  const hide = { class: "sign", "aria-label": "Hide the hints" };
  return [
    opening && el("p", { class: "goal" }, goal),
    el("p", step, el("b", {}, `${hint.title}. `), hint.words),
    hint.action,
    button("×", () => showHints(page, false), hide),
  ];
}

/**
 * The way back to hints that were hidden.
 * @param {Page} page
 */
export function hintsButton(page) {
  const hidden = !page.state.hints && nextHint(page);
  return hidden && button("Show hints", () => showHints(page, true), { class: "quiet" });
}

/**
 * @param {Page} page
 * @param {boolean} hints
 */
function showHints(page, hints) {
  keep(OFF, hints ? null : true);
  page.update({ hints });
}

/**
 * @param {Page} page
 * @returns {Hint | undefined}
 */
function nextHint(page) {
  const { seat } = page;
  const { lessons, turn, for_one } = seat.board;
  if (!page.live || seat.ready || (turn > TURNS_TAUGHT && !for_one)) return;

  const lesson = lessons.find(({ character }) => !seat.orderOf(character));
  if (lesson && !hasAsked(seat)) {
    const marks = { class: "primary", "data-key": "show" };
    const action = button("Show me", () => demonstrate(page, lesson), marks);
    return { title: lesson.title, words: lesson.reason, action };
  }
  const resting = seat.characters.some(({ name }) => !seat.orderOf(name));
  const enoughForNow = for_one && turn === 1 && lessons.length >= LESSONS_IN_A_FULL_TURN;
  if (resting && !hasAsked(seat) && !enoughForNow) {
    const brief = turn > TURNS_TAUGHT;
    const how = seat.board.listed
      ? "Press one of your people to give an order, or take advice."
      : "Counters with a gold rim are yours. Press one to give an order, or take advice.";
    const words = brief ? "Give orders, or take advice." : how;
    const action = suggestButton(page, "Advise me", "primary");
    return { title: "Your move", words, action, brief };
  }
  return {
    title: "End the turn",
    words: "Press Ready, at the top. Anyone without an order rests.",
  };
}

/**
 * Open the lesson's order as if the player had picked it, for the player to give.
 * @param {Page} page
 * @param {Lesson} lesson
 */
async function demonstrate({ seat, command }, { character, order }) {
  const actor = seat.characters.find(({ name }) => name === character);
  if (!actor) return;
  if (!seat.choices.about(actor)) await seat.choices.fetch(actor);
  const [verb, ...aim] = order.split(" ");
  const option = seat.choices.about(actor)?.characters[character].find((one) => one.verb === verb);
  command.lookAt(actor);
  if (option) command.begin(actor, option, aim.join(" "));
}
