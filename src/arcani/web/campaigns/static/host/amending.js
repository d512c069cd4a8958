/** A campaign's rules in force, and amendments to them. */

import { amendments, fromWhen } from "../../../editor/static/amendments.js";
import { api, watch } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { readable } from "../../../static/files.js";
import { send } from "../../../static/outbox.js";
import { persistently } from "../../../static/retry.js";
import { ask, button, field, toast } from "../../../static/ui.js";
import { theme, useTheme } from "../../../static/wording.js";
import { askWithDraft, redraw } from "./changes.js";
import { campaign, campaignPage } from "./paths.js";

/** @import { CampaignRules, Table, NumberInForce, Toolbox } from "#routes" */

const search = /** @type {HTMLInputElement} */ (byId("search"));
const inFigures = (/** @type {number} */ value) => value.toLocaleString("en");
/** @type {Toolbox | undefined} */
let toolbox;

/** @param {CampaignRules} rules */
async function draw(rules) {
  toolbox ??= await persistently(() => api("GET /api/host/editor/toolbox"));
  const { name, turn, over, numbers, chart } = rules;
  useTheme(rules.theme_slots);
  fill(byId("chart-name"), `The ${theme.Agent} Odds chart`);
  document.title = `${name}: rules · Arcani`;
  fill(byId("name"), `${name}: rules`);
  fill(byId("back"), `Back to ${name}`).setAttribute("href", campaignPage(name));
  fill(byId("in-force"), ...inForce(rules));
  fill(byId("parts"), ...amendments(toolbox, rules)).toggleAttribute("hidden", over);
  fill(
    byId("numbers"),
    numbers.filter(({ idle }) => !idle).map((number) => row(number, turn, over)),
  );
  redraw(byId("chart"), chart, () => chart.map(chartPart));
  filter();
  byId("rules").hidden = false;
}

/** @param {CampaignRules} rules */
function inForce({ turn, over, edition, goal, later_edition, house_rules, coming }) {
  const list = (/** @type {string[]} */ all) =>
    el(
      "ul",
      {},
      all.map((one) => el("li", {}, one)),
    );
  return [
    el("h2", {}, `In force on turn ${turn}`),
    el("p", {}, `Edition ${edition}${house_rules.length ? ", with these changed:" : "."}`),
    house_rules.length > 0 && list(house_rules),
    el("p", {}, `${goal} These terms were fixed when the game began.`),
    coming.length > 0 && [el("h3", {}, `From turn ${turn + 1}`), list(coming)],
    !over && el("p", { class: "muted" }, "To amend the rules, use the forms below or send a file."),
    !over && button("Amend from files", () => askFiles(turn), { "data-key": "files" }),
    !over &&
      later_edition !== null &&
      button(`Move to edition ${later_edition}`, () => askEdition(later_edition, turn), {
        "data-key": "edition",
      }),
  ];
}

/**
 * @param {NumberInForce} number
 * @param {number} turn
 * @param {boolean} over
 */
function row(number, turn, over) {
  const { key, about, now, coming } = number;
  const notes = [
    now !== number.default && `default ${inFigures(number.default)}`,
    now !== coming && `${inFigures(coming)} from turn ${turn + 1}`,
  ];
  const tags = notes.map((note) => note && el("span", { class: "tag club" }, note));
  const change = button(inFigures(now), () => askNumber(number, turn), {
    "aria-label": `Change ${key}, now ${now}`,
    "data-key": key,
    class: "number",
  });
  return el(
    "li",
    { class: "rule" },
    el(
      "span",
      {},
      el("b", {}, key),
      " ",
      tags,
      el("br"),
      el("span", { class: "muted small" }, about),
    ),
    over ? el("b", { class: "number" }, inFigures(now)) : change,
  );
}

/**
 * @param {NumberInForce} number
 * @param {number} turn
 */
function askNumber({ key, about, coming, least, most }, turn) {
  const range = { min: least, max: most, value: coming };
  const value = el("input", { type: "number", name: "value", required: true, ...range });
  const submit = () =>
    send(`Amend ${key} to ${value.value}`, "POST /api/host/campaigns/{campaign}/rules/numbers", {
      campaign,
      body: { turn, key, value: value.valueAsNumber },
    });
  const help = `From ${inFigures(least)} to ${inFigures(most)}. ${fromWhen(turn)}`;
  askWithDraft(
    `Amend ${key}`,
    "Amend it",
    submit,
    el("p", {}, about),
    field("New value", value, help),
  );
}

/**
 * @param {number} edition
 * @param {number} turn
 */
function askEdition(edition, turn) {
  const title = `Move to edition ${edition}`;
  const submit = () =>
    send(title, "POST /api/host/campaigns/{campaign}/rules/edition", {
      campaign,
      body: { turn, edition },
    });
  const about =
    "Many house rules and prices change, and any court in exile falls. The numbers that you changed stay.";
  ask(title, "Move to it", submit, el("p", {}, `${about} ${fromWhen(turn)}`));
}

/** @param {number} turn */
function askFiles(turn) {
  const file = (/** @type {string} */ name) => el("input", { type: "file", name });
  const submit = async (/** @type {FormData} */ data) => {
    data.set("turn", String(turn));
    const { changes, notes } = await api("POST /api/host/campaigns/{campaign}/rules/files", {
      campaign,
      body: await readable(data),
    });
    toast(`From turn ${turn + 1}: ${changes.join(", ")}. ${notes.join(" ")}`);
  };
  ask(
    "Amend the rules",
    "Amend them",
    submit,
    el("p", {}, `A file is laid over the campaign's rules. ${fromWhen(turn)}`),
    field("House rules", file("rules"), "TOML."),
    field(`${theme.Agent} Odds chart`, file("chart"), "CSV, xlsx or ods, as a list or a grid."),
  );
}

/** @param {Table} part */
function chartPart({ title, header, rows, note }) {
  const line = (/** @type {string[]} */ [label, ...cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, label),
      cells.map((cell) => el("td", { class: "number" }, cell)),
    );
  const head = el(
    "tr",
    {},
    header.map((words, column) => el("th", { scope: "col", class: column > 0 && "number" }, words)),
  );
  const table = el("table", {}, el("thead", {}, head), el("tbody", {}, rows.map(line)));
  return [
    el("h3", {}, title),
    el("div", { class: "scrolls", tabindex: 0, role: "region", "aria-label": title }, table),
    note && el("p", { class: "muted small" }, note),
  ];
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  const rows = [...byId("numbers").querySelectorAll("li")];
  for (const one of rows) {
    one.hidden = !words.every((word) => one.textContent.toLowerCase().includes(word));
  }
  byId("no-match").hidden = rows.some((one) => !one.hidden);
}

search.addEventListener("input", filter);
watch("GET /api/host/campaigns/{campaign}/rules", { campaign }, draw);
