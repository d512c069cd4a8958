/** A raid's page. It holds no rule: each order and its odds come in the side's report. */

import { ApiError, api, watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { download } from "../../static/download.js";
import { withLink } from "../../static/link.js";
import { outbox, send, unsent } from "../../static/outbox.js";
import { announcePass, whenOutOfSight, whenPassed } from "../../static/passing.js";
import { attempt, button, steadyButton, toast } from "../../static/ui.js";
import { boardOf, countersOf, standing } from "./board.js";
import { capital, keyOf, prospect } from "./cards.js";
import { Crew, takesHelpers } from "./crew.js";
import { endPanel, fightPanel } from "./ending.js";
import { beforeMission } from "./mission.js";
import { showSheet } from "./sheet.js";
import { sneakingPanel } from "./sneaking.js";
import { tabletop } from "./tabletop.js";

/** @import { FightResultInput, OrderInput, RaidChoice, RaidFigure, RaidOpened, RaidReplay, RaidReport, RaidSuggestion, Side } from "#routes" */

/**
 * @typedef {object} State
 * @property {RaidReport} [report] None while the phone is being passed.
 * @property {Side} next Whom it is passed to.
 * @property {string} [selected] A figure's name.
 * @property {string} [choice] A verb and its target.
 * @property {string} [advice]
 * @property {RaidSuggestion[]} [plan] The party's suggested orders, while they are on offer.
 * @property {boolean} [aiming] Whether a tap on the plan throws a stone.
 * @property {boolean} [more] Whether the rarer orders are listed.
 * @property {RaidReplay} [replay]
 * @property {number} frame
 */

const ORDERS = "POST /api/raid/orders";
const PHASES = ["sneaking", "fight", "over"];
const NO_CHOICE = { choice: undefined, advice: undefined, plan: undefined, aiming: false };
const NO_FIGURE = { ...NO_CHOICE, selected: undefined, more: false };
const query = new URLSearchParams(location.search);
const which = {
  raid: query.get("raid") ?? undefined,
  mission: Number(query.get("mission")) || undefined,
};

export class RaidPage {
  /** Names the order whose card is on the screen, if one is. */
  #orderShown = "";

  /** @param {RaidOpened} opened */
  constructor({ sheet, sides }) {
    this.sheet = sheet;
    this.sides = sides;
    /** @type {State} */
    this.state = { next: sides[0], frame: 0 };
    outbox.addEventListener("change", () => this.#draw());
    outbox.addEventListener("saved", (event) => {
      const { answer } = /** @type {CustomEvent} */ (event).detail;
      if (answer?.figures) this.adopt(answer);
      else if (this.#onOnePhone) this.update({ report: undefined });
    });
  }

  get #onOnePhone() {
    return this.sides.length > 1;
  }

  /** What waits to be sent for the open turn. */
  get #waiting() {
    const { turn, side } = this.state.report ?? {};
    const ours = unsent(ORDERS).filter(({ given }) => given.raid === which.raid);
    return ours
      .map(({ given }) => given.body)
      .filter((one) => one.turn === turn && one.side === side);
  }

  get unsent() {
    return this.#waiting.length > 0;
  }

  /** The orders for the open turn, sent or not, the latest first. */
  get orders() {
    return [
      ...(this.state.report?.orders ?? []),
      ...this.#waiting.flatMap((one) => one.orders),
    ].reverse();
  }

  get #unordered() {
    const active = this.state.report?.figures.filter((one) => one.choices.length) ?? [];
    return active.filter(({ name }) => !this.orders.some((order) => order.figure === name));
  }

  /** Whether this side can still give orders this turn. */
  get toOrder() {
    const { report } = this.state;
    const ended =
      this.#waiting.some((one) => one.ready) || (this.unsent && !this.#unordered.length);
    return Boolean(report?.waiting.includes(report.side)) && !ended;
  }

  get figure() {
    const { report, selected } = this.state;
    const named = report?.figures.find((one) => one.name === selected && one.choices.length);
    const leader = this.#unordered.find(({ name }) => name === this.crew?.leader.name);
    return this.toOrder ? (named ?? leader ?? this.#unordered.at(0)) : undefined;
  }

  get crew() {
    const { report } = this.state;
    return report?.side === "raiders" ? new Crew(report, this.orders) : undefined;
  }

  /** The selected figure's, with his helpers counted. */
  get choices() {
    const { figure, crew } = this;
    if (!figure) return [];
    return crew?.choicesOf(figure, which, () => this.#draw()) ?? figure.choices;
  }

  /** The choices that a tap on the plan makes. */
  get reach() {
    const aiming = Boolean(this.state.aiming);
    return this.choices.filter(({ zone, verb }) => zone && (verb === "distract") === aiming);
  }

  get chosen() {
    return this.choices.find((one) => keyOf(one) === this.state.choice);
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.state = { ...this.state, ...changes };
    this.#draw();
  }

  /** @param {RaidReport} report Show it, unless a newer one has arrived first. */
  adopt(report) {
    const before = this.state.report;
    if (before && progress(report) < progress(before)) return;
    const moved = progress(report) !== (before && progress(before));
    const done = moved || !report.waiting.includes(report.side);
    const [next] = report.waiting;
    if (this.#onOnePhone && before && done && next !== report.side && next) {
      announcePass();
      return this.update({ report: undefined, next, ...NO_FIGURE });
    }
    this.update(moved ? { report, ...NO_FIGURE } : { report });
  }

  /** On one phone, put up the screen between the sides, unless nothing is secret any more. */
  async putAway() {
    const { report } = this.state;
    if (report && !report.waiting.length) return;
    if (report) this.update({ report: undefined, next: report.side });
    const now = await api("GET /api/raid/report", which);
    const next = now.waiting.find((side) => side === this.state.next) ?? now.waiting[0];
    this.update(next ? { next } : { report: now });
  }

  /**
   * @param {RaidChoice | undefined} choice
   * @param {string} [advice]
   */
  choose(choice, advice) {
    const chosen = choice && { choice: keyOf(choice), aiming: choice.verb === "distract" };
    this.update({ ...NO_CHOICE, selected: this.figure?.name, ...chosen, advice });
    this.#showCard();
  }

  #showCard() {
    byId("panel").querySelector(".order .row")?.scrollIntoView({ block: "nearest" });
    /** @type {HTMLElement | null} */ (byId("panel").querySelector(".order .primary"))?.focus();
  }

  /**
   * Give a figure his order, and his helpers theirs.
   * @param {RaidFigure} figure
   * @param {OrderInput} order
   */
  lead(figure, order) {
    const helpers = takesHelpers(order) ? (this.crew?.helpersOf(figure) ?? []) : [];
    /** @type {OrderInput[]} */
    const helping = helpers.map((name) => ({ figure: name, verb: "help", target: figure.name }));
    return this.give([order, ...helping], false);
  }

  /**
   * @param {OrderInput[]} orders
   * @param {boolean} ready
   */
  async give(orders, ready) {
    const { report } = this.state;
    if (!report) return;
    const what =
      orders.map((one) => `${one.figure}: ${keyOf(one)}`).join(", ") || "The end of the turn";
    const body = { side: report.side, turn: report.turn, orders, ready };
    if (orders.length) this.crew?.noteLeader(orders[0]);
    await send(what, ORDERS, { ...which, body });
    this.update(NO_FIGURE);
    scrollTo(0, 0);
  }

  async suggest() {
    const turn = this.state.report?.turn;
    const plan = await api("GET /api/raid/suggestions", which);
    if (turn !== this.state.report?.turn) return; // a comrade has ended the turn meanwhile
    const [{ order }] = plan;
    const alone = { selected: order.figure, choice: keyOf(order), advice: prospect(plan[0]) };
    this.update(plan.length > 1 ? { plan } : { ...alone, aiming: order.verb === "distract" });
    this.#showCard();
  }

  /** @param {FightResultInput | null} result */
  settle(result) {
    return send("The fight's result", "POST /api/raid/fight", { ...which, body: { result } });
  }

  async openReplay() {
    this.update({ replay: await api("GET /api/raid/replay", which), frame: 0 });
  }

  saveRecord() {
    return download("GET /api/raid/record", which);
  }

  #draw() {
    const { report, replay, frame, plan, aiming, advice } = this.state;
    const orderBefore = this.#orderShown;
    this.#orderShown = "";
    byId("board").hidden = !report;
    fill(byId("before"), !report && this.#onOnePhone && this.#handoverScreen());
    if (!report) {
      for (const part of ["standing", "plan", "panel"]) fill(byId(part));
      return;
    }
    const { figure, chosen, reach } = this;
    const counters = replay
      ? standing(replay.frames[frame].stands)
      : countersOf(report, figure?.name);
    const press = (/** @type {string} */ zone) => this.#press(zone);
    const ropes = replay ? [] : report.ropes;
    const taps = { choices: reach, chosen: chosen?.zone, press };
    fill(byId("plan"), boardOf(this.sheet, counters, ropes, taps));
    fill(byId("standing"), this.#standing(report));
    if (figure && chosen) {
      const helpers = [this.crew?.helpersOf(figure), this.crew?.freeFor(figure).length];
      this.#orderShown = JSON.stringify([report.turn, figure.name, chosen, helpers, advice]);
    }
    if (chosen && this.#orderShown === orderBefore) return; // a die may be half typed
    const panel = { sneaking: sneakingPanel, fight: fightPanel, over: endPanel }[report.phase];
    const busy = chosen || plan || aiming;
    // Once he has begun to give orders, the player has read the news and moved his figures.
    const read = busy || (figure && this.crew?.leader.turn === report.turn);
    const tip = figure?.tip && [el("b", {}, `${figure.name}. `), figure.tip.text];
    fill(
      byId("panel"),
      report.time_warning && el("p", { class: "notice bad small" }, report.time_warning),
      !busy && tip && el("p", { class: "notice small" }, tip),
      !read && !replay && this.#news(report),
      !read && report.phase !== "over" && tabletop(report),
      ...panel(this, report),
      !busy && rounds(report),
    );
  }

  /** @param {string} zone */
  #press(zone) {
    const move = this.reach.find((one) => one.zone === zone);
    const own = this.state.report?.figures.find((one) => one.zone === zone && one.choices.length);
    if (move) this.choose(move);
    else if (this.state.aiming) toast("A stone cannot be thrown there.");
    else if (own) this.update({ ...NO_CHOICE, selected: own.name });
    else if (this.figure) toast(`${this.figure.name} cannot get there in one turn.`);
  }

  /** @param {RaidReport} report */
  #standing({ site, side, turn, dawn_in_brief, alarm }) {
    document.title = `${site}, turn ${turn} · Arcani`;
    const tone = { calm: "good", wary: "house", raised: "bad" }[alarm];
    const state = [
      `${capital(side)} · turn ${turn} of ${dawn_in_brief} `,
      el("span", { class: `tag ${tone}` }, alarm),
    ];
    return [
      el("div", {}, el("h1", {}, site), el("p", {}, state)),
      button("Briefing", () => showSheet(this.sheet), { "data-key": "briefing" }),
    ];
  }

  /** @param {RaidReport} report */
  #news({ news, side }) {
    const latest = news
      .filter(({ turn, kind }) => turn === news.at(-1)?.turn && kind !== "keeps-close")
      .map((one) => one.text);
    const words = latest.length ? latest.join(" ") : this.sheet.briefings[side];
    const how = !latest.length && el("b", {}, "Tap a zone ringed in green to go there. ");
    return el("p", { class: "news", role: "status" }, how, words);
  }

  #handoverScreen() {
    const { next } = this.state;
    const look = async () => {
      announcePass();
      this.adopt(await api("GET /api/raid/report", { ...which, side: next }));
    };
    return [
      el("h1", {}, `Pass the phone to the ${next}`),
      el("p", {}, "The other side must not look."),
      steadyButton("give", `I play the ${next}`, look, { class: "primary" }),
    ];
  }
}

/** @param {RaidReport} report Gives a number that rises with each turn and phase. */
function progress({ turn, phase }) {
  return turn * PHASES.length + PHASES.indexOf(phase);
}

/** @param {RaidReport} report */
function rounds({ due, news, phase, lying, sentries }) {
  const notes = [...lying.map(({ text }) => text), ...sentries].map((line) => el("li", {}, line));
  const lines = news.map(({ turn, text }) => el("li", {}, `Turn ${turn}: ${text}`)).reverse();
  const key =
    "A dashed ring shows where a sentry may end this turn, and a tag your risk of being noticed.";
  return [
    due.length > 0 && el("p", { class: "muted small" }, key),
    phase === "sneaking" && notes.length > 0 && el("ul", { class: "small" }, notes),
    phase !== "over" &&
      lines.length > 0 &&
      el(
        "details",
        {},
        el("summary", {}, "All that has happened"),
        el("ul", { class: "small" }, lines),
      ),
  ];
}

async function reloadIfOnOnePhone() {
  if ((await api("GET /api/raid/site", which)).sides.length > 1) location.reload();
}

async function open() {
  if (which.mission) await beforeMission(which.mission);
  const opened = await api("GET /api/raid/site", which);
  if (which.raid) fill(byId("back"), el("a", { href: withLink("/raids") }, "Raids"));
  const page = new RaidPage(opened);
  if (opened.sides.length === 1) {
    whenPassed(attempt(reloadIfOnOnePhone));
    return watch("GET /api/raid/report", which, (now) => page.adopt(now));
  }
  const putAway = attempt(() => page.putAway());
  whenPassed(putAway);
  whenOutOfSight(putAway);
  await page.putAway();
}

open().catch((error) => {
  if (!(error instanceof ApiError)) throw error;
  const again = error.passing && button("Try again", () => location.reload());
  const place = document.getElementById("before");
  if (place)
    fill(place, el("h1", {}, "Raid"), el("p", { class: "notice bad" }, error.message), again);
});
