/** Running one campaign. Nothing on this page is a secret, so a host can also play. */

import { api, download, watch } from "../../../static/api.js";
import { deadlineInWords } from "../../../static/deadline.js";
import { byId, el, fill } from "../../../static/dom.js";
import { withLink } from "../../../static/link.js";
import { ask, button, field, toast } from "../../../static/ui.js";
import { campaign, campaignPage } from "./paths.js";
import { progress } from "./progress.js";
import { seats } from "./seats.js";

/** @import { Running, Status } from "#routes" */

/** @typedef {typeof api} Change A call after which the page is drawn again. */

let shown = "";

async function refresh() {
  const running = await api("GET /api/host/campaigns/{campaign}", { campaign });
  if (shown === JSON.stringify(running)) return;
  shown = JSON.stringify(running);
  const { status, gazette } = running;
  document.title = `${status.name} · Arcani`;
  fill(byId("name"), status.name, " ", status.practice && el("span", { class: "tag" }, "practice"));
  fill(byId("title"), status.title);
  fill(byId("turn"), turn(status), timetable(running));
  fill(byId("seats"), seats(running, change));
  const news = gazette.events.map(({ text }) => el("li", {}, text));
  fill(
    byId("gazette"),
    news.length ? news : el("li", { class: "muted" }, "All is quiet, or seems so."),
  );
  fill(byId("secrets"), secrets(status));
  fill(byId("powers"), powers(status));
  fill(byId("commitment"), status.commitment);
  byId("running").hidden = false;
}

/** @type {Change} */
function change(route, ...rest) {
  return api(route, ...rest).finally(() => {
    shown = ""; // a refused change must not stay showing in its control
    return refresh();
  });
}

/** @param {Status} status */
function turn(status) {
  const resolve = async (dice = false) => {
    const { already } = await change("POST /api/host/campaigns/{campaign}/resolution", {
      campaign,
      body: { turn: status.turn, dice },
    });
    toast(`Turn ${status.turn} ${already ? "had already been" : "is"} resolved.`);
  };
  const consider = () => {
    if (!status.awaited.length && !status.battles_awaited) return resolve();
    const rest = status.awaited.length ? " Whatever orders they have saved are carried out." : "";
    const dice = status.battles_awaited ? " Dice settle any battle with no agreed result." : "";
    const words = el("p", {}, progress(status) + rest + dice);
    return ask(
      `Resolve turn ${status.turn} now?`,
      "Resolve it",
      () => resolve(Boolean(dice)),
      words,
    );
  };
  const pace = el("input", { type: "checkbox", checked: status.when_ready, "data-key": "pace" });
  pace.addEventListener("change", () => {
    change("PUT /api/host/campaigns/{campaign}/pace", {
      campaign,
      body: { when_ready: pace.checked },
    }).catch((error) => toast(error.message, "bad"));
  });
  return [
    el("h2", {}, `Turn ${status.turn}`),
    el("p", { role: "status" }, progress(status)),
    !status.outcome && [
      button(`Resolve turn ${status.turn}`, consider, { class: "primary", "data-key": "resolve" }),
      el("label", { class: "choice" }, pace, "Resolve each turn as soon as all are ready"),
    ],
  ];
}

/** @param {Running} running */
function timetable({ deadline, trouble }) {
  return [
    deadline && el("p", {}, deadlineInWords(deadline)),
    trouble && el("p", { class: "notice bad" }, "A deadline or a notice needs your attention."),
    el("a", { class: "button", href: campaignPage(campaign, "schedule") }, "Deadlines and notices"),
  ];
}

/** @param {Status} status */
function secrets({ outcome }) {
  const save = () => download("POST /api/host/campaigns/{campaign}/secrets/export", { campaign });
  const warning = el(
    "p",
    {},
    "The file holds every secret, and every player will be told that you took it.",
  );
  const consider = () =>
    ask("Export a running game?", "Export, and tell the players", save, warning);
  return [
    el(
      "p",
      {},
      outcome
        ? "The game is over, so nothing is secret now."
        : "These show every secret. You are asked first, and the players are told.",
    ),
    el(
      "div",
      { class: "row" },
      el(
        "a",
        { class: "button", href: campaignPage(campaign, "secrets") },
        outcome ? "Full map" : "Full map and edits",
      ),
      button("Export", outcome ? save : consider),
    ),
  ];
}

/** @param {Status} status */
function powers({ turn, outcome, kingdoms, out }) {
  const rewind = () => {
    const to = el("input", {
      type: "number",
      min: 1,
      max: turn - 1,
      value: turn - 1,
      required: true,
    });
    const help = "Its orders come back and its dice stay the same. Every player is told.";
    ask(
      "Rewind",
      "Rewind",
      () =>
        change("POST /api/host/campaigns/{campaign}/rewind", {
          campaign,
          body: { to: to.valueAsNumber },
        }),
      field("Turn to open again", to, help),
    );
  };
  const end = () => {
    const choice = (/** @type {string} */ value) =>
      el(
        "label",
        { class: "choice" },
        el("input", { type: "checkbox", name: "winner", value }),
        value,
      );
    const standing = kingdoms.filter((kingdom) => !out.includes(kingdom));
    const winners = el(
      "fieldset",
      {},
      el("legend", {}, "Winners: if none is ticked, most cities wins"),
      standing.map(choice),
    );
    const submit = (/** @type {FormData} */ data) => {
      const winners = data.has("winner") ? data.getAll("winner").map(String) : null;
      return change("POST /api/host/campaigns/{campaign}/end", { campaign, body: { winners } });
    };
    ask(
      "End the game?",
      "End it",
      submit,
      el("p", {}, "Every secret is opened to every player. This cannot be undone."),
      winners,
    );
  };
  const remove = async () => {
    await api("DELETE /api/host/campaigns/{campaign}", { campaign });
    location.assign(withLink("/host"));
  };
  const forGood = el("p", {}, "All its turns and links go for good.");
  return [
    !outcome && button("Rewind", rewind, { disabled: turn === 1 }),
    !outcome && button("End the game", end),
    button("Delete", () => ask(`Delete ${campaign}?`, "Delete it", remove, forGood), {
      class: "danger",
    }),
  ];
}

watch("GET /api/host/campaigns/{campaign}", { campaign }, refresh);
