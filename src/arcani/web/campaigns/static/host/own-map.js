/** A club's own map on the New campaign page: how it is read, and what its unknown tiles are. */

import { ApiError, api } from "../../../static/api.js";
import { byId, el, fill, parsed } from "../../../static/dom.js";
import { readable } from "../../../static/files.js";
import { field } from "../../../static/ui.js";

/** @import { MapPreview } from "#routes" */

const MAP_FIELDS = ["map", "terrain", "impassable", "layout"];

/** The question about each tile, by its number. @type {Map<number, HTMLSelectElement>} */
const questions = new Map();
/** The notes of the latest preview. Each waits for the one before, so none overtakes another. */
let latest = Promise.resolve(/** @type {string[]} */ ([]));

/** The notes that the host has been shown, once the preview is up to date. */
export const previewed = () => latest;

/** @param {string[]} notes */
export function notesList(notes) {
  const items = notes.map((note) => el("li", {}, note));
  return el("ul", {}, items);
}

/**
 * The form's data, with the answers about tiles among the map's meanings.
 * @param {HTMLFormElement} form
 */
export function explained(form) {
  const data = new FormData(form);
  const answers = [...questions].flatMap(([tile, { value }]) => (value ? `${tile}=${value}` : []));
  if (data.has("terrain")) data.set("terrain", [...answers, data.get("terrain")].join(","));
  return data;
}

/** @param {HTMLFormElement} form */
export function watchMap(form) {
  /** @param {boolean} newFile */
  function refresh(newFile) {
    latest = latest.then(() => {
      if (newFile) questions.clear();
      return preview(form);
    });
  }
  byId("own-map").addEventListener("change", ({ target }) =>
    refresh(target === form.elements.namedItem("map")),
  );
  byId("ignore").addEventListener("click", () => {
    for (const select of questions.values()) select.value ||= "none";
    refresh(false);
  });
}

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<string[]>}
 */
async function preview(form) {
  const data = explained(form);
  for (const name of [...data.keys()]) if (!MAP_FIELDS.includes(name)) data.delete(name);
  const map = data.get("map");
  if (!(map instanceof File && map.name)) return [];
  try {
    const read = await api("POST /api/host/maps", { body: await readable(data) });
    const notes = read.notes.length > 0 && notesList(read.notes);
    fill(byId("preview"), parsed(read.picture).firstChild, el("p", {}, read.summary), notes);
    ask(read.unknown_tiles, read.meanings);
    return read.notes;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(byId("preview"), el("p", { class: "notice bad", role: "alert" }, error.message));
    if (!questions.size) ask([], []);
    return [];
  }
}

/**
 * An answered question stays, so that the answer can be changed.
 * @param {MapPreview["unknown_tiles"]} tiles
 * @param {string[]} meanings
 */
function ask(tiles, meanings) {
  if (!questions.size) fill(byId("questions"));
  const unknown = new Set(tiles.map((tile) => tile.number));
  for (const [number, select] of questions) select.required = unknown.has(number);
  for (const { number, name, at } of tiles.filter((tile) => !questions.has(tile.number))) {
    const own = name && name !== `tile-${number}` ? [name] : [];
    const select = el(
      "select",
      { required: true },
      el("option", { value: "" }, "Choose"),
      [...own, ...meanings].map((word) => el("option", {}, word)),
      el("option", { value: "none" }, "nothing"),
    );
    questions.set(number, select);
    byId("questions").append(field(`${own[0] ?? `Tile ${number}`}, as at ${at}`, select));
  }
  byId("tiles").hidden = !questions.size;
}
