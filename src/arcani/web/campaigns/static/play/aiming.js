/** Choosing what an order is aimed at: one way for each shape of order, and none for any order. */

import { el } from "../../../static/dom.js";
import { field, form } from "../../../static/ui.js";
import { entry, menu, pieceEntry, placeEntry } from "../map/board.js";
import { inBrief } from "./odds.js";

/** @import { Aim, Board, Option } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */

/**
 * @typedef {object} Aiming
 * @property {Board} board
 * @property {Option} option
 * @property {Aim[]} aims Those in the hex that was picked, or else all.
 * @property {string[]} hexes The hexes in range.
 * @property {{ text: string }} draft Kept while the player goes forward and back.
 * @property {(aim: string) => unknown} choose
 */

/** @type {Record<string, { prompt: string, onMap: boolean, body: (aiming: Aiming) => Child }>} */
export const SHAPES = {
  character: { prompt: "Pick a marked hex, or a name", onMap: true, body: named },
  wards: { prompt: "Pick whom to protect", onMap: true, body: several },
  base: {
    prompt: "Pick a hex inside the green line",
    onMap: true,
    body: (aiming) => [named(aiming), hexByNumber(aiming)].flat(2),
  },
  hex: {
    prompt: "Pick a hex inside the green line",
    onMap: true,
    body: (aiming) => [placesInRange(aiming), hexByNumber(aiming)],
  },
  name: {
    prompt: "Name the newcomer",
    onMap: false,
    body: (aiming) => written(aiming, "Name", el("input"), "Leave it empty, and one is found."),
  },
  text: {
    prompt: "Say it in your own words",
    onMap: false,
    body: (aiming) => written(aiming, "What is to be done", el("textarea", { required: true })),
  },
};

/**
 * @param {Board} board
 * @param {Aim} aim
 */
function aimEntry(board, { aim, at, chances }) {
  const end = Object.keys(chances).length > 0 && inBrief(chances);
  const piece = board.present.find((one) => [aim, `${board.kingdom}/${aim}`].includes(one.id));
  const place = board.places.find((one) => one.name === aim);
  if (place) return placeEntry(board, place, end);
  return piece ? pieceEntry(board, piece, end) : entry(null, aim, at, end);
}

/** @param {Aiming} aiming */
function named({ board, aims, choose }) {
  return menu(
    aims,
    (aim) => aimEntry(board, aim),
    ({ aim }) => choose(aim),
  );
}

/** @param {Aiming} aiming */
function several({ board, option, aims, draft, choose }) {
  const box = (/** @type {Aim} */ aim) => {
    const checked = draft.text.split(", ").includes(aim.aim);
    const tick = el("input", { type: "checkbox", name: "ward", value: aim.aim, checked });
    return el("li", {}, el("label", { class: "entry" }, tick, aimEntry(board, aim)));
  };
  const next = (/** @type {FormData} */ data) => {
    draft.text = data.getAll("ward").join(", ");
    return choose(draft.text);
  };
  return form(
    next,
    el("ul", { class: "bare entries" }, aims.map(box)),
    el("button", { class: "primary sticky" }, `Next: up to ${option.most}, in one base`),
  );
}

/** @param {Aiming} aiming */
function placesInRange({ board, hexes, choose }) {
  return menu(
    board.places.filter((place) => hexes.includes(place.at)),
    (place) => placeEntry(board, place),
    (place) => choose(place.at),
  );
}

/** @param {Aiming} aiming */
function hexByNumber(aiming) {
  const input = el("input", { required: true, inputmode: "decimal", placeholder: "0304" });
  return written(aiming, "Or a hex by its number", input);
}

/**
 * @param {Aiming} aiming
 * @param {string} caption
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @param {string} [help]
 */
function written({ draft, choose }, caption, control, help) {
  control.value = draft.text;
  control.addEventListener("input", () => {
    draft.text = control.value;
  });
  const next = () => choose(control.value.replace(/\s+/g, " ").trim());
  return form(next, field(caption, control, help), el("button", { class: "primary" }, "Next"));
}
