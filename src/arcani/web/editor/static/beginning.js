/** What a draft starts from, and the picture under it. */

import { capitalised } from "../../campaigns/static/map/board.js";
import { Grid } from "../../campaigns/static/map/grid.js";
import { ApiError, api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { readable } from "../../static/files.js";
import { ask, dialog } from "../../static/ui.js";
import { input, number, pair, select } from "./controls.js";
import { firstHex, resized } from "./scenario.js";

/** @import { Backdrop, Toolbox } from "#routes" */
/** @import { Option } from "./controls.js" */
/** @import { Scenario } from "./scenario.js" */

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
 */
export function askBeginning(toolbox, begun) {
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
    part(
      "generated blank picture map",
      select("Theme", "theme", undefined, Object.entries(toolbox.themes)),
    ),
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
    const file = (await readable(data)).get("picture");
    data.delete("picture");
    const { scenario, picture, notes } = await api("POST /api/host/editor/beginning", {
      body: data,
    });
    const draft = /** @type {Scenario} */ ({ ...scenario, picture });
    begun(file instanceof File ? await withPicture(draft, file, true) : draft);
    if (notes.length) showNotes(notes);
  };
  return ask("A new scenario", "Begin", submit, from, parts);
}

/**
 * Upload a picture, and lay it under the map: as wide as the map, in its own proportions.
 * @param {Scenario} scenario
 * @param {File} file
 * @param {boolean} [fitRows] Give the map as many rows as cover it.
 * @returns {Promise<Scenario>}
 */
export async function withPicture(scenario, file, fitRows) {
  const body = new FormData();
  body.set("file", file);
  const { digest } = await api("POST /api/host/editor/picture", { body });
  const image = el("img", { src: `/pictures/${digest}` });
  await image.decode().catch(() => {
    throw new ApiError(422, `${file.name} would not load. Try again, or save it afresh.`);
  });
  const { map } = scenario;
  const grid = new Grid(map.layout);
  const [across, down] = grid.flatTopped ? [45, 52] : [52, 45];
  const width = map.columns * across + 30;
  const height = Math.ceil((width * image.naturalHeight) / image.naturalWidth);
  const [x, y] = grid.centre(firstHex(map));
  /** @type {Backdrop} */
  const picture = { digest, x: x - 30, y: y - 30, width, height };
  const needed = Math.min(MOST_HEXES.max, Math.max(1, Math.round((height - 26) / down)));
  return { ...scenario, picture, map: fitRows ? resized(map, map.columns, needed) : map };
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
