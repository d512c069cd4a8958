/** Blind checks. The opponent says whether anyone is there, on this phone or on his own. */

import { byId, el, fill } from "../../static/dom.js";
import { button, toast } from "../../static/ui.js";
import { resultScreen } from "./result.js";
import { redraw, swap } from "./screens.js";
import { once, roster } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { ActionOdds, Entry, FigureView } from "#routes" */

const SECRET = "Arcani rolls unseen. The player learns only what the figure believes.";

/** @type {number[]} */
let shown = [];

/**
 * @param {FigureView} figure
 * @param {ActionOdds} odds
 * @param {() => Screen} again
 */
export function blindButtons(figure, odds, again) {
  const ask = once("POST /api/rosters/mine/figures/{number}/questions", { number: figure.id });
  const fromAfar = async () => {
    const { entry } = await ask({ attempt: odds.attempt });
    await swap(waitingScreen(figure, entry, again));
  };
  return el(
    "div",
    { class: "halves" },
    el("p", { class: "small" }, "Blind, with your opponent saying if anyone is there:"),
    button("Pass the phone", () => swap(passingScreen(figure, odds, again))),
    button("Ask his phone", fromAfar),
  );
}

/** Put the waiting questions over whichever screen is open. */
export function showQuestions() {
  const { questions, log, read_only } = roster;
  const waiting = questions.map((question) => question.number);
  if (waiting.join() === shown.join()) return;
  const answer = log.find((entry) => entry.belief && shown.includes(entry.about ?? 0));
  if (answer && !answer.undone && !document.querySelector(".waiting")) toast(answer.text);
  shown = waiting;
  fill(byId("questions"), questions.map(read_only ? toAnswer : toWithdraw).reverse());
  if (read_only && waiting.length) scrollTo(0, 0);
}

/**
 * @param {FigureView} figure
 * @param {ActionOdds} odds
 * @param {() => Screen} again
 * @returns {Screen}
 */
function passingScreen(figure, odds, again) {
  const send = once("POST /api/rosters/mine/figures/{number}/blind-checks", { number: figure.id });
  const answer = async (/** @type {boolean} */ present) => {
    const { entry } = await send({ attempt: odds.attempt, present });
    const reveal = () => swap(resultScreen(figure, entry, again));
    const body = button("I have it back", reveal, { class: "primary large at-hand" });
    await swap(() => ({ title: "Hand the phone back", body, still: true }));
  };
  const body = [
    el("p", {}, `${figure.name} tries to ${odds.title}. Answer where his player cannot see.`),
    el("p", { class: "muted" }, SECRET),
    el("div", { class: "at-hand" }, answers(answer)),
  ];
  const above = "Hand the phone to your opponent";
  return () => ({ above, title: "Is anyone there?", body, still: true });
}

/**
 * @param {FigureView} figure
 * @param {Entry} question
 * @param {() => Screen} again
 * @returns {Screen}
 */
function waitingScreen(figure, question, again) {
  return () => {
    const closing = roster.log.find((entry) => entry.about === question.number && !entry.undone);
    if (closing?.belief) return resultScreen(figure, closing, again)();
    const title = closing ? "The question was withdrawn" : "Waiting for your opponent";
    const how = "The question shows on his link to this roster. If he has none, see More.";
    return {
      above: figure.name,
      title,
      body: !closing && el("p", { class: "muted waiting" }, how),
    };
  };
}

/** @param {Entry} question */
function toAnswer(question) {
  const send = once("POST /api/rosters/mine/questions/{number}/answer", {
    number: question.number,
  });
  return el(
    "section",
    { class: "card stack question" },
    el("h2", {}, "A question for you"),
    el("p", {}, question.text),
    el("p", { class: "muted small" }, SECRET),
    answers((present) => send({ present }).then(redraw)),
  );
}

/** @param {Entry} question */
function toWithdraw(question) {
  const undo = once("POST /api/rosters/mine/undo");
  const withdraw = button("Withdraw", () => undo({ entry: question.number }).then(redraw));
  return el("div", { class: "notice beside" }, el("span", {}, question.text), withdraw);
}

/** @param {(present: boolean) => unknown} answer */
function answers(answer) {
  return el(
    "div",
    { class: "halves" },
    button("Yes, someone", () => answer(true), { class: "large" }),
    button("No, nobody", () => answer(false), { class: "large" }),
  );
}
