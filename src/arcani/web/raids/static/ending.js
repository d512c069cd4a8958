/** The panels for the fight, and for the end with its replay. */

import { el } from "../../static/dom.js";
import { drafted } from "../../static/drafts.js";
import { ask, button, choice, field } from "../../static/ui.js";

/** @import { ReplayFrame, HurtInput, RaidReport } from "#routes" */
/** @import { Child } from "../../static/dom.js" */
/** @import { RaidPage } from "./raid.js" */

const WOUNDS = {
  "": "No new wounds",
  light: "Lightly Wounded",
  heavy: "Heavily Wounded",
  dead: "Dead",
};

/**
 * @param {RaidPage} page
 * @param {RaidReport} report
 * @returns {Child[]}
 */
export function fightPanel(page, report) {
  const { stands, proposals, side, in_campaign } = report;
  const lines = stands.map(({ name, state, house_roll }) =>
    el(
      "li",
      {},
      el("b", {}, name),
      ` is ${state}. `,
      house_roll && el("small", {}, `${house_roll}.`),
    ),
  );
  const said = proposals.map(({ by, result, text }) =>
    el(
      "p",
      { class: "notice row spread" },
      el(
        "span",
        {},
        by === side ? `You said: ${text} The other side must agree.` : `The ${by} say: ${text}`,
      ),
      by !== side && button("Agree", () => page.settle(result), { class: "primary" }),
    ),
  );
  const onTable = "Stand the figures here, fight by Flintloque's rules, and enter the result.";
  return [
    el("p", { class: "notice bad" }, "The alarm is raised! ", !in_campaign && onTable),
    el("ul", {}, lines),
    ...said,
    el(
      "div",
      { class: "row" },
      !in_campaign && button("Enter the result", () => askResult(page, report)),
      button("Settle it by the house roll", () => page.settle(null), { class: "primary" }),
    ),
  ];
}

/**
 * @param {RaidPage} page
 * @param {RaidReport} report
 */
function askResult(page, { name, stands }) {
  const raiders = stands.filter((one) => one.side === "raiders");
  const save = (/** @type {FormData} */ data) => {
    const hurt = stands.map((one) => ({ name: one.name, wounds: data.get(`wounds ${one.name}`) }));
    return page.settle({
      out: data.getAll("out").map(String),
      hurt: /** @type {HurtInput[]} */ (hurt.filter((one) => one.wounds)),
      goal_by: String(data.get("goal")),
    });
  };
  const away = raiders.map(({ name, load }) =>
    choice(load ? `${name}, with ${load}` : name, { name: "out", value: name }),
  );
  const holder = raiders.find((one) => one.has_goal);
  const question = holder ? "Who has the goal at the end" : "Who reached the goal in the fight";
  const doers = {
    "": holder ? `Still ${holder.name}` : "Nobody",
    ...Object.fromEntries(
      raiders.filter((one) => one !== holder).map((one) => [one.name, one.name]),
    ),
  };
  const shown = ask(
    "How the fight went",
    "Enter it",
    save,
    el("fieldset", {}, el("legend", {}, "Who got away"), away),
    field(question, select("goal", doers)),
    stands.map((one) => field(one.name, select(`wounds ${one.name}`, WOUNDS))),
  );
  drafted(`fight ${name}`, shown);
}

/**
 * @param {string} name
 * @param {Record<string, string>} captions By value.
 */
function select(name, captions) {
  const options = Object.entries(captions).map(([value, caption]) =>
    el("option", { value }, caption),
  );
  return el("select", { name }, options);
}

/**
 * @param {RaidPage} page
 * @param {RaidReport} report
 * @returns {Child[]}
 */
export function endPanel(page, { winner, side, aftermath, paid, receipt }) {
  const { replay, frame } = page.state;
  const won = page.sides.length > 1 || winner === side;
  const after = [paid && aftermath.join(" "), receipt];
  return [
    el(
      "p",
      { class: won ? "notice good" : "notice bad" },
      el("b", {}, `The ${winner} win. `),
      after.filter(Boolean).join(" "),
    ),
    replay
      ? [frameCard(page, replay.frames, frame), el("p", { class: "muted small" }, replay.proof)]
      : button("Replay both sides", () => page.openReplay(), {
          class: "primary",
          "data-key": "replay",
        }),
    replay && button("Save the record", () => page.saveRecord()),
  ].flat();
}

/**
 * @param {RaidPage} page
 * @param {ReplayFrame[]} frames
 * @param {number} index
 */
function frameCard(page, frames, index) {
  const { title, raiders, sentries, secrets, near_misses } = frames[index];
  /**
   * @param {string} caption
   * @param {number} frame
   */
  const step = (caption, frame) =>
    button(caption, () => page.update({ frame }), {
      disabled: !frames[frame],
      "data-key": caption,
    });
  const parts = {
    "Near misses": near_misses,
    "The raiders": raiders,
    "The sentries": sentries,
    "Secret checks": secrets,
  };
  return el(
    "section",
    { class: "card stack" },
    el(
      "div",
      { class: "row spread" },
      step("‹ Earlier", index - 1),
      el("h2", {}, title),
      step("Later ›", index + 1),
    ),
    Object.entries(parts)
      .filter(([, lines]) => lines.length)
      .map(([heading, lines]) => el("p", {}, el("b", {}, `${heading}. `), lines.join(" "))),
  );
}
