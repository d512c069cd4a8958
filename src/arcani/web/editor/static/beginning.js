/** What a design starts from, and the picture under it. */

import { capitalised } from "../../campaigns/static/map/board.js";
import { Grid, labelOf } from "../../campaigns/static/map/grid.js";
import { ApiError, api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { readable } from "../../static/files.js";
import { ask, dialog } from "../../static/ui.js";
import { input, number, pair, select } from "./controls.js";
import { extentOf, resized } from "./edits.js";

/** @import { Backdrop, Design, Toolbox } from "#routes" */
/** @import { Option } from "./controls.js" */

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
 * @param {Toolbox} toolbox
 * @param {(design: Design) => void} begun
 */
export function askBeginning(toolbox, begun) {
  const themes = Object.entries(toolbox.themes).map(
    ([key, { name }]) => /** @type {Option} */ ([key, name]),
  );
  const scenarios = toolbox.scenarios.map(
    (key) => /** @type {Option} */ ([key, capitalised(key.replace("-", " "))]),
  );
  const part = (/** @type {string} */ uses, /** @type {HTMLElement} */ child) =>
    el("fieldset", { "data-for": uses }, child);
  const parts = [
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
    part("generated blank picture map", select("Theme", "theme", undefined, themes)),
  ];
  const from = select("Start from", "from", undefined, [
    ["generated", "A generated world"],
    ["blank", "A blank map"],
    ["picture", "A picture of my map"],
    ["map", "My map's file"],
    ["bundled", "A bundled scenario"],
    ["scenario", "A scenario that I saved"],
  ]);
  const showChosen = () => {
    const chosen = from.querySelector("select")?.value ?? "";
    for (const one of parts)
      one.hidden = one.disabled = !one.dataset.for?.split(" ").includes(chosen);
  };
  from.addEventListener("change", showChosen);
  showChosen();
  const submit = async (/** @type {FormData} */ data) => {
    const picture = (await readable(data)).get("picture");
    data.delete("picture");
    const { design, notes } = await api("POST /api/host/editor/beginning", { body: data });
    begun(picture instanceof File ? await onPicture(design, picture, true) : design);
    if (notes.length) tell(notes);
  };
  return ask("A new scenario", "Begin", submit, from, parts);
}

/**
 * The picture as wide as the map, in its own proportions.
 * @param {Design} design
 * @param {File} file
 * @param {boolean} [fitRows] Give the map as many rows as cover it.
 * @returns {Promise<Design>}
 */
export async function onPicture(design, file, fitRows) {
  const body = new FormData();
  body.set("file", file);
  const { digest } = await api("POST /api/host/editor/picture", { body });
  const image = el("img", { src: `/pictures/${digest}` });
  await image.decode().catch(() => {
    throw new ApiError(422, `${file.name} is cut short or damaged. Save it again.`);
  });
  const { left, top, columns, rows } = extentOf(design.terrain);
  const grid = new Grid(design.layout);
  const [across, down] = grid.flatTopped ? [45, 52] : [52, 45];
  const width = columns * across + 30;
  const height = Math.ceil((width * image.naturalHeight) / image.naturalWidth);
  const [x, y] = grid.centre(labelOf([left, top]));
  /** @type {Backdrop} */
  const picture = { digest, x: x - 30, y: y - 30, width, height };
  const needed = Math.min(MOST_HEXES.max, Math.max(1, Math.round((height - 26) / down)));
  return { ...design, picture, terrain: resized(design.terrain, columns, fitRows ? needed : rows) };
}

/** @param {string[]} notes */
function tell(notes) {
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
