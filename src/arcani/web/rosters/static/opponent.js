/** The opponent's page: the question that waits for him, or else what he last answered. */

import { watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
import { outbox, send, unsent } from "../../static/outbox.js";
import { answerButtons, answerInWords } from "./answering.js";
import { counted } from "./parts.js";
import { ignoreDoubleTap } from "./screens.js";

/** @import { Entry, RosterView } from "#routes" */

const ANSWER = "POST /api/rosters/mine/questions/{number}/answer";
/** The server never stores whether anyone was there, so this device keeps the last answer. */
const LAST = "last answer";

/** @type {RosterView | null} */
let roster = null;
/** @type {number | undefined} The number of the question on the screen. */
let shown;

function draw() {
  if (!roster) return;
  const sent = unsent(ANSWER).map(({ given }) => given.number);
  const waiting = roster.questions.filter(({ number }) => !sent.includes(number));
  const question = waiting.at(-1);
  const title = question ? "A question for you" : "Waiting for a question";
  const above = el("p", { class: "above" }, `Blind checks for ${roster.name}`);
  document.title = `${title} · Arcani`;
  fill(
    byId("screen"),
    el("header", {}, above, el("h1", {}, title)),
    question ? asking(question, waiting.length - 1) : idle(sent.length > 0),
  );
  if (question?.number !== shown) ignoreDoubleTap();
  shown = question?.number;
}

/**
 * @param {Entry} question
 * @param {number} more How many others wait behind it.
 */
function asking({ number, text }, more) {
  const answer = (/** @type {boolean} */ present) => {
    keep(LAST, { number, text, present });
    return send(`Your answer to “${text}”`, ANSWER, { number, body: { present, text } });
  };
  return [
    el("p", { class: "card question" }, text),
    more > 0 && el("p", {}, `${counted(more, "more question")} after this one.`),
    answerButtons(answer),
  ];
}

/** @param {boolean} sending Whether the last answer has yet to reach the server. */
function idle(sending) {
  const last = recall(LAST);
  const how =
    "Keep this page open. When the other player's figure Listens or Spots, you are asked here whether anyone is there.";
  return [
    el("p", { class: "muted" }, how),
    last &&
      el(
        "section",
        { class: "card stack" },
        el("h2", {}, "Your last answer"),
        el("p", {}, last.text),
        el("p", {}, el("strong", {}, `${answerInWords(last.present)}.`), sending && " Sending…"),
      ),
  ];
}

outbox.addEventListener("change", draw);
outbox.addEventListener("saved", (event) => {
  const { number } = /** @type {CustomEvent} */ (event).detail.change.given;
  if (roster) roster.questions = roster.questions.filter((one) => one.number !== number);
});
outbox.addEventListener("refused", (event) => {
  const { number } = /** @type {CustomEvent} */ (event).detail.change.given;
  if (recall(LAST)?.number === number) keep(LAST, null);
});
watch("GET /api/rosters/mine", {}, (answer) => {
  roster = answer;
  draw();
});
