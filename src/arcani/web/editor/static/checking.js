/** The editor's last tab: the faults, whether the seats are fair, and putting the draft to use. */

import { campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { api } from "../../static/api.js";
import { el, fill } from "../../static/dom.js";
import { download } from "../../static/download.js";
import { keep } from "../../static/kept.js";
import { outbox } from "../../static/outbox.js";
import { goTo } from "../../static/site.js";
import { ask, button } from "../../static/ui.js";
import { theme } from "../../static/wording.js";
import { faultList, input } from "./controls.js";
import { EDIT_ROUTE, sendEdit } from "./entries.js";
import { fillIn } from "./panels.js";
import { asBody, entriesOf, hasChanges } from "./scenario.js";

/** @import { Fairness, SeatShare } from "#routes" */
/** @import { Child } from "../../static/dom.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Scenario } from "./scenario.js" */

const GAMES = 120;
const GAMES_AT_ONCE = 4;

const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;
const fairness = el("div", { class: "stack" });
/** @type {{ scenario: Scenario, running: boolean } | undefined} */
let trial;

/** @param {Editor} editor @returns {Child[]} */
export function checkPanel(editor) {
  const { scenario, faults, running } = editor;
  if (trial && trial.scenario !== scenario) {
    trial = undefined;
    fill(fairness);
  }
  if (!scenario.kingdoms.length && !running) {
    const words = `There is no ${theme.kingdom} yet. Arcani can seat them fairly on what you have drawn.`;
    return [
      el("p", { class: "notice" }, words),
      button("Fill in the rest", () => fillIn(editor), { class: "primary" }),
    ];
  }
  const discard =
    running &&
    hasChanges(scenario, running.seen) &&
    button("Discard the changes", () => discardChanges(editor));
  if (faults.length) {
    const list = faultList(faults, (fault) => editor.showFault(fault));
    return [el("h2", {}, "To mend"), list, discard];
  }
  const sound = el("p", { class: "notice good" }, "It holds together.");
  if (running) {
    const told = `Each ${theme.kingdom} is told of the changes that it can see.`;
    return [
      sound,
      el("p", {}, told),
      button("Make the changes", () => apply(editor, running), { class: "primary" }),
      discard,
    ];
  }
  const save = () => download("POST /api/host/editor/file", { body: asBody(editor.scenario) });
  return [
    sound,
    el(
      "div",
      { class: "row" },
      button("Start a campaign", () => start(editor), { class: "primary" }),
      button("Save the scenario", save),
    ),
    el("h2", {}, "Balance"),
    el(
      "p",
      { class: "muted small" },
      `Good bots play it ${GAMES} times, while you look on or at another tab. A change stops them.`,
    ),
    button("Is it fair?", () => testFairness(editor.scenario)),
    fairness,
  ];
}

/**
 * Forget the draft, and open the editor again on the game as it now stands.
 * @param {Editor} editor
 */
function discardChanges({ draft }) {
  ask("Discard the changes?", "Discard them", async () => {
    keep(draft.name, null);
    location.reload();
  });
}

/** @param {Editor} editor */
function start(editor) {
  const submit = async (/** @type {FormData} */ data) => {
    const body = { ...asBody(editor.scenario), name: String(data.get("name")) };
    goTo(campaignPage((await api("POST /api/host/editor/campaign", { body })).name));
  };
  ask("Start a campaign", "Start it", submit, input("The campaign's name", "name", ""));
}

/**
 * Make the draft's changes in the running game, and go back to the Full map once they are saved.
 * @param {Editor} editor
 * @param {NonNullable<Editor["running"]>} running
 */
function apply({ scenario, draft }, running) {
  outbox.addEventListener("saved", (event) => {
    if (/** @type {CustomEvent} */ (event).detail.change.route !== EDIT_ROUTE) return;
    keep(draft.name, null);
    goTo(campaignPage(campaign, "secrets"));
  });
  return sendEdit("The editor's changes", running, entriesOf(scenario));
}

/**
 * Have bots play the draft, and show each seat's share of the wins as the games come in.
 * @param {Scenario} scenario
 */
async function testFairness(scenario) {
  if (trial?.running) return;
  const own = { scenario, running: true };
  trial = own;
  /** @type {Fairness} */
  let found = { played: [], shares: [] };
  try {
    while (trial === own) {
      own.running &&= found.played.length < GAMES;
      fill(fairness, ...sharesTable(found, own));
      if (!own.running) return;
      const body = { ...asBody(scenario), played: found.played, games: GAMES_AT_ONCE };
      found = await api("POST /api/host/editor/games", { body });
    }
  } finally {
    own.running = false;
  }
}

/**
 * @param {Fairness} found
 * @param {{ running: boolean }} own
 * @returns {Child[]}
 */
function sharesTable({ played, shares }, own) {
  const fair = 1 / shares.length;
  const row = (/** @type {SeatShare} */ { kingdom, share, low, high }) => {
    const edge = (low > fair && "favoured") || (high < fair && "weak");
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, kingdom, " ", edge && el("span", { class: "tag bad" }, edge)),
      el("td", { class: "number" }, percent(share)),
      el("td", { class: "number muted" }, `${percent(low)} to ${percent(high)}`),
    );
  };
  const head = ["Seat", "Wins", "Likely range"].map((words, n) =>
    el("th", { scope: "col", class: n ? "number" : null }, words),
  );
  const stop = () => {
    own.running = false;
  };
  return [
    el("progress", { max: GAMES, value: played.length, "aria-label": "Games played" }),
    el(
      "p",
      { class: "row spread" },
      `${played.length} of ${GAMES} games.`,
      own.running && button("Stop", stop, { "data-key": "stop" }),
    ),
    shares.length > 0 && [
      el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, shares.map(row))),
      el(
        "p",
        { class: "muted small" },
        `A fair share is ${percent(fair)}. A seat is marked if its range leaves that out, which also befalls one fair seat in twenty.`,
      ),
    ],
  ];
}
