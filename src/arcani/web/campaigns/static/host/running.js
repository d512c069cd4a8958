/** Running one campaign. It shows no secret that the host has not opened, so he can also play. */

import { watch } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { download } from "../../../static/download.js";
import { send, unsent } from "../../../static/outbox.js";
import { POCKET } from "../../../static/site.js";
import { deadlineInWords } from "../../../static/time.js";
import { ask, button, steadyButton, toast } from "../../../static/ui.js";
import { useTheme } from "../../../static/wording.js";
import { redraw } from "./changes.js";
import { campaign, campaignPage, screenOf } from "./paths.js";
import { powers } from "./powers.js";
import { progress } from "./progress.js";
import { season } from "./season.js";
import { seats } from "./seats.js";

/** @import { Running, Status } from "#routes" */

const PACE = "PUT /api/host/campaigns/{campaign}/pace";
const WHO_ENTERS_A_RESULT =
  "The players enter a battle's result on their own pages. So can you, under Rulings on the Full map.";
const WAITS_FOR_YOU =
  "A turn waits for you even when all are ready, so that nobody can tell who has a Task. Only a deadline resolves it without you.";

/** @param {Running} running */
function draw(running) {
  const { status, gazette, linked, players, arms, switches, scored } = running;
  useTheme(running.theme_slots);
  document.title = `${status.name} · Arcani`;
  fill(byId("name"), status.name, " ", status.practice && el("span", { class: "tag" }, "practice"));
  fill(byId("title"), status.title);
  fill(byId("turn"), turn(running), timetable(running));
  redraw(byId("seats"), [status, linked, gazette.standings, players, arms], () => seats(running));
  const [headline, ...stories] = running.news;
  const news = stories.map((text) => el("li", {}, text));
  fill(byId("gazette"), el("li", {}, el("b", {}, headline)), news);
  redraw(byId("season"), [status.turn, status.outcome, status.kingdoms, status.out], () =>
    season(status, switches),
  );
  if (switches.spies) fill(byId("secrets-heading"), "The map");
  redraw(byId("secrets"), status.outcome, () => secrets(running));
  redraw(byId("powers"), [status.turn, status.outcome, status.kingdoms, status.out], () =>
    powers(status, scored),
  );
  redraw(byId("post"), [running.unread, status.waits_for_referee], () => post(running));
  fill(byId("commitment"), status.commitment);
  byId("running").hidden = false;
}

/** @param {Running} running */
function turn(running) {
  const { status, linked } = running;
  // Players who pass one device round can come upon this page, so it must not count their Tasks.
  const isShared = POCKET && status.kingdoms.filter((name) => !status.bots[name]).length > 1;
  const waiting = isShared ? null : running.waiting;
  const unseated = !POCKET && status.turn === 1 && !linked.length && status.awaited.length > 0;
  const caption = `Resolve turn ${status.turn}`;
  const unruled = unruledInWords(running);
  const resolve = async (dice = false) => {
    const answer = await send(caption, "POST /api/host/campaigns/{campaign}/resolution", {
      campaign,
      // A Task may be given while this is on its way.
      body: { turn: status.turn, dice, all_ruled: status.waits_for_referee && !unruled },
    });
    if (answer)
      toast(`Turn ${status.turn} ${answer.already ? "had already been" : "is"} resolved.`);
  };
  const consider = () => {
    if (!status.awaited.length && !status.battles_awaited && !unruled) return resolve();
    const rest = status.awaited.length ? " Whatever orders they have saved are carried out." : "";
    const dice = status.battles_awaited ? " Dice settle any battle with no agreed result." : "";
    const words = el("p", {}, progress(status) + rest + dice);
    return ask(
      `${caption} now?`,
      "Resolve it",
      () => resolve(Boolean(dice)),
      words,
      unruled && el("p", { class: "notice" }, unruled),
    );
  };
  return [
    el("h2", {}, `Turn ${status.turn}`),
    el("p", { role: "status" }, progress(status)),
    POCKET && el("a", { class: "button primary", href: screenOf(campaign) }, "Play"),
    !status.outcome && [
      status.battles_awaited > 0 && el("p", { class: "muted small" }, WHO_ENTERS_A_RESULT),
      unseated &&
        el(
          "p",
          { class: "notice" },
          "First give each player a link, under Seats, or send them all the invitation.",
        ),
      running.switches.desk && deskLink(waiting),
      steadyButton("resolve", caption, consider, {
        class: unseated || POCKET || waiting?.unruled ? "" : "primary",
      }),
      status.waits_for_referee
        ? el("p", { class: "muted small" }, WAITS_FOR_YOU)
        : el(
            "label",
            { class: "choice" },
            pace(status),
            "Resolve each turn as soon as all are ready",
          ),
    ],
  ];
}

/**
 * The warning to give before the turn is resolved, if it has Tasks with no ruling or may have.
 * @param {Running} running
 */
function unruledInWords({ status, waiting }) {
  if (!status.waits_for_referee || waiting?.unruled === 0) return "";
  const found = !waiting
    ? "You have not looked at this turn's Tasks."
    : `${waiting.unruled === 1 ? "1 Task has" : `${waiting.unruled} Tasks have`} no ruling.`;
  return `${found} A Task with no ruling is not rolled, and then waits for your answer.`;
}

/** @param {Running["waiting"]} waiting */
function deskLink(waiting) {
  const count = waiting ? waiting.unruled + waiting.unanswered : 0;
  const words = count === 1 ? "1 thing waits" : `${count} things wait`;
  const marks = { href: campaignPage(campaign, "desk"), "data-key": "desk" };
  return el(
    "a",
    { class: waiting?.unruled ? "button primary" : "button", ...marks },
    count ? `Your desk: ${words}` : "Your desk: Tasks and dossiers",
  );
}

/** @param {Status} status */
function pace({ when_ready }) {
  const coming = unsent(PACE).findLast(({ given }) => given.campaign === campaign);
  const checked = coming?.given.body.when_ready ?? when_ready;
  const box = el("input", { type: "checkbox", checked, "data-key": "pace" });
  box.addEventListener("change", () => {
    const what = box.checked ? "Resolve when all are ready" : "Wait for the host to resolve";
    send(what, PACE, { campaign, body: { when_ready: box.checked } }).catch((refusal) => {
      box.checked = when_ready;
      toast(refusal.message, "bad");
    });
  });
  return box;
}

/** @param {Running} running */
function timetable({ deadline, trouble, switches }) {
  const club =
    switches.battles &&
    el("a", { class: "button", href: campaignPage(campaign, "club") }, "Club night");
  if (POCKET) return club;
  return [
    deadline && el("p", {}, deadlineInWords(deadline)),
    trouble && el("p", { class: "notice bad" }, "A deadline or a notice needs your attention."),
    el("a", { class: "button", href: campaignPage(campaign, "schedule") }, "Deadlines and notices"),
    club,
  ];
}

/** @param {Running} running */
function post({ unread, status }) {
  const waiting = unread > 0 && el("span", { class: "tag bad" }, `${unread} unread`);
  const href = campaignPage(campaign, "letters");
  return [
    el(
      "a",
      { class: "button", href },
      status.waits_for_referee ? "Letters" : "Letters and Tasks",
      waiting,
    ),
  ];
}

/** @param {Running} running */
function secrets({ status: { outcome }, switches }) {
  const told = switches.spies
    ? "Move forces and people, and change who owns a place. You are the umpire, so your looks are not announced. An export is."
    : "These show every secret. You are asked first, and the players are told.";
  const save = (whole = false) =>
    download("POST /api/host/campaigns/{campaign}/secrets/export", { campaign, whole });
  const warning = el(
    "p",
    {},
    "The file holds every secret and the tied rosters, and every player will be told that you took it.",
  );
  const consider = () =>
    ask("Export a running game?", "Export, and tell the players", () => save(), warning);
  return [
    el(
      "p",
      {},
      outcome
        ? "The game is over. To move it to another device, take the file that also has its private letters, notes and rosters."
        : told,
    ),
    el(
      "div",
      { class: "row" },
      el(
        "a",
        { class: "button", href: campaignPage(campaign, "secrets") },
        outcome ? "Full map" : "Full map, orders and edits",
      ),
      switches.spies &&
        !outcome &&
        el("a", { class: "button", href: campaignPage(campaign, "editor") }, "Shape the game"),
      outcome
        ? [
            button("Export to move it", () => save(true)),
            button("Export for the players", () => save()),
          ]
        : button("Export", consider),
    ),
  ];
}

watch("GET /api/host/campaigns/{campaign}", { campaign }, draw);
