/** Blind checks. The opponent says whether anyone is there, on this phone or on his own. */

import { byId, el, fill } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
import { POCKET } from "../../static/site.js";
import { button, toast } from "../../static/ui.js";
import { answerButtons } from "./answering.js";
import { undo } from "./log.js";
import { loading } from "./parts.js";
import { resultScreen } from "./result.js";
import { current, draw, ignoreDoubleTap, swap } from "./screens.js";
import { change, guarded, roster } from "./state.js";
import { unsentCheck } from "./unsent.js";

/** @import { Screen } from "./screens.js" */
/** @import { ActionOdds, Entry, FigureView } from "#routes" */

/** The questions whose answers this device has yet to show, by number. */
const awaited = new Set(/** @type {number[]} */ (recall("awaited") ?? []));
let shown = "";

/** The fields of a figure on which the odds of his checks depend. */
export const ODDS_FIELDS = ["wounds", "skills"];

/**
 * @param {FigureView} figure
 * @param {ActionOdds} odds
 * @param {() => Screen} again
 */
export function blindButtons(figure, odds, again) {
  const fromAfar = () => {
    const from = current();
    return change(
      `${figure.name}: ${odds.title}, a question`,
      "POST /api/rosters/mine/figures/{number}/questions",
      guarded(figure, ODDS_FIELDS, { attempt: odds.attempt, again: false }),
      ({ entry }) => {
        setAwaited(entry.number, true);
        if (current() === from) swap(waitingScreen(figure, entry, again));
      },
    );
  };
  return el(
    "div",
    { class: POCKET ? "stack" : "halves" },
    el("p", { class: "small" }, "Blind, with your opponent saying if anyone is there:"),
    button("Pass the phone", () => swap(passingScreen(figure, odds, again))),
    !POCKET && button("Ask his phone", fromAfar),
  );
}

/** Put the waiting questions, and the answers not yet read, over whichever screen is open. */
export function showQuestions() {
  const { questions, log } = roster;
  for (const { number } of questions) setAwaited(number, true);
  const answered = log.filter(
    ({ belief, undone, about }) => belief && !undone && awaited.has(about ?? 0),
  );
  const numbers = [...questions, ...answered].map(({ number }) => number).join();
  if (numbers === shown) return;
  shown = numbers;
  const waiting = questions.map(toWithdraw);
  fill(byId("questions"), answered.map(toRead).reverse(), waiting.reverse());
  ignoreDoubleTap();
  if (answered.length) scrollTo(0, 0);
}

/**
 * @param {number} question
 * @param {boolean} is
 */
function setAwaited(question, is) {
  if (awaited.has(question) === is) return;
  awaited[is ? "add" : "delete"](question);
  keep("awaited", [...awaited]);
}

/**
 * @param {FigureView} figure
 * @param {ActionOdds} odds
 * @param {() => Screen} again
 * @returns {Screen}
 */
function passingScreen(figure, odds, again) {
  /** @type {Entry | undefined} */
  let made;
  /** @type {Screen} */
  const handingBack = () => {
    const reveal = () => swap(made ? resultScreen(figure, made, again) : again());
    const disabled = Boolean(unsentCheck(figure.id, odds.attempt.action));
    const body = [
      disabled && loading(),
      button("I have it back", reveal, { class: "primary large at-hand", disabled }),
    ];
    return { title: "Hand the phone back", body };
  };
  const answer = (/** @type {boolean} */ present) => {
    swap(handingBack);
    return change(
      `${figure.name}: ${odds.title}, blind`, // the player may read this, so it leaves the answer out
      "POST /api/rosters/mine/figures/{number}/blind-checks",
      guarded(figure, ODDS_FIELDS, { attempt: odds.attempt, present }),
      ({ entry }) => {
        made = entry;
        if (current() === handingBack) draw();
        else toast(entry.text);
      },
    );
  };
  const body = [
    el("p", {}, `${figure.name} tries to ${odds.title}. Answer where his player cannot see.`),
    answerButtons(answer),
  ];
  return () => ({ above: "Hand the phone to your opponent", title: "Is anyone there?", body });
}

/**
 * @param {FigureView} figure
 * @param {Entry} question
 * @param {() => Screen} again
 * @returns {Screen}
 */
function waitingScreen(figure, question, again) {
  /** @type {Screen | undefined} */
  let result;
  return () => {
    const closing = roster.log.find((entry) => entry.about === question.number);
    if (closing?.belief) {
      setAwaited(question.number, false);
      result ??= resultScreen(figure, closing, again);
      return result();
    }
    const title = closing ? "The question was withdrawn" : "Waiting for your opponent";
    const how = "The question shows on his phone. If he has no link yet, give him one from More.";
    return { above: figure.name, title, body: [!closing && el("p", { class: "muted" }, how)] };
  };
}

/** @param {Entry} question */
function toWithdraw(question) {
  const withdraw = button("Withdraw", () => undo(question));
  return el("div", { class: "notice beside" }, el("span", {}, question.text), withdraw);
}

/** @param {Entry} answer */
function toRead({ text, about }) {
  const read = () => {
    setAwaited(about ?? 0, false);
    showQuestions();
  };
  const words = el("span", {}, el("strong", {}, "Answered. "), text);
  return el("div", { class: "notice good beside" }, words, button("Got it", read));
}
