/** The editor's tab for the game's settings: what is on, its words, its missions and its rules. */

import { campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { api } from "../../static/api.js";
import { el, fill } from "../../static/dom.js";
import { readable } from "../../static/files.js";
import { outbox } from "../../static/outbox.js";
import { persistently } from "../../static/retry.js";
import { ask, button } from "../../static/ui.js";
import { filled, theme } from "../../static/wording.js";
import { AMEND_ROUTE, amendments, WORDS_ROUTE } from "./amendments.js";
import { askEntry, filledIn, input, number, pair, select, tick } from "./controls.js";
import { missionList } from "./missions.js";
import { asBody } from "./scenario.js";
import { askSwitches, switchedOn } from "./switches.js";
import { askWords } from "./words.js";

/** @import { Toolbox } from "#routes" */
/** @import { Child } from "../../static/dom.js" */
/** @import { Option } from "./controls.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Scenario } from "./scenario.js" */

const OWN_THEME = "own";
/** Each rule of victory, and the scenario's term that overrules it. */
const TERMS = /** @type {const} */ ([
  ["winning-share", "cities"],
  ["winning-cities", "cities"],
  ["winning-turns", "held"],
  ["first-winning-turn", "first-turn"],
  ["last-turn", "last-turn"],
]);

const runningRules = el("div", { class: "stack" });

/**
 * Show a running game's rules in this tab. They are amended at once, apart from the draft.
 * @param {Toolbox} toolbox
 * @param {() => Promise<unknown>} redraw Draws the draft again, in the game's new words.
 */
export function followRules(toolbox, redraw) {
  const show = async () => {
    const route = "GET /api/host/campaigns/{campaign}/rules";
    fill(runningRules, ...amendments(toolbox, await persistently(() => api(route, { campaign }))));
  };
  outbox.addEventListener("saved", async (event) => {
    const { route } = /** @type {CustomEvent} */ (event).detail.change;
    if (route === WORDS_ROUTE) await persistently(redraw);
    if (route === WORDS_ROUTE || route === AMEND_ROUTE) await show();
  });
  show();
}

/** @param {Editor} editor @returns {Child[]} */
export function gamePanel(editor) {
  const { scenario, draft, board } = editor;
  const battles =
    numberIn(editor, "battles") > 0 &&
    tick("Fight battles on the table", "battles", scenario.battles === "table", {
      onchange: ({ target }) => draft.change({ battles: target.checked ? "table" : "dice" }),
    });
  /** @type {(change: (holder: HTMLElement) => unknown, ...fields: Child[]) => HTMLElement} */
  const group = (change, ...fields) => {
    const holder = el("div", { class: "stack" }, ...fields);
    holder.onchange = () => change(holder);
    return holder;
  };
  if (campaign) {
    return [
      battles,
      runningRules,
      el("a", { class: "button", href: campaignPage(campaign, "rules") }, "Rules and amendments"),
    ];
  }
  const term = (
    /** @type {string} */ caption,
    /** @type {"cities" | "held" | "first-turn" | "last-turn"} */ key,
  ) =>
    number(caption, key, scenario.victory[key], {
      min: 1,
      required: false,
      placeholder: Reflect.get(board.terms ?? {}, key.replace("-", "_")),
    });
  const { missions, ...numbers } = scenario.intrigue;
  const switching = switchingOf(editor);
  const editions = editor.toolbox.editions.map(
    ([edition, summary]) => /** @type {Option} */ ([String(edition), `${edition}: ${summary}`]),
  );
  return [
    group((holder) => draft.change(filledIn({}, holder)), input("Title", "name", scenario.name)),
    battles,
    themeChoice(editor),
    el("h2", {}, "What is on"),
    switchedOn(switching),
    el(
      "div",
      { class: "row" },
      button("Turn parts on or off", () => askSwitches(editor.toolbox, switching)),
      button("Your own words", () => reword(editor)),
    ),
    el("h2", {}, "Missions of your own"),
    ...ownMissions(editor),
    numberIn(editor, "victory") > 0 && [
      el("h2", {}, "Victory"),
      group(
        (holder) => draft.change({ victory: filledIn(editor.scenario.victory, holder) }),
        pair(
          term(`${theme.Cities} to hold`, "cities"),
          term("For so many turns", "held"),
          term("Not before turn", "first-turn"),
          term("The last turn", "last-turn"),
        ),
        tick("It runs until I end it", "referee", scenario.victory.referee === true),
      ),
      el("p", { class: "muted small" }, `${board.goal} An empty box is as usual.`),
    ],
    el("h2", {}, "Rules"),
    group(
      (holder) => draft.change({ edition: Number(filledIn({ edition: "" }, holder).edition) }),
      select("Edition", "edition", String(scenario.edition), editions),
    ),
    el(
      "p",
      {},
      Object.entries(numbers)
        .map((rule) => rule.join(" = "))
        .join(", ") || "No house rules.",
    ),
    overriddenRules(editor),
    button("House rules", () => editHouseRules(editor)),
  ];
}

/**
 * @param {Editor} editor
 * @returns {import("./switches.js").Switching}
 */
function switchingOf(editor) {
  const save = (/** @type {Record<string, number>} */ changed) => {
    const { intrigue, kingdoms } = editor.scenario;
    /** @type {Partial<Scenario> & Pick<Scenario, "intrigue">} */
    const parts = { intrigue: Object.assign({}, intrigue, changed) };
    for (const [key, value] of Object.entries(changed))
      if (value === usualNumber(editor, key)) delete parts.intrigue[key];
    // Gold, terms of victory and table battles would each turn their part back on.
    if (changed.treasuries === 0) {
      parts.kingdoms = kingdoms.map((one) => ({ ...one, gold: null }));
      delete parts.intrigue["starting-gold"];
    }
    if ("victory" in changed) parts.victory = {};
    if (changed.battles === 0) parts.battles = "dice";
    editor.draft.change(parts);
  };
  const numbers = editor.toolbox.numbers.map(({ key }) => [key, numberIn(editor, key)]);
  return { numbers: Object.fromEntries(numbers), listed: !editor.scenario.map, save };
}

/** @param {Editor} editor */
function reword({ scenario, draft, toolbox }) {
  const { theme } = scenario;
  const renamed = theme instanceof Object ? theme.words : toolbox.theme_words[theme ?? "rome"];
  askWords(toolbox, renamed, async (words) => {
    const body = { ...asBody(scenario), words };
    draft.change({ theme: await api("POST /api/host/editor/words", { body }) });
  });
}

/** @param {Editor} editor */
function ownMissions({ draft, toolbox }) {
  return missionList(toolbox, {
    missions: draft.value.intrigue.missions ?? {},
    save: (changed) => {
      const { intrigue } = draft.value;
      const kept = Object.entries({ ...intrigue.missions, ...changed }).filter(([, one]) => one);
      draft.change({
        intrigue: Object.assign({}, intrigue, { missions: Object.fromEntries(kept) }),
      });
    },
  });
}

/**
 * Name the house rules that the scenario's own gold or terms overrule, and offer to apply them.
 * @param {Editor} editor
 */
function overriddenRules({ scenario, draft }) {
  const { intrigue, kingdoms, victory } = scenario;
  const differs = (/** @type {string} */ rule, /** @type {number | null | undefined} */ own) =>
    rule in intrigue && own != null && own !== intrigue[rule];
  const rich = kingdoms.filter((one) => differs("starting-gold", one.gold));
  const terms = TERMS.filter(([rule, term]) => differs(rule, victory[term]));
  if (!rich.length && !terms.length) return null;
  const apply = () =>
    draft.change({
      kingdoms: kingdoms.map((one) => (rich.includes(one) ? { ...one, gold: null } : one)),
      victory: { ...victory, ...Object.fromEntries(terms.map(([, term]) => [term, null])) },
    });
  const names = rich.map(({ name }) => name).join(", ");
  return el(
    "div",
    { class: "notice stack small" },
    names && el("p", {}, `starting-gold does not apply to ${names}, whose ${theme.gold} is set.`),
    terms.map(([rule]) =>
      el("p", {}, `${rule} does not apply, since its box under Victory is set.`),
    ),
    button("Apply the house rules instead", apply),
  );
}

/** @param {Editor} editor */
function themeChoice({ scenario, draft, toolbox }) {
  const { theme } = scenario;
  const options = Object.entries(toolbox.themes);
  if (theme instanceof Object) {
    const reworded = Object.values(toolbox.themes).includes(theme.name);
    options.push([OWN_THEME, reworded ? "My own words" : theme.name]);
  }
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    draft.change({ theme: target.value === OWN_THEME ? theme : target.value });
  const upload = async (/** @type {FormData} */ data) => {
    const read = await api("POST /api/host/editor/theme", { body: await readable(data) });
    draft.change({ theme: read });
  };
  const own = () =>
    ask("A theme of your own", "Use it", upload, input("Its file", "file", null, { type: "file" }));
  return pair(
    select("Theme", "theme", theme instanceof Object ? OWN_THEME : (theme ?? "rome"), options, {
      onchange,
    }),
    button("From a file", own),
  );
}

/** @param {Editor} editor */
function editHouseRules(editor) {
  const { scenario, draft, toolbox } = editor;
  const fields = toolbox.numbers.map((one) =>
    number(filled(one.about), one.key, scenario.intrigue[one.key], {
      min: one.least,
      max: one.most,
      placeholder: usualNumber(editor, one.key),
      required: false,
      help: one.key,
    }),
  );
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    for (const one of fields)
      one.hidden = !one.textContent?.toLowerCase().includes(target.value.toLowerCase());
  };
  const finder = el("input", {
    type: "search",
    placeholder: "Find a rule",
    "aria-label": "Find a rule",
    oninput,
  });
  askEntry(
    "House rules",
    scenario.intrigue,
    [finder, el("div", { class: "stack rule-list", tabindex: 0 }, fields)],
    {
      save: (now) => {
        const given = Object.entries(now).filter(([, value]) => value !== null);
        draft.change({ intrigue: /** @type {Scenario["intrigue"]} */ (Object.fromEntries(given)) });
      },
    },
  );
}

/**
 * A rule's number in the draft.
 * @param {Editor} editor
 * @param {string} key
 */
export function numberIn(editor, key) {
  return editor.scenario.intrigue[key] ?? usualNumber(editor, key);
}

/**
 * A rule's number in the draft's edition, before any house rule.
 * @param {Editor} editor
 * @param {string} key
 */
function usualNumber({ scenario, toolbox }, key) {
  const rule = toolbox.numbers.find((one) => one.key === key);
  return rule?.[scenario.spies ? "usual_for_spies" : "usual"][scenario.edition - 1] ?? 0;
}
