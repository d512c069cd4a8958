/** The referee's own letters, which letters are allowed, and the two looks that players are told of. */

import { api, watch } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { send } from "../../../static/outbox.js";
import { ask, button, field, toast } from "../../../static/ui.js";
import { Letters } from "../post/letters.js";
import { openedSheets, wholePost } from "../post/paging.js";
import { askWithDraft, choice, redraw } from "./changes.js";
import { campaign, campaignPage } from "./paths.js";

/** @import { GivenTask, PostOverview } from "#routes" */

const WRITE = "POST /api/host/campaigns/{campaign}/letters";
/** @type {[PostOverview["allowed"], string, string][]} */
const SETTINGS = [
  ["all", "All letters", "Signed or unsigned."],
  ["signed", "Signed letters only", ""],
  ["off", "No letters", "Players can still write to you, and you to them."],
];

const letters = new Letters(byId("letters"), {
  campaign,
  route: WRITE,
  send: (what, body) => send(what, WRITE, { campaign, body }),
  markRead: (numbers) =>
    send("which letters you read", "PUT /api/host/campaigns/{campaign}/letters/read", {
      campaign,
      body: { numbers },
    }),
  worded: String,
});

/** @param {PostOverview} post */
function settings({ allowed, opens_at_end, over }) {
  const option = (/** @type {typeof SETTINGS[number]} */ [value, caption, help]) => {
    const onchange = () =>
      send(caption, "PUT /api/host/campaigns/{campaign}/letters/allowed", {
        campaign,
        body: { allowed: value },
      }).catch((refusal) => toast(refusal.message, "bad"));
    const marks = { checked: value === allowed, disabled: over, "data-key": value, onchange };
    return choice({ type: "radio", name: "allowed", value, ...marks }, caption, help);
  };
  const atTheEnd = opens_at_end ? "everyone can read every letter" : "private letters stay private";
  return [
    el("div", {}, SETTINGS.map(option)),
    el("p", { class: "muted small" }, `When the game ends, ${atTheEnd}. That cannot be changed.`),
  ];
}

function deskLink() {
  return el(
    "a",
    { class: "button", href: campaignPage(campaign, "desk") },
    "They are on your desk",
  );
}

/**
 * @param {PostOverview} post
 * @param {boolean} isUmpire
 */
function tasks({ turn, over }, isUmpire) {
  if (turn === 1) return [el("p", { class: "muted" }, "No turn has been resolved yet.")];
  const which = el("input", { type: "number", min: 1, max: turn - 1, value: turn - 1 });
  const look = async () => {
    const body = { turn: which.valueAsNumber };
    const given = await api("POST /api/host/campaigns/{campaign}/secrets/tasks", {
      campaign,
      body,
    });
    const none = el("li", { class: "muted" }, `Nobody had a Task on turn ${body.turn}.`);
    fill(byId("task-list"), given.tasks.length ? given.tasks.map((one) => task(one, over)) : none);
  };
  const caption = over || isUmpire ? "Show its Tasks" : "Show its Tasks, and tell the players";
  return [field("Turn", which), button(caption, look)];
}

/**
 * @param {GivenTask} task
 * @param {boolean} over
 */
function task({ turn, kingdom, character, text, went_ahead }, over) {
  const answer = () => {
    const words = el("textarea", { name: "text", rows: 4, required: true });
    const submit = () =>
      send(
        `your answer to ${kingdom}`,
        "POST /api/host/campaigns/{campaign}/secrets/tasks/answers",
        {
          campaign,
          body: { turn, character: `${kingdom}/${character}`, text: words.value },
        },
      );
    const title = `Answer ${character} of ${kingdom}, turn ${turn}`;
    askWithDraft(title, "Send", submit, el("p", {}, text), field("Your answer", words));
  };
  const heading = `${character} of ${kingdom} · ${went_ahead ? "went ahead" : "was stopped"}`;
  return el(
    "li",
    { class: "letter" },
    el("small", {}, heading),
    el("p", {}, text),
    !over && button("Answer", answer),
  );
}

/** @param {PostOverview} post */
function everyones({ over, opens_at_end }) {
  if (over && !opens_at_end)
    return [el("p", {}, "The game is over. Private letters stay private.")];
  const open = async () => {
    const sheets = await openedSheets((after) =>
      api("POST /api/host/campaigns/{campaign}/secrets/letters", { campaign, after }),
    );
    fill(byId("opened"), sheets);
  };
  const warning = "You will see every letter and who really wrote it. Every player will be told.";
  const consider = () =>
    ask("Open the post?", "Open it, and tell the players", open, el("p", {}, warning));
  return [button("Open the post", over ? open : consider)];
}

/** @type {PostOverview | undefined} */
let fetched;

/**
 * Fetch the letters that are new here, or all of them if a backup has been restored.
 * @param {PostOverview} latest
 */
async function fetchPost({ letters: [newest] }) {
  const restored = (newest?.number ?? 0) < (fetched?.letters.at(-1)?.number ?? 0);
  fetched = await wholePost(
    (after) => api("GET /api/host/campaigns/{campaign}/letters/overview", { campaign, after }),
    restored ? undefined : fetched,
  );
  return fetched;
}

document.title = `${campaign}: letters · Arcani`;
fill(byId("name"), `${campaign}: letters`);
byId("back").setAttribute("href", campaignPage(campaign));
watch("GET /api/host/campaigns/{campaign}/letters/latest", { campaign }, async (latest) => {
  const [post, { status, switches }] = await Promise.all([
    fetchPost(latest),
    api("GET /api/host/campaigns/{campaign}", { campaign }),
  ]);
  const atTheDesk = status.waits_for_referee;
  byId("post").hidden = false;
  letters.show(post);
  redraw(byId("settings"), [post.allowed, post.over], () => settings(post));
  redraw(byId("tasks"), [post.turn, post.over], () =>
    atTheDesk ? [deskLink()] : tasks(post, switches.spies),
  );
  redraw(byId("everyones"), post.over, () => everyones(post));
});
