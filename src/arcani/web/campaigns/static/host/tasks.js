/** The desk's Tasks: rulings before the turn resolves, and answers afterwards. */

import { el } from "../../../static/dom.js";
import { send } from "../../../static/outbox.js";
import { ask, button, field } from "../../../static/ui.js";
import { capitalised } from "../map/board.js";
import { askWithDraft } from "./changes.js";
import { paper, pile, textBox } from "./papers.js";
import { campaign } from "./paths.js";
import { together } from "./progress.js";

/** @import { OpenPapers, OpenTask, TaskRuling, Unanswered, Waiting } from "#routes" */

/**
 * @param {OpenTask[]} tasks
 * @param {OpenPapers} papers
 */
export function openTasks(tasks, papers) {
  const { turn, over, awaited, rolls_tasks } = papers;
  if (over) return [el("p", {}, "The game is over, so nothing waits for your word.")];
  if (!rolls_tasks) return [];
  const unruledFirst = tasks.toSorted((a, b) => Number(!b.ruling) - Number(!a.ruling));
  const late = `Not ready yet, so more may come: ${together.format(awaited)}.`;
  return [
    el("h2", {}, `Tasks of turn ${turn}`),
    pile(
      unruledFirst.map((task) => taskPaper(task, papers)),
      "Nobody has given one.",
    ),
    awaited.length > 0 && el("p", { class: "muted small" }, late),
  ];
}

/**
 * @param {OpenTask} task
 * @param {OpenPapers} papers
 */
function taskPaper(task, papers) {
  const { kingdom, character, text, ruling, outdated } = task;
  const caption = ruling ? "Change the ruling" : "Rule on it";
  return paper(
    `${character} of ${kingdom}`,
    text,
    ruling && el("p", { class: "notice good small" }, rulingInWords(ruling)),
    outdated &&
      el("p", { class: "notice small" }, `The words have changed. You ruled on: ${outdated.task}`),
    button(caption, () => askRuling(task, papers), {
      class: ruling ? "" : "primary",
      "aria-label": `${caption}: ${character} of ${kingdom}`,
      "data-key": `task ${kingdom}/${character}`,
    }),
  );
}

/** @param {TaskRuling} ruling */
function rulingInWords({ success, corner, answer, against }) {
  const risk = corner ? `, ${corner}% to be cornered${against ? ` by ${against}` : ""}` : "";
  const told = answer ? `is told: ${answer}` : "will wait for your answer.";
  return `${success}% to succeed${risk}. A success ${told}`;
}

/**
 * @param {OpenTask} task
 * @param {OpenPapers} papers
 */
function askRuling({ kingdom, character, text, is_agent, ruling, outdated }, { turn, kingdoms }) {
  const old = ruling ?? outdated;
  const percent = (/** @type {string} */ name, /** @type {number | undefined} */ value) =>
    el("input", { type: "number", inputmode: "numeric", name, value, min: 0, max: 100 });
  const [success, corner] = [percent("success", old?.success), percent("corner", old?.corner ?? 0)];
  success.required = true;
  const rivals = ["", ...kingdoms.filter((name) => name !== kingdom)].map((value) =>
    el("option", { value, selected: value === old?.against }, value || "Nobody"),
  );
  const against = el("select", { name: "against" }, rivals);
  const answer = textBox("answer", old?.answer ?? "", { rows: 3 });
  const submit = () =>
    send(`Your ruling on ${character}`, "POST /api/host/campaigns/{campaign}/secrets/rulings", {
      campaign,
      body: {
        character: `${kingdom}/${character}`,
        success: success.valueAsNumber,
        corner: is_agent ? corner.valueAsNumber || 0 : 0,
        against: (is_agent && against.value) || null,
        answer: answer.value,
        turn,
        seen: text,
      },
    });
  askWithDraft(
    `${character} of ${kingdom}, turn ${turn}`,
    "Save the ruling",
    submit,
    el("p", { class: "quoted" }, text),
    el(
      "div",
      { class: "chances" },
      field("Chance of success in %", success),
      is_agent && field("Risk of being cornered in %", corner),
    ),
    is_agent && field("Against whom", against, "They hear of it only if the spy is cornered."),
    field("Secret answer", answer, "Told only on a success. You can also answer afterwards."),
  );
}

/** @param {Unanswered[]} orders */
export function unansweredList(orders) {
  return [el("h2", {}, "To answer"), pile(orders.map(unansweredPaper), "Nothing waits.")];
}

/** @param {Unanswered} unanswered */
function unansweredPaper({ turn, kingdom, character, order, rolled }) {
  const whose = `${character} of ${kingdom}, turn ${turn}`;
  const shown = capitalised(order.replace(/^task /, ""));
  const reply = (/** @type {string} */ text) =>
    send(`Your answer to ${character}`, "POST /api/host/campaigns/{campaign}/secrets/answers", {
      campaign,
      body: { character: `${kingdom}/${character}`, turn, text, seen: order },
    });
  const answer = () => {
    const words = textBox("answer", "", { required: true });
    askWithDraft(
      `Answer ${whose}`,
      "Send",
      () => reply(words.value),
      el("p", { class: "quoted" }, shown),
      field("Your answer", words, `It goes at once into the report of ${kingdom} alone.`),
    );
  };
  const close = () =>
    ask("Close it with no answer?", "Close it", () => reply(""), el("p", {}, "Nobody is told."));
  return paper(
    whose,
    shown,
    el("p", { class: "muted small" }, rolled ? "It succeeded." : "Not rolled: it had no ruling."),
    el(
      "div",
      { class: "row" },
      button("Answer", answer, { class: "primary", "aria-label": `Answer ${whose}` }),
      button("No answer", close, { "aria-label": `No answer for ${whose}` }),
    ),
  );
}

/** @param {Waiting} waiting */
export function lastTurn({ turn, last_turn }) {
  if (!last_turn.length) return [];
  const papers = last_turn.map(({ witness, text }) => paper(witness, text));
  return [el("h2", {}, `How the Tasks of turn ${turn - 1} went`), pile(papers, "")];
}
