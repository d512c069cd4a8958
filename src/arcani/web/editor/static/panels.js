/** The editor's tabs for drawing and for the kingdoms. */

import { campaign } from "../../campaigns/static/host/paths.js";
import { arms, capitalised, entry, gold, menu } from "../../campaigns/static/map/board.js";
import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { readable } from "../../static/files.js";
import { ask, button } from "../../static/ui.js";
import { theme } from "../../static/wording.js";
import {
  askBeginning,
  LAYOUTS,
  laidUnder,
  MOST_HEXES,
  pictureField,
  SEEN_BY_ALL,
  uploadPicture,
} from "./beginning.js";
import { askEntry, number, pair, select, tick } from "./controls.js";
import { dossierList } from "./dossiers.js";
import {
  deadList,
  editCharacter,
  editKingdom,
  editLegion,
  editPlace,
  editSubject,
  heldList,
} from "./entries.js";
import { numberIn } from "./game-panel.js";
import { asBody, resized } from "./scenario.js";

/** @import { Child } from "../../static/dom.js" */
/** @import { Editor, Tool } from "./editor.js" */
/** @import { Entries, Kingdom, Land } from "./scenario.js" */

const ADVICE = {
  move: "Tap a hex to see, add or change what is in it. Drag a place or a counter to move it, or open ground to look around.",
  paint: "Drag over the map to paint it.",
  slide:
    "Drag a hex near the picture's top left corner on to its hex of the grid. Then choose Stretch.",
  stretch:
    "Drag a hex near the far corner on to its hex of the grid. The first one stays where it is.",
};

/** @param {Editor} editor @returns {Child[]} */
export function drawPanel(editor) {
  const { scenario, draft, toolbox } = editor;
  const { map } = scenario;
  const again = button("Start again", () =>
    askBeginning(toolbox, (begun) => editor.restart(begun)),
  );
  if (!map) return [...listPanel(editor), !campaign && el("div", {}, again)];
  const advice = el("p", { class: "notice small" }, ADVICE[editor.tool]);
  if (campaign)
    return [advice, el("p", { class: "muted" }, "The terrain of a running game stays as it is.")];
  const tool = (/** @type {Tool} */ name, /** @type {Child} */ caption, brush = editor.brush) =>
    button(caption, () => editor.take(name, brush), {
      "aria-pressed": editor.tool === name && editor.brush === brush,
      "data-key": name === "paint" ? brush : name,
    });
  const terrains = [...new Set([...Object.keys(toolbox.terrains), ...Object.keys(map.terrain)])];
  const brushes = terrains.map((word) => {
    const swatch = el("span", { class: "swatch" });
    swatch.style.background = toolbox.terrains[word] ?? "";
    return tool("paint", [swatch, capitalised(word)], word);
  });
  const choosePicture = () => {
    const submit = async (/** @type {FormData} */ data) => {
      const file = /** @type {File} */ ((await readable(data)).get("file"));
      draft.change({ picture: laidUnder(map, await uploadPicture(file)) });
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
        SEEN_BY_ALL,
        numberIn(editor, "march") > 0 &&
          ` Paint its seas and mountains, or ${theme.legions} will march over them.`,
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
      button("Size and barriers", () => editMap(editor, map, terrains)),
      again,
    ),
  ];
}

/**
 * The ways to add to a bare list of places, which has no ground to tap.
 * @param {Editor} editor
 * @returns {Child[]}
 */
function listPanel(editor) {
  const { kingdoms, places } = editor.scenario;
  const kingdom = kingdoms[0]?.name;
  const home = (places.find(({ owner }) => owner === kingdom) ?? places[0])?.name;
  const recruit = { name: "", kingdom, rank: "agent", base: home, health: "good" };
  return [
    el("p", { class: "notice small" }, "To change a place, or anyone in it, tap its card."),
    button("Add a place", () => editPlace(editor, { name: "", kind: "town" })),
    kingdom &&
      home && [
        button("Add a character", () => editCharacter(editor, recruit)),
        button(`Add ${theme.a_legion}`, () => editLegion(editor, { name: "", kingdom, at: home })),
      ],
  ];
}

/**
 * @param {Editor} editor
 * @param {Land} map
 * @param {string[]} terrains
 */
function editMap({ draft }, map, terrains) {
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
  const { treasuries, spies, dossiers } = board.switches;
  const startingGold = numberIn(editor, "starting-gold");
  const line = (/** @type {Kingdom} */ { name, capital, gold: own }) => {
    const places = scenario.places.filter(({ owner }) => owner === name).map((one) => one.name);
    const seat = capital || (spies ? places.join(", ") || "no place yet" : "no capital yet");
    const purse = treasuries ? `${gold(own ?? startingGold)} ${theme.gold} · ` : "";
    return entry(arms(board, name), name, purse + seat);
  };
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
    ...(dossiers ? dossierList(scenario.dossiers, (about) => editSubject(editor, about)) : []),
    ...heldList(editor, (one) => editCharacter(editor, one)),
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
  const added = scenario.spies
    ? `Each ${theme.kingdom} gets whatever it lacks: a place, a chief and three ${theme.agents}.`
    : `${theme.Cities} are added if there are too few, and each ${theme.kingdom} gets whatever it lacks: a fair seat, places and people.`;
  const help = `All that you have set stays. ${added} Undo brings back what you had.`;
  ask(
    "Fill in the rest",
    "Fill it in",
    submit,
    number(theme.Kingdoms, "kingdoms", count < 2 ? 4 : count, { min: Math.max(2, count), help }),
  );
}
