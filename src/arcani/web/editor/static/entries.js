/** The forms for a kingdom, a place, a legion and a character, in the editor and on the Full map. */

import { campaign } from "../../campaigns/static/host/paths.js";
import { arms, capitalised, entry, menu, nameOf } from "../../campaigns/static/map/board.js";
import { hexCard } from "../../campaigns/static/map/table.js";
import { ApiError } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { drafted } from "../../static/drafts.js";
import { send } from "../../static/outbox.js";
import { ask, button } from "../../static/ui.js";
import { theme, titled } from "../../static/wording.js";
import { askEntry, input, number, pair, select, tick } from "./controls.js";
import { dossierFields, withTexts } from "./dossiers.js";
import {
  bases,
  fullName,
  subjectOf,
  withCharacter,
  withKingdom,
  withLegion,
  withPlace,
} from "./scenario.js";

/** @import { Board, Piece, Toolbox } from "#routes" */
/** @import { GameMap } from "../../campaigns/static/map/map.js" */
/** @import { Child } from "../../static/dom.js" */
/** @import { Option } from "./controls.js" */
/** @import { Texts } from "./dossiers.js" */
/** @import { Character, Entries, Kingdom, Legion, Place, Tables } from "./scenario.js" */

/** @typedef {{ turn: number, seen: Entries }} Running A game as it stood before the host's changes. */

/**
 * @typedef {object} Editing What the forms need from their page.
 * @property {Entries} scenario
 * @property {Running} [running]
 * @property {Toolbox} toolbox
 * @property {GameMap} map
 * @property {Board} board
 * @property {(parts: Partial<Entries>, name: string) => unknown} change Takes the edited tables.
 * @property {boolean} [immediate] Each change is made in the game at once, and cannot be undone.
 */

export const EDIT_ROUTE = "POST /api/host/campaigns/{campaign}/secrets/scenario";
const KINDS = ["city", "town", "village"];

/** @param {string[]} words @returns {Option[]} */
const captioned = (words, caption = capitalised) => words.map((word) => [word, caption(word)]);
const realms = (/** @type {Editing} */ { scenario }) => scenario.kingdoms.map(({ name }) => name);

/**
 * Edit the running game. The server applies only what differs between `seen` and `now`.
 * @param {string} what Names the change while it waits for the network.
 * @param {Running} running
 * @param {Entries} now
 */
export function sendEdit(what, { turn, seen }, now) {
  return send(what, EDIT_ROUTE, { campaign, body: { turn, seen, now } });
}

/**
 * @param {Editing} editing
 * @param {Kingdom} old
 */
export function editKingdom(editing, old) {
  const { scenario, running, board } = editing;
  const { treasuries, spies } = board.switches;
  const byTheRule = { required: false, help: "Leave it empty to follow the rule starting-gold." };
  const gift = el(
    "details",
    {},
    el("summary", {}, `Give out ${theme.gold}`),
    number(theme.Gold, "gold", old.gold, { help: "Orders then cost fees, from the next turn." }),
  );
  const capitals = scenario.places.filter(({ owner }) => !owner || owner === old.name);
  const fields = [
    treasuries
      ? number(theme.Gold, "gold", old.gold, running ? {} : byTheRule)
      : spies && running && gift,
    (board.switches.capitals || old.capital) &&
      select("Capital", "capital", old.capital, [
        ["", spies ? "None" : "None yet"],
        ...capitals.map(({ name }) => name),
      ]),
  ];
  // Null has the kingdom's first place become its capital, and "" is no capital.
  const none = spies ? "" : null;
  openForm(editing, "kingdoms", old, fields, (now) =>
    withKingdom(scenario, old, now && { ...now, capital: now.capital || none }),
  );
}

/**
 * @param {Editing} editing
 * @param {Place} old
 */
export function editPlace(editing, old) {
  const { scenario } = editing;
  const fields = [
    pair(
      select("Size", "kind", old.kind, captioned(KINDS, titled)),
      !editing.board.listed && input("Hex", "at", old.at),
    ),
    select("Owner", "owner", old.owner, [["", "Nobody"], ...realms(editing)]),
  ];
  openForm(editing, "places", old, fields, (now) =>
    withPlace(scenario, old, now && { ...now, owner: now.owner || null }),
  );
}

/**
 * @param {Editing} editing
 * @param {Legion} old
 */
export function editLegion(editing, old) {
  const { scenario } = editing;
  const places = scenario.places.map(({ name }) => name);
  const where = editing.board.listed
    ? select("At", "at", old.at, places)
    : input("Hex", "at", old.at);
  const fields = [pair(kingdomField(editing, "legions", old), where)];
  openForm(editing, "legions", old, fields, (now) => withLegion(scenario, old, now));
}

/**
 * @param {Editing} editing
 * @param {Character} old
 */
export function editCharacter(editing, old) {
  const { scenario, toolbox } = editing;
  // A dead man's base may be gone, and must not change unless the host chooses another.
  const anywhere = [old.base ?? [], ...realms(editing).map((one) => bases(scenario, one))].flat();
  const sightings = scenario.sightings.filter(({ character }) => character === fullName(old));
  const rivals = realms(editing).filter((kingdom) => !old.name || kingdom !== old.kingdom);
  const witnesses = rivals.map((kingdom) => {
    const sighted = sightings.some((one) => one.kingdom === kingdom);
    return tick(kingdom, `sighted by ${kingdom}`, sighted);
  });
  const fields = [
    pair(
      kingdomField(editing, "characters", old),
      select("Rank", "rank", old.rank, captioned(toolbox.ranks, titled)),
      number(`Level, if ${theme.an_agent}`, "level", old.level ?? 1, { min: 1 }),
      select("Health", "health", old.health, captioned(toolbox.healths)),
    ),
    select("Base", "base", old.base, [...new Set(anywhere)].sort()),
    (editing.board.switches.captives || old["held-by"]) &&
      select("Held captive by", "held-by", old["held-by"], [["", "Nobody"], ...rivals]),
    el("details", {}, el("summary", {}, "Who has sighted him"), pair(witnesses)),
  ];
  openForm(editing, "characters", old, fields, (form) => {
    if (!form) return withCharacter(scenario, old);
    const { name, kingdom, rank, level, base, health } = form;
    const now = {
      name,
      kingdom,
      rank,
      level: rank === "agent" ? level : null,
      base,
      health,
      "held-by": form["held-by"] || null,
    };
    const ticked = realms(editing).filter((one) => Reflect.get(form, `sighted by ${one}`));
    return withCharacter(scenario, old, now, ticked);
  });
}

/**
 * Open the form of the character or legion that a counter stands for.
 * @param {Editing} editing
 * @param {Piece} piece
 */
export function editPiece(editing, piece) {
  const { characters, legions } = editing.scenario;
  const character = piece.rank && characters.find((one) => fullName(one) === piece.id);
  const legion = legions.find((one) => fullName(one) === piece.id);
  if (character) editCharacter(editing, character);
  else if (legion) editLegion(editing, legion);
}

/**
 * The card of a hex, on which all that is there can be changed and more can be added.
 * @param {Editing} editing
 * @param {string} at
 * @returns {import("../../campaigns/static/map/table.js").Card}
 */
export function editableHexCard(editing, at) {
  const { scenario, map, board } = editing;
  // On a list the hexes are only the board's, and the entries go by the place's name.
  const where = nameOf(board, at);
  const places = scenario.places.filter((place) => (place.at ?? place.name) === where);
  const legion = scenario.legions.find((one) => one.at === where);
  const kingdom = places[0]?.owner ?? legion?.kingdom ?? realms(editing)[0];
  const [base] = board.listed ? [where] : bases(scenario, kingdom, at);
  const recruit = { name: "", kingdom, rank: "agent", base, health: "good" };
  const buttons = [
    places.map((place) => button(`Edit ${place.name}`, () => editPlace(editing, place))),
    !places.length &&
      button("Add a place", () => editPlace(editing, { name: "", kind: "town", at })),
    kingdom &&
      button(`Add ${theme.a_legion}`, () => editLegion(editing, { name: "", kingdom, at: where })),
    kingdom && base && button("Add a character", () => editCharacter(editing, recruit)),
  ];
  const card = hexCard(map.ground, board, at, (piece) => editPiece(editing, piece));
  return { ...card, foot: el("div", { class: "row" }, ...buttons) };
}

/**
 * Open the form of whatever a dossier is about.
 * @param {Editing} editing
 * @param {string} about
 */
export function editSubject(editing, about) {
  const { places, legions, characters } = editing.scenario;
  const isIt = (/** @type {Place | Legion | Character} */ one) => subjectOf(one) === about;
  const [place, legion, character] = [places.find(isIt), legions.find(isIt), characters.find(isIt)];
  if (place) editPlace(editing, place);
  else if (legion) editLegion(editing, legion);
  else if (character) editCharacter(editing, character);
}

/**
 * List the captives, who have no counter on the map.
 * @param {{ scenario: Entries, board: Board }} shown
 * @param {(one: Character) => unknown} choose
 * @returns {Child[]}
 */
export function heldList({ scenario, board }, choose) {
  const held = scenario.characters.filter((one) => one["held-by"] && one.health !== "dead");
  const line = (/** @type {Character} */ { name, rank, kingdom, "held-by": captor }) =>
    entry(arms(board, kingdom), name, `${titled(rank)} of ${kingdom} · held by ${captor}`);
  return held.length ? [el("h2", {}, "Captives"), menu(held, line, choose)] : [];
}

/**
 * List the dead, who have no counter on the map.
 * @param {{ scenario: Entries, board: Board }} shown
 * @param {(one: Character) => unknown} choose
 * @returns {Child[]}
 */
export function deadList({ scenario, board }, choose) {
  const dead = scenario.characters.filter(({ health }) => health === "dead");
  const line = (/** @type {Character} */ { name, rank, kingdom, base }) =>
    entry(arms(board, kingdom), name, `Dead ${titled(rank).toLowerCase()} of ${kingdom} · ${base}`);
  return dead.length ? [el("h2", {}, "The dead"), menu(dead, line, choose)] : [];
}

/**
 * Open the dialog of one entry, with its name above the other fields.
 * @template {Tables[keyof Tables][0]} Entry
 * @param {Editing} editing
 * @param {keyof Tables} table
 * @param {Entry} old One with no name is being added.
 * @param {Child[]} fields
 * @param {(now?: Entry) => Partial<Entries>} tablesWith The tables with it changed, or removed.
 */
function openForm(editing, table, old, fields, tablesWith) {
  const others = editing.scenario[table].filter((one) => one !== old);
  const subject = (/** @type {Entry} */ one) => subjectOf(/** @type {Place} */ (one));
  const hasDossiers = table !== "kingdoms" && editing.board.switches.dossiers;
  const save = (/** @type {Entry & Texts} */ { dossier, "false dossier": lie, ...typed }) => {
    const now = /** @type {Entry} */ (/** @type {unknown} */ (typed));
    // Entries refer to each other by name, so two that shared one could not be told apart again.
    if (others.some((one) => identity(one) === identity(now)))
      throw new ApiError(422, `The name ${now.name} is taken. Choose another.`);
    if (
      !editing.board.listed &&
      "at" in now &&
      !Object.hasOwn(editing.map.ground.terrain, `${now.at}`)
    )
      throw new ApiError(422, `The map has no hex ${now.at}. Write its column and row, like 0304.`);
    const tables = tablesWith(now);
    if (hasDossiers) {
      const texts = { dossier, "false dossier": lie };
      tables.dossiers = withTexts(tables.dossiers ?? [], subject(now), texts);
    }
    return editing.change(tables, now.name);
  };
  const remove = () => editing.change(tablesWith(), old.name);
  const warning = el("p", {}, "This cannot be undone. Whoever can see it is told.");
  const confirm = () => ask(`Remove ${old.name}?`, "Remove", remove, warning);
  const name = !isInPlay(editing, table, old) && input("Name", "name", old.name);
  const asking = askEntry(
    old.name || `A new ${theme[table.slice(0, -1)]}`,
    /** @type {Entry & Texts} */ (old),
    [name, ...fields, hasDossiers && dossierFields(editing.scenario.dossiers, subject(old))],
    {
      verb: editing.immediate ? "Make the change" : "Done",
      save,
      remove: Boolean(old.name) && (editing.immediate ? confirm : remove),
    },
  );
  // A new entry has no name yet, so its form goes by where it was opened.
  const which = old.name ? identity(old) : (Reflect.get(old, "at") ?? Reflect.get(old, "base"));
  if (editing.immediate) drafted(`${campaign} ${table} ${which}`, asking);
}

/**
 * @param {Editing} editing
 * @param {keyof Tables} table
 * @param {Legion | Character} old
 */
function kingdomField(editing, table, old) {
  const disabled = isInPlay(editing, table, old);
  const options = disabled ? [old.kingdom] : realms(editing);
  return select(theme.Kingdom, "kingdom", old.kingdom, options, { disabled });
}

/**
 * Whether the running game has this entry already, so that its name and kingdom cannot change.
 * @param {Editing} editing
 * @param {keyof Tables} table
 * @param {{ name: string, kingdom?: string }} entry
 */
function isInPlay({ running }, table, entry) {
  return running?.seen[table].some((one) => identity(one) === identity(entry));
}

/** @param {{ name: string, kingdom?: string }} entry */
function identity({ kingdom = "", name }) {
  return fullName({ kingdom, name }).toLowerCase();
}
