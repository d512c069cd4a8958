/** The editor's tabs for drawing, for the kingdoms and for the game's settings. */

import { campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { arms, capitalised, entry, gold, menu } from "../../campaigns/static/map/board.js";
import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { readable } from "../../static/files.js";
import { ask, button } from "../../static/ui.js";
import { filled, theme } from "../../static/wording.js";
import {
  askBeginning,
  LAYOUTS,
  MOST_HEXES,
  pictureField,
  SEEN_BY_ALL,
  withPicture,
} from "./beginning.js";
import { askEntry, filledIn, input, number, pair, select, tick } from "./controls.js";
import { deadList, editCharacter, editKingdom } from "./entries.js";
import { asBody, resized } from "./scenario.js";

/** @import { Child } from "../../static/dom.js" */
/** @import { Option } from "./controls.js" */
/** @import { Editor, Tool } from "./editor.js" */
/** @import { Entries, Kingdom, Scenario } from "./scenario.js" */

const ADVICE = {
  move: "Tap a hex to see, add or change what is in it. Drag a place or a counter to move it, or open ground to look around.",
  paint: "Drag over the map to paint it.",
  slide:
    "Drag a hex near the picture's top left corner on to its hex of the grid. Then choose Stretch.",
  stretch:
    "Drag a hex near the far corner on to its hex of the grid. The first one stays where it is.",
};
const OWN_THEME = "own";
/** Each rule of victory, and the scenario's term that overrules it. */
const TERMS = /** @type {const} */ ([
  ["winning-share", "cities"],
  ["winning-cities", "cities"],
  ["winning-turns", "held"],
  ["first-winning-turn", "first-turn"],
  ["last-turn", "last-turn"],
]);

/** @param {Editor} editor @returns {Child[]} */
export function drawPanel(editor) {
  const { scenario, draft, toolbox } = editor;
  const advice = el("p", { class: "notice small" }, ADVICE[editor.tool]);
  if (campaign)
    return [advice, el("p", { class: "muted" }, "The terrain of a running game stays as it is.")];
  const tool = (/** @type {Tool} */ name, /** @type {Child} */ caption, brush = editor.brush) =>
    button(caption, () => editor.take(name, brush), {
      "aria-pressed": editor.tool === name && editor.brush === brush,
      "data-key": name === "paint" ? brush : name,
    });
  const terrains = [
    ...new Set([...Object.keys(toolbox.terrains), ...Object.keys(scenario.map.terrain)]),
  ];
  const brushes = terrains.map((word) => {
    const swatch = el("span", { class: "swatch" });
    swatch.style.background = toolbox.terrains[word] ?? "";
    return tool("paint", [swatch, capitalised(word)], word);
  });
  const choosePicture = () => {
    const submit = async (/** @type {FormData} */ data) => {
      const file = /** @type {File} */ ((await readable(data)).get("file"));
      draft.change(await withPicture(editor.scenario, file));
      editor.take("slide");
    };
    ask("A picture as the ground", "Use it", submit, pictureField("file"));
  };
  return [
    advice,
    tool("move", "Place and move"),
    el("h2", {}, "Terrain"),
    el("div", { class: "palette" }, brushes),
    el("h2", {}, "Picture"),
    scenario.picture &&
      el(
        "p",
        { class: "muted small" },
        `${SEEN_BY_ALL} Paint its seas and mountains, or ${theme.legions} will march over them.`,
      ),
    el(
      "div",
      { class: "row" },
      scenario.picture && [tool("slide", "Slide"), tool("stretch", "Stretch")],
      button(scenario.picture ? "Another picture" : "Choose a picture", choosePicture),
      scenario.picture && button("No picture", () => draft.change({ picture: null })),
    ),
    el("h2", {}, "The map"),
    el(
      "div",
      { class: "row" },
      button("Size and barriers", () => editMap(editor, terrains)),
      button("Start again", () => askBeginning(toolbox, (begun) => editor.restart(begun))),
    ),
  ];
}

/**
 * @param {Editor} editor
 * @param {string[]} terrains
 */
function editMap({ scenario, draft }, terrains) {
  const { map } = scenario;
  const barriers = terrains.map((word) =>
    tick(capitalised(word), `bar ${word}`, map.impassable.includes(word)),
  );
  const fields = [
    pair(
      number("Columns", "columns", map.columns, MOST_HEXES),
      number("Rows", "rows", map.rows, MOST_HEXES),
    ),
    select("How its hexes lie", "layout", map.layout, LAYOUTS),
    el("fieldset", {}, el("legend", {}, `No ${theme.legion} can enter`), pair(barriers)),
  ];
  askEntry("The map", map, fields, {
    save: (now) => {
      const impassable = terrains.filter((word) => Reflect.get(now, `bar ${word}`));
      const sized = resized(map, now.columns, now.rows);
      draft.change({ map: { ...sized, layout: now.layout, impassable } });
    },
  });
}

/** @param {Editor} editor @returns {Child[]} */
export function kingdomsPanel(editor) {
  const { scenario, board } = editor;
  const startingGold = scenario.intrigue["starting-gold"] ?? usualNumber(editor, "starting-gold");
  const line = (/** @type {Kingdom} */ one) =>
    entry(
      arms(board, one.name),
      one.name,
      `${gold(one.gold ?? startingGold)} ${theme.gold} · ${one.capital || "no capital yet"}`,
    );
  const add = () => editKingdom(editor, { name: "", gold: campaign ? startingGold : null });
  const latecomers =
    "For a latecomer with a fair start, use Add a latecomer on the campaign's page.";
  return [
    menu(scenario.kingdoms, line, (one) => editKingdom(editor, one)) ||
      el("p", { class: "muted" }, `No ${theme.kingdom} yet.`),
    el(
      "div",
      { class: "row" },
      !campaign && button("Fill in the rest", () => fillIn(editor), { class: "primary" }),
      button(`Add ${theme.a_kingdom}`, add),
    ),
    campaign &&
      el("p", { class: "muted small" }, `Removing ${theme.a_kingdom} retires it. ${latecomers}`),
    ...deadList(editor, (one) => editCharacter(editor, one)),
  ];
}

/**
 * Ask how many kingdoms there are, and have the server seat them.
 * @param {Editor} editor
 */
export function fillIn({ scenario, draft }) {
  const submit = async (/** @type {FormData} */ data) => {
    const body = { ...asBody(scenario), kingdoms: Number(data.get("kingdoms")) };
    draft.change(/** @type {Entries} */ (await api("POST /api/host/editor/filling", { body })));
  };
  const count = scenario.kingdoms.length;
  const help = `All that you have set stays. ${theme.Cities} are added if there are too few, and each ${theme.kingdom} gets whatever it lacks: a fair seat, places and people. Undo brings back what you had.`;
  ask(
    "Fill in the rest",
    "Fill it in",
    submit,
    number(theme.Kingdoms, "kingdoms", count < 2 ? 4 : count, { min: Math.max(2, count), help }),
  );
}

/** @param {Editor} editor @returns {Child[]} */
export function gamePanel(editor) {
  const { scenario, draft, board } = editor;
  const battles = tick("Fight battles on the table", "battles", scenario.battles === "table", {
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
  const editions = /** @type {Option[]} */ ([
    ["2", "2: deals, deceit and better balance"],
    ["1", "1: the plain game"],
  ]);
  return [
    group((holder) => draft.change(filledIn({}, holder)), input("Title", "name", scenario.name)),
    battles,
    themeChoice(editor),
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
    el("h2", {}, "Rules"),
    group(
      (holder) => draft.change({ edition: Number(filledIn({ edition: "" }, holder).edition) }),
      select("Edition", "edition", String(scenario.edition), editions),
    ),
    el(
      "p",
      {},
      Object.entries(scenario.intrigue)
        .map((rule) => rule.join(" = "))
        .join(", ") || "No house rules.",
    ),
    overriddenRules(editor),
    button("House rules", () => editHouseRules(editor)),
  ];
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
  if (theme instanceof Object) options.push([OWN_THEME, theme.name]);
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
        draft.change({ intrigue: Object.fromEntries(given) });
      },
    },
  );
}

/**
 * A rule's number in the draft's edition, before any house rule.
 * @param {Editor} editor
 * @param {string} key
 */
function usualNumber({ scenario, toolbox }, key) {
  return toolbox.numbers.find((one) => one.key === key)?.usual[scenario.edition - 1] ?? 0;
}
