/** Bots play the draft, to show whether its seats are fair. */

import { ApiError, api } from "../../static/api.js";
import { el, fill } from "../../static/dom.js";
import { persistently } from "../../static/retry.js";
import { button } from "../../static/ui.js";
import { asBody } from "./scenario.js";

/** @import { Fairness, SeatShare } from "#routes" */
/** @import { Child } from "../../static/dom.js" */
/** @import { Scenario } from "./scenario.js" */

/** @typedef {{ scenario: Scenario, found: Fairness, running: boolean, refusal?: string }} Trial */

const GAMES = 120;
const GAMES_AT_ONCE = 4;
/** With this many kingdoms, several games could outlast the time that a request is given. */
const LARGE = 12;

const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;
const results = el("div", { class: "stack" });
/** @type {Trial | undefined} */
let trial;

/** @param {Scenario} scenario @returns {Child[]} */
export function fairnessPart(scenario) {
  const about = `Good bots play it ${GAMES} times, while you look on or at another tab. A change stops them.`;
  return [
    el("h2", {}, "Balance"),
    el("p", { class: "muted small" }, about),
    button("Is it fair?", () => void play(scenario)),
    results,
  ];
}

/** @param {Scenario} scenario Drop a trial that is of any other. */
export function stopIfChanged(scenario) {
  if (trial?.scenario === scenario) return;
  trial = undefined;
  draw();
}

/**
 * Play the games a few at a time, going on from any that were stopped. A lost connection only
 * delays them.
 * @param {Scenario} scenario
 */
async function play(scenario) {
  if (trial?.running) return;
  const unfinished = trial && trial.found.played.length < GAMES && trial.found;
  /** @type {Trial} */
  const own = { scenario, found: unfinished || { played: [], shares: [] }, running: true };
  const wanted = () => trial === own && own.running && own.found.played.length < GAMES;
  const games = scenario.kingdoms.length < LARGE ? GAMES_AT_ONCE : 1;
  const more = async () => {
    const body = { ...asBody(scenario), played: own.found.played, games };
    if (wanted()) own.found = await api("POST /api/host/editor/games", { body });
  };
  trial = own;
  try {
    while (wanted()) {
      draw();
      await persistently(more);
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    own.refusal = error.message;
  } finally {
    own.running = false;
    draw();
  }
}

function draw() {
  fill(results, ...(trial ? sharesTable(trial) : []));
}

/**
 * @param {Trial} own
 * @returns {Child[]}
 */
function sharesTable(own) {
  const { played, shares } = own.found;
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
    draw();
  };
  return [
    own.refusal && el("p", { class: "notice bad", role: "alert" }, own.refusal),
    own.running &&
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
