/** What a draft starts from, and the picture under it. */

import { capitalised } from "../../campaigns/static/map/board.js";
import { Grid } from "../../campaigns/static/map/grid.js";
import { ApiError, api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { readable } from "../../static/files.js";
import { ask, dialog } from "../../static/ui.js";
import { input, number, pair, select, textBox, tick } from "./controls.js";
import { firstHex } from "./scenario.js";

/** @import { Backdrop, Toolbox } from "#routes" */
/** @import { Option } from "./controls.js" */
/** @import { Land, Scenario } from "./scenario.js" */

/** @typedef {{ from?: string, spies?: boolean, realms?: string, places?: string }} Answers */
/** @typedef {{ digest: string, tallness: number }} Picture Its height is `tallness` times its width. */

export const SEEN_BY_ALL =
  "Every player and spectator sees the whole picture, so put no secret on it.";
/** @type {Option[]} */
export const LAYOUTS = [
  ["even-q", "Flat tops, even columns lower"],
  ["odd-q", "Flat tops, odd columns lower"],
  ["even-r", "Pointed tops, even rows right"],
  ["odd-r", "Pointed tops, odd rows right"],
];
export const MOST_HEXES = { min: 1, max: 300 };

/** @param {string} name */
export const pictureField = (name) =>
  input("Picture", name, null, {
    type: "file",
    accept: ".png,.jpg,.jpeg",
    help: `PNG or JPEG. ${SEEN_BY_ALL}`,
  });

/**
 * Ask what to start from, and give `begun` the new draft.
 * @param {Toolbox} toolbox
 * @param {(scenario: Scenario) => void} begun
 * @param {Answers} [given] What the host has already said on the New campaign page.
 */
export function askBeginning(toolbox, begun, given = {}) {
  const scenarios = toolbox.scenarios.map(
    (key) => /** @type {Option} */ ([key, capitalised(key.replace("-", " "))]),
  );
  const part = (/** @type {string} */ uses, /** @type {HTMLElement} */ child) =>
    el("fieldset", { "data-for": uses }, child);
  const themes = select("Theme", "theme", undefined, Object.entries(toolbox.themes));
  const parts = [
    part("blank picture map", tick("Spies only", "spies", given.spies)),
    part("spies", textBox("Factions, one on each line", "realms", given.realms)),
    part(
      "spies",
      textBox("Places, one on each line", "places", given.places, {
        help: "The first go to the factions, in order.",
      }),
    ),
    part("generated", number("Kingdoms", "kingdoms", 6, { min: 2 })),
    part("picture", pictureField("picture")),
    part("picture", number("Hexes across it", "columns", 24, MOST_HEXES)),
    part(
      "blank",
      pair(number("Columns", "columns", 24, MOST_HEXES), number("Rows", "rows", 18, MOST_HEXES)),
    ),
    part("blank picture", select("How its hexes lie", "layout", "even-q", LAYOUTS)),
    part(
      "map",
      input("Map", "map", null, {
        type: "file",
        help: "From Worldographer, Text Mapper or Tiled.",
      }),
    ),
    part("bundled", select("Scenario", "bundled", undefined, scenarios)),
    part("scenario", input("Scenario file", "scenario", null, { type: "file" })),
    part("generated list blank picture map", themes),
  ];
  const from = select("Start from", "from", given.from, [
    ["generated", "A generated world"],
    ["list", "A list of places, for spies only"],
    ["blank", "A blank map"],
    ["picture", "A picture of my map"],
    ["map", "My map's file"],
    ["bundled", "A bundled scenario"],
    ["scenario", "A scenario that I saved"],
  ]);
  const choices = el("div", { class: "stack" }, from, parts);
  const control = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (choices.querySelector(`[name=${name}]`));
  const isForSpies = () => {
    const { value } = control("from");
    return (
      value === "list" || (["blank", "picture", "map"].includes(value) && control("spies").checked)
    );
  };
  let forSpies = false;
  const showChosen = () => {
    if (forSpies !== isForSpies()) control("theme").value = forSpies ? "rome" : "factions";
    forSpies = isForSpies();
    const chosen = [control("from").value, forSpies && "spies"];
    for (const one of parts)
      one.hidden = one.disabled = !one.dataset.for?.split(" ").some((use) => chosen.includes(use));
  };
  choices.addEventListener("change", showChosen);
  showChosen();
  const submit = async (/** @type {FormData} */ data) => {
    const file = (await readable(data)).get("picture");
    const own = file instanceof File && (await uploadPicture(file));
    data.delete("picture");
    if (own)
      data.set("rows", String(rowsFor(own, Number(data.get("columns")), `${data.get("layout")}`)));
    data.set("spies", String(forSpies));
    data.set("listed", String(data.get("from") === "list"));
    const { scenario, picture, notes } = await api("POST /api/host/editor/beginning", {
      body: data,
    });
    // It is laid over any earlier draft, so it must state every key.
    const draft = /** @type {Scenario} */ ({ spies: false, ...scenario, picture });
    begun(own && draft.map ? { ...draft, picture: laidUnder(draft.map, own) } : draft);
    if (notes.length) showNotes(notes);
  };
  return ask("A new scenario", "Begin", submit, choices);
}

/**
 * @param {File} file
 * @returns {Promise<Picture>}
 */
export async function uploadPicture(file) {
  const body = new FormData();
  body.set("file", file);
  const { digest } = await api("POST /api/host/editor/picture", { body });
  const image = el("img", { src: `/pictures/${digest}` });
  await image.decode().catch(() => {
    throw new ApiError(422, `${file.name} would not load. Try again, or save it afresh.`);
  });
  return { digest, tallness: image.naturalHeight / image.naturalWidth };
}

/**
 * Lay a picture under the map: as wide as the map, in its own proportions.
 * @param {Land} map
 * @param {Picture} picture
 * @returns {Backdrop}
 */
export function laidUnder(map, picture) {
  const grid = new Grid(map.layout);
  const [x, y] = grid.centre(firstHex(map));
  return { digest: picture.digest, x: x - 30, y: y - 30, ...sizeOf(picture, map.columns, grid) };
}

/**
 * How many rows of hexes cover a picture that is so many columns wide.
 * @param {Picture} picture
 * @param {number} columns
 * @param {string} layout
 */
function rowsFor(picture, columns, layout) {
  const grid = new Grid(layout);
  const rows = Math.round(
    (sizeOf(picture, columns, grid).height - 26) / (grid.flatTopped ? 52 : 45),
  );
  return Math.min(MOST_HEXES.max, Math.max(1, rows));
}

/**
 * @param {Picture} picture
 * @param {number} columns
 * @param {Grid} grid
 */
function sizeOf({ tallness }, columns, grid) {
  const width = columns * (grid.flatTopped ? 45 : 52) + 30;
  return { width, height: Math.ceil(width * tallness) };
}

/** @param {string[]} notes */
function showNotes(notes) {
  const close = el("form", { method: "dialog" }, el("button", { class: "primary" }, "Go on"));
  dialog(
    "Notes on the map",
    el(
      "ul",
      {},
      notes.map((note) => el("li", {}, note)),
    ),
    close,
  );
}
