/** The forms for a kingdom, a place, a legion and a character, and the card that lists a hex. */

import { capitalised, entry, menu } from "../../campaigns/static/map/board.js";
import { ApiError } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { button } from "../../static/ui.js";
import { askEntry, input, number, pair, select, swapped } from "./controls.js";
import { bases, whereIs, withKingdom, withLegion, withPlace } from "./edits.js";

/** @import { DrawnCharacter, DrawnKingdom, DrawnLegion, DrawnPlace } from "#routes" */
/** @import { Option } from "./controls.js" */
/** @import { Editor } from "./editor.js" */

const KINDS = ["city", "town", "village"];

/** @param {string[]} words @returns {Option[]} */
const spelt = (words) => words.map((word) => [word, capitalised(word)]);
const realms = (/** @type {Editor} */ { design }) => design.kingdoms.map(({ name }) => name);

/**
 * @param {Editor} editor
 * @param {DrawnKingdom} old
 */
export function editKingdom(editor, old) {
  const { design, draft } = editor;
  const capitals = design.places.filter(({ owner }) => !owner || owner === old.name);
  const fields = [
    input("Name", "name", old.name, { disabled: editor.isInPlay("kingdoms", old) }),
    number("Gold", "gold", old.gold),
    select("Capital", "capital", old.capital, [
      ["", "None yet"],
      ...capitals.map(({ name }) => name),
    ]),
  ];
  askEntry(old.name || "A new kingdom", old, fields, {
    save: (now) => draft.change(withKingdom(design, old, unique(now, old, design.kingdoms))),
    remove: design.kingdoms.includes(old) && (() => draft.change(withKingdom(design, old))),
  });
}

/**
 * @param {Editor} editor
 * @param {DrawnPlace} old
 */
export function editPlace(editor, old) {
  const { design, draft } = editor;
  const fields = [
    input("Name", "name", old.name, { disabled: editor.isInPlay("places", old) }),
    pair(select("Size", "kind", old.kind, spelt(KINDS)), input("Hex", "at", old.at)),
    select("Owner", "owner", old.owner, [["", "Nobody"], ...realms(editor)]),
  ];
  askEntry(old.name || "A new place", old, fields, {
    save: (now) =>
      draft.change(withPlace(design, old, onMap(editor, unique(now, old, design.places)))),
    remove: design.places.includes(old) && (() => draft.change(withPlace(design, old))),
  });
}

/**
 * @param {Editor} editor
 * @param {DrawnLegion} old
 */
export function editLegion(editor, old) {
  const { design, draft } = editor;
  const disabled = editor.isInPlay("legions", old);
  const fields = [
    input("Name", "name", old.name, { disabled }),
    pair(
      select("Kingdom", "kingdom", old.kingdom, realms(editor), { disabled }),
      input("Hex", "at", old.at),
    ),
  ];
  askEntry(old.name || "A new legion", old, fields, {
    save: (now) =>
      draft.change(withLegion(design, old, onMap(editor, unique(now, old, design.legions)))),
    remove: design.legions.includes(old) && (() => draft.change(withLegion(design, old))),
  });
}

/**
 * @param {Editor} editor
 * @param {DrawnCharacter} old
 */
export function editCharacter(editor, old) {
  const { design, draft, toolbox } = editor;
  const disabled = editor.isInPlay("characters", old);
  const anywhere = [...new Set(realms(editor).flatMap((kingdom) => bases(design, kingdom)))];
  const fields = [
    input("Name", "name", old.name, { disabled }),
    pair(
      select("Kingdom", "kingdom", old.kingdom, realms(editor), { disabled }),
      select("Rank", "rank", old.rank, Object.entries(toolbox.ranks)),
      number("Level, if an agent", "level", old.level || 1, { min: 1 }),
      select("Health", "health", old.health, spelt(toolbox.healths)),
    ),
    select("Where", "base", old.base, anywhere.sort()),
  ];
  const put = (/** @type {DrawnCharacter | undefined} */ now) =>
    draft.change({ characters: swapped(design.characters, old, now) });
  askEntry(old.name || "A new character", old, fields, {
    save: (now) =>
      put({ ...unique(now, old, design.characters), level: now.rank === "agent" ? now.level : 0 }),
    remove: design.characters.includes(old) && (() => put(undefined)),
  });
}

/**
 * @param {Editor} editor
 * @param {string} at
 * @returns {import("../../campaigns/static/map/table.js").Card}
 */
export function hexCard(editor, at) {
  const { design, toolbox } = editor;
  const places = design.places.filter((place) => place.at === at);
  const legions = design.legions.filter((legion) => legion.at === at);
  const people = design.characters.filter((one) => whereIs(design, one) === at);
  const kingdom = places[0]?.owner || legions[0]?.kingdom || realms(editor)[0];
  const [base] = bases(design, kingdom, at);
  const styled = (/** @type {DrawnCharacter} */ { rank, level }) =>
    level ? `Level ${level} agent` : toolbox.ranks[rank];
  const additions = [
    !places.length &&
      button("Add a place", () => editPlace(editor, { name: "", kind: "town", at, owner: "" })),
    kingdom && button("Add a legion", () => editLegion(editor, { name: "", kingdom, at })),
    kingdom &&
      base &&
      button("Add a character", () =>
        editCharacter(editor, { name: "", kingdom, rank: "agent", level: 1, base, health: "good" }),
      ),
  ];
  return {
    title: `${capitalised(design.terrain[at] ?? "off the map")}, ${at}`,
    body: [
      editor.faults
        .filter((fault) => editor.hexOf(fault) === at)
        .map(({ message }) => el("p", { class: "notice bad" }, message)),
      menu(
        places,
        (one) => entry(null, one.name, `${capitalised(one.kind)} of ${one.owner || "nobody"}`),
        (one) => editPlace(editor, one),
      ),
      menu(
        legions,
        (one) => entry(null, one.name, `Legion of ${one.kingdom}`),
        (one) => editLegion(editor, one),
      ),
      menu(
        people,
        (one) => entry(null, one.name, `${styled(one)} of ${one.kingdom}`),
        (one) => editCharacter(editor, one),
      ),
    ],
    foot: el("div", { class: "row" }, additions),
  };
}

/**
 * Entries refer to each other by name, so two that shared one could not be told apart again.
 * @template {{ name: string, kingdom?: string }} Entry
 * @param {Entry} now
 * @param {Entry} old
 * @param {Entry[]} list
 */
function unique(now, old, list) {
  const same = (/** @type {Entry} */ one) =>
    one !== old && one.kingdom === now.kingdom && one.name.toLowerCase() === now.name.toLowerCase();
  if (list.some(same)) throw new ApiError(422, `The name ${now.name} is taken. Choose another.`);
  return now;
}

/**
 * @template {{ at: string }} Entry
 * @param {Editor} editor
 * @param {Entry} now
 */
function onMap({ design }, now) {
  if (Object.hasOwn(design.terrain, now.at)) return now;
  throw new ApiError(422, `The map has no hex ${now.at}. Write its column and row, like 0304.`);
}
