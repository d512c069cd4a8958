/** The editor's tabs for drawing, for the kingdoms and for the game's settings. */

import { campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { arms, capitalised, entry, gold, menu } from "../../campaigns/static/map/board.js";
import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { readable } from "../../static/files.js";
import { ask, button } from "../../static/ui.js";
import {
  askBeginning,
  LAYOUTS,
  MOST_HEXES,
  onPicture,
  pictureField,
  SEEN_BY_ALL,
} from "./beginning.js";
import { askEntry, filledIn, input, number, pair, select, tick } from "./controls.js";
import { extentOf, resized } from "./edits.js";
import { editKingdom } from "./entries.js";

/** @import { Design, RuleNumber } from "#routes" */
/** @import { Child } from "../../static/dom.js" */
/** @import { Option } from "./controls.js" */
/** @import { Editor, Tool } from "./editor.js" */

const ADVICE = {
  move: "Tap a hex to see, add or change what is in it. Drag a place or a counter to move it, or open ground to look around.",
  paint: "Drag over the map to paint it.",
  slide:
    "Drag a hex near the picture's top left corner on to its hex of the grid. Then choose Stretch.",
  stretch:
    "Drag a hex near the far corner on to its hex of the grid. The first one stays where it is.",
};
const OWN_THEME = "own";

/** @param {Editor} editor @returns {Child[]} */
export function drawPanel(editor) {
  const { design, draft, toolbox } = editor;
  const advice = el("p", { class: "notice small" }, ADVICE[editor.tool]);
  if (campaign)
    return [advice, el("p", { class: "muted" }, "The terrain of a running game stays as it is.")];
  const tool = (/** @type {Tool} */ name, /** @type {Child} */ caption, brush = editor.brush) =>
    button(caption, () => editor.take(name, brush), {
      "aria-pressed": editor.tool === name && editor.brush === brush,
      "data-key": name === "paint" ? brush : name,
    });
  const terrains = [
    ...new Set([...Object.keys(toolbox.terrains), ...Object.values(design.terrain)]),
  ];
  const brushes = terrains.map((word) => {
    const swatch = el("span", { class: "swatch" });
    swatch.style.background = toolbox.terrains[word] ?? "";
    return tool("paint", [swatch, capitalised(word)], word);
  });
  const choosePicture = () => {
    const submit = async (/** @type {FormData} */ data) => {
      const file = /** @type {File} */ ((await readable(data)).get("file"));
      draft.change(await onPicture(editor.design, file));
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
    design.picture &&
      el(
        "p",
        { class: "muted small" },
        `${SEEN_BY_ALL} Paint its seas and mountains, or legions will march over them.`,
      ),
    el(
      "div",
      { class: "row" },
      design.picture && [tool("slide", "Slide"), tool("stretch", "Stretch")],
      button(design.picture ? "Another picture" : "Choose a picture", choosePicture),
      design.picture && button("No picture", () => draft.change({ picture: null })),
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
function editMap({ design, draft }, terrains) {
  const { columns, rows } = extentOf(design.terrain);
  const barriers = terrains.map((word) =>
    tick(capitalised(word), `bar ${word}`, design.impassable.includes(word)),
  );
  const fields = [
    pair(
      number("Columns", "columns", columns, MOST_HEXES),
      number("Rows", "rows", rows, MOST_HEXES),
    ),
    select("How its hexes lie", "layout", design.layout, LAYOUTS),
    el("fieldset", {}, el("legend", {}, "No legion can enter"), pair(barriers)),
  ];
  askEntry("The map", { columns, rows, layout: design.layout }, fields, {
    save: (now) =>
      draft.change({
        layout: now.layout,
        terrain: resized(design.terrain, now.columns, now.rows),
        impassable: terrains.filter((word) => Reflect.get(now, `bar ${word}`)),
      }),
  });
}

/** @param {Editor} editor @returns {Child[]} */
export function kingdomsPanel(editor) {
  const { design, board } = editor;
  const line = (/** @type {Design["kingdoms"][0]} */ one) =>
    entry(
      arms(board, one.name),
      one.name,
      `${gold(one.gold)} gold · ${one.capital || "no capital yet"}`,
    );
  const add = () =>
    editKingdom(editor, { name: "", gold: editor.numberOf("starting-gold"), capital: "" });
  const latecomers =
    "For a latecomer with a fair start, use Add a latecomer on the campaign's page.";
  return [
    menu(design.kingdoms, line, (one) => editKingdom(editor, one)) ||
      el("p", { class: "muted" }, "No kingdom yet."),
    el(
      "div",
      { class: "row" },
      !campaign && button("Fill in the rest", () => fillIn(editor), { class: "primary" }),
      button("Add a kingdom", add),
    ),
    campaign && el("p", { class: "muted small" }, `Removing a kingdom retires it. ${latecomers}`),
  ];
}

/** @param {Editor} editor */
export function fillIn({ design, draft }) {
  const submit = async (/** @type {FormData} */ data) => {
    const body = { design, kingdoms: Number(data.get("kingdoms")) };
    draft.change(await api("POST /api/host/editor/filling", { body }));
  };
  const help =
    "Your terrain, places and kingdoms' names stay. Cities are added if there are too few, and every kingdom gets a fair seat and new people. Undo brings back what you had.";
  ask(
    "Fill in the rest",
    "Fill it in",
    submit,
    number("Kingdoms", "kingdoms", design.kingdoms.length || 4, { min: 2, help }),
  );
}

/** @param {Editor} editor @returns {Child[]} */
export function gamePanel(editor) {
  const { design, draft, board } = editor;
  const battles = tick("Fight battles on the table", "table_battles", design.table_battles);
  /** @type {(change: (holder: HTMLElement) => unknown, ...fields: Child[]) => HTMLElement} */
  const group = (change, ...fields) => {
    const holder = el("div", { class: "stack" }, ...fields);
    holder.onchange = () => change(holder);
    return holder;
  };
  const settings = (/** @type {HTMLElement} */ holder) => draft.change(filledIn({}, holder));
  if (campaign) {
    return [
      group(settings, battles),
      el("a", { class: "button", href: campaignPage(campaign, "rules") }, "Rules and amendments"),
    ];
  }
  const term = (
    /** @type {string} */ caption,
    /** @type {"cities" | "held" | "first_turn" | "last_turn"} */ key,
  ) =>
    number(caption, key, design.victory[key], {
      min: 1,
      required: false,
      placeholder: board.terms?.[key],
    });
  const editions = /** @type {Option[]} */ ([
    ["2", "2: deals, deceit and better balance"],
    ["1", "1: the plain game"],
  ]);
  return [
    group(settings, input("Title", "name", design.name), battles),
    themeChoice(editor),
    el("h2", {}, "Victory"),
    group(
      (holder) => draft.change({ victory: filledIn(editor.design.victory, holder) }),
      pair(
        term("Cities to hold", "cities"),
        term("For so many turns", "held"),
        term("Not before turn", "first_turn"),
        term("The last turn", "last_turn"),
      ),
      tick("It runs until I end it", "referee", design.victory.referee),
    ),
    el("p", { class: "muted small" }, `${board.goal} An empty box is as usual.`),
    el("h2", {}, "Rules"),
    group(
      (holder) => draft.change({ edition: Number(filledIn({ edition: "" }, holder).edition) }),
      select("Edition", "edition", String(design.edition), editions),
    ),
    el(
      "p",
      {},
      Object.entries(design.house_rules)
        .map((rule) => rule.join(" = "))
        .join(", ") || "No house rules.",
    ),
    button("House rules", () => editHouseRules(editor)),
  ];
}

/** @param {Editor} editor */
function themeChoice({ design, draft, toolbox }) {
  const themes = Object.entries(toolbox.themes);
  const same = themes.find(([, theme]) => JSON.stringify(theme) === JSON.stringify(design.theme));
  const options = themes.map(([key, { name }]) => /** @type {Option} */ ([key, name]));
  if (!same) options.push([OWN_THEME, design.theme.name]);
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    draft.change({ theme: toolbox.themes[target.value] ?? design.theme });
  const upload = async (/** @type {FormData} */ data) =>
    draft.change({
      theme: await api("POST /api/host/editor/theme", { body: await readable(data) }),
    });
  const own = () =>
    ask("A theme of your own", "Use it", upload, input("Its file", "file", null, { type: "file" }));
  return pair(
    select("Theme", "theme", same?.[0] ?? OWN_THEME, options, { onchange }),
    button("From a file", own),
  );
}

/** @param {Editor} editor */
function editHouseRules({ design, draft, toolbox }) {
  const usual = (/** @type {RuleNumber} */ one) => one.usual[design.edition - 1];
  const fields = toolbox.numbers.map((one) =>
    number(one.about, one.key, design.house_rules[one.key], {
      min: one.least,
      max: one.most,
      placeholder: usual(one),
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
    design.house_rules,
    [finder, el("div", { class: "stack rule-list", tabindex: 0 }, fields)],
    {
      save: (now) =>
        draft.change({
          house_rules: Object.fromEntries(
            Object.entries(now).filter(([, value]) => value !== null),
          ),
        }),
    },
  );
}
