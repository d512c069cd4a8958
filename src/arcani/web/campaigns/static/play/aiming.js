/** Choosing what an order is aimed at: one way for each shape of order, and none for any order. */

import { el } from "../../../static/dom.js";
import { keep, recall } from "../../../static/kept.js";
import { field, form } from "../../../static/ui.js";
import { entry, menu, pieceEntry, placeEntry } from "../map/board.js";
import { inBrief } from "./odds.js";
import { oneLine } from "./words.js";

/** @import { Aim, Board, Option } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */
/** @import { Intent } from "./command.js" */

/**
 * @typedef {object} Aiming
 * @property {Board} board
 * @property {Option} option
 * @property {Aim[]} aims Those in the hex that was picked, or else all.
 * @property {string} draft The name under which what is entered is kept, until the order is given.
 * @property {(aim: string) => unknown} choose
 */

/**
 * @typedef {object} Shape
 * @property {string} prompt
 * @property {string} [listed] The prompt on a bare list of places, if it differs.
 * @property {boolean} onMap
 * @property {(aiming: Aiming) => Child} body
 */

/** @type {Shape} */
const SOMEWHERE = {
  prompt: "Pick a hex inside the green line",
  listed: "Pick a place",
  onMap: true,
  body: (aiming) => (aiming.board.listed ? victims(aiming) : [named(aiming), hexByNumber(aiming)]),
};

/** @type {Record<string, Shape>} */
export const SHAPES = {
  character: {
    prompt: "Pick a marked hex, or a name",
    listed: "Pick a person",
    onMap: true,
    body: victims,
  },
  subject: {
    prompt: "Pick a marked hex, or a name",
    listed: "Pick a place, or anyone in sight",
    onMap: true,
    body: victims,
  },
  wards: { prompt: "Pick whom to protect", onMap: true, body: several },
  base: SOMEWHERE,
  hex: SOMEWHERE,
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

/** @param {Intent} intent */
export function draftName({ actor, option }) {
  return `draft ${actor.name}: ${option.verb}`;
}

/**
 * The piece that an aim names, unless it names a place.
 * @param {Board} board
 * @param {string} aim
 */
export function pieceNamed(board, aim) {
  if (board.places.some(({ name }) => name === aim)) return undefined;
  return board.present.find((one) => [aim, `${board.kingdom}/${aim}`].includes(one.id));
}

/**
 * @param {Board} board
 * @param {Aim} aim
 */
function aimEntry(board, { aim, at, chances }) {
  const end = Object.keys(chances).length > 0 && inBrief(chances);
  const piece = pieceNamed(board, aim);
  const place = board.places.find((one) => [one.name, one.at].includes(aim));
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
function victims(aiming) {
  const none = aiming.board.listed
    ? "There is nothing to aim it at this turn."
    : "It has no chance against anyone in range.";
  return named(aiming) || el("p", { class: "notice" }, none);
}

/** @param {Aiming} aiming */
function several({ board, option, aims, draft, choose }) {
  const box = (/** @type {Aim} */ aim) => {
    const checked = recall(draft)?.includes(aim.aim) ?? false;
    const tick = el("input", { type: "checkbox", name: "ward", value: aim.aim, checked });
    return el("li", {}, el("label", { class: "entry" }, tick, aimEntry(board, aim)));
  };
  const ticked = () => new FormData(boxes).getAll("ward");
  const boxes = form(
    () => choose(ticked().join(", ")),
    el("ul", { class: "bare entries", onchange: () => keep(draft, ticked()) }, aims.map(box)),
    el("button", { class: "primary sticky" }, `Next: up to ${option.most}, in one base`),
  );
  return boxes;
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
  control.value = recall(draft) ?? "";
  control.addEventListener("input", () => keep(draft, control.value));
  const next = () => choose(oneLine(control.value));
  return form(next, field(caption, control, help), el("button", { class: "primary" }, "Next"));
}
