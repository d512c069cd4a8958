/** A scenario in its file's shape: its types, and the changes that reach beyond one entry. */

import { labelOf, numbers } from "../../campaigns/static/map/grid.js";
import { swapped } from "./controls.js";

/** @import { Backdrop, CharacterEntry, DossierEntry, KingdomEntry, LegionEntry, MapTable, MissionTable, PlaceEntry, SightingEntry, VictoryTable } from "#routes" */

// The server's writer gives these keys, though a file may leave them out.
/** @typedef {KingdomEntry & { gold: number | null }} Kingdom With null, the rule gives its gold. */
/** @typedef {PlaceEntry & { kind: string }} Place On a list of places it has no hex. */
/** @typedef {LegionEntry & { kingdom: string, at: string }} Legion On a list, `at` names a place. */
/** @typedef {CharacterEntry & { kingdom: string, rank: string, health: string }} Character */
/** @typedef {MapTable & Required<Pick<MapTable, "layout" | "impassable" | "terrain">>} Land */
/** @typedef {{ kingdoms: Kingdom[], places: Place[], legions: Legion[], characters: Character[] }} Tables */
/** @typedef {Tables & { battles: "dice" | "table", sightings: SightingEntry[], dossiers: DossierEntry[] }} Entries */

/**
 * @typedef {object} Settings
 * @property {string} name
 * @property {number} edition
 * @property {boolean} [spies]
 * @property {string | { name: string, words: Record<string, string[]> } | null} theme
 * @property {Record<string, number> & { missions?: Record<string, MissionTable> }} intrigue
 * @property {Backdrop | null} picture It names a stored picture, where the file has its data.
 * @property {Land | null} map With none, there is a bare list of places.
 * @property {VictoryTable} victory
 */
/** @typedef {Entries & Settings} Scenario */

/**
 * The part of a scenario that can also change in a running game.
 * @param {Entries} scenario
 */
export function entriesOf({ battles, kingdoms, places, legions, characters, sightings, dossiers }) {
  return { battles, kingdoms, places, legions, characters, sightings, dossiers };
}

/**
 * A draft as the server's routes take it.
 * @param {Scenario} draft
 */
export const asBody = ({ picture, ...scenario }) => ({ scenario, picture });

/** @param {{ kingdom: string, name: string }} one */
export const fullName = ({ kingdom, name }) => `${kingdom}/${name}`;

/**
 * What a dossier calls its subject.
 * @param {Place | Legion | Character} one
 */
export const subjectOf = (one) => ("kingdom" in one ? fullName(one) : one.name);

/**
 * The hex of an entry. A character is with his base, and a kingdom at its capital.
 * @param {Entries} entries
 * @param {Kingdom | Place | Legion | Character} entry
 * @returns {string | null | undefined}
 */
export function whereIs({ places, legions }, entry) {
  if ("gold" in entry) return places.find(({ name }) => name === entry.capital)?.at;
  if (!("rank" in entry)) return entry.at;
  const legion = legions.find(
    ({ name, kingdom }) => name === entry.base && kingdom === entry.kingdom,
  );
  return (legion ?? places.find(({ name }) => name === entry.base))?.at;
}

/**
 * The places and own legions where a character of that kingdom can be, in one hex or anywhere.
 * @param {Entries} entries
 * @param {string} kingdom
 * @param {string} [at]
 */
export function bases({ places, legions }, kingdom, at) {
  const all = [...places, ...legions.filter((legion) => legion.kingdom === kingdom)];
  return all.filter((base) => !at || base.at === at).map(({ name }) => name);
}

/**
 * The tables with a kingdom added or changed, or with no `now` removed with its people.
 * @param {Entries} entries
 * @param {Kingdom} old
 * @param {Kingdom} [now]
 */
export function withKingdom(entries, old, now) {
  const { kingdoms, places, legions, characters, sightings, dossiers } = entries;
  const renamed = (/** @type {string} */ name) => (name === old.name ? (now?.name ?? "") : name);
  /** @type {<One extends { kingdom: string }>(list: One[]) => One[]} */
  const follow = (list) =>
    list.map((one) => ({ ...one, kingdom: renamed(one.kingdom) })).filter((one) => one.kingdom);
  const ownerOf = (/** @type {Place} */ { name, owner }) =>
    now && name === now.capital ? now.name : (owner && renamed(owner)) || null;
  const captorOf = (/** @type {Character} */ one) =>
    one["held-by"] ? { ...one, "held-by": renamed(one["held-by"]) || null } : one;
  const abandoned = places.filter(({ owner }) => !now && owner === old.name).map(subjectOf);
  return {
    kingdoms: swapped(kingdoms, old, now),
    places: places.map((place) => ({ ...place, owner: ownerOf(place) })),
    legions: follow(legions),
    characters: follow(characters).map(captorOf),
    dossiers: dossiers
      .map((one) => ({ ...one, about: one.about.replace(/^[^/]*(?=\/)/, renamed) }))
      .filter((one) => !one.about.startsWith("/") && !(one.false && abandoned.includes(one.about))),
    sightings: follow(sightings)
      .map((one) => ({ ...one, character: one.character.replace(/^[^/]*/, renamed) }))
      .filter((one) => !one.character.startsWith("/")),
  };
}

/**
 * The tables with a place added, changed or removed. Capitals, bases and dossiers follow it.
 * @param {Entries} entries
 * @param {Place} old
 * @param {Place} [now]
 */
export function withPlace(entries, old, now) {
  const capitalOf = (/** @type {Kingdom} */ { name, capital }) => {
    if (capital === old.name) return now?.name;
    return capital ?? (now?.owner === name ? now.name : null);
  };
  const kingdoms = entries.kingdoms.map((one) => ({ ...one, capital: capitalOf(one) }));
  const places = swapped(entries.places, old, now);
  const there = (/** @type {Character} */ one) => one.base === old.name;
  return {
    places,
    kingdoms,
    legions: entries.legions.map((one) =>
      now && one.at === old.name ? { ...one, at: now.name } : one,
    ),
    characters: rehoused({ ...entries, kingdoms, places }, there, now?.name),
    dossiers: refiled(entries.dossiers, old, now),
  };
}

/**
 * The tables with a legion added, changed or removed. Those who march with it follow.
 * @param {Entries} entries
 * @param {Legion} old
 * @param {Legion} [now]
 */
export function withLegion(entries, old, now) {
  const marching = (/** @type {Character} */ one) =>
    one.base === old.name && one.kingdom === old.kingdom;
  const base = now?.kingdom === old.kingdom ? now.name : undefined;
  return {
    legions: swapped(entries.legions, old, now),
    characters: rehoused(entries, marching, base),
    dossiers: refiled(entries.dossiers, old, now),
  };
}

/**
 * The tables with a character added, changed or removed.
 * @param {Entries} entries
 * @param {Character} old
 * @param {Character} [now]
 * @param {string[]} [witnesses] The kingdoms that have sighted him.
 */
export function withCharacter({ characters, sightings, dossiers }, old, now, witnesses = []) {
  const others = sightings.filter(({ character }) => character !== fullName(old));
  const own = witnesses.flatMap((kingdom) =>
    now && now.health !== "dead" && !now["held-by"] && kingdom !== now.kingdom
      ? { kingdom, character: fullName(now) }
      : [],
  );
  return {
    characters: swapped(characters, old, now),
    sightings: [...others, ...own],
    dossiers: refiled(dossiers, old, now),
  };
}

/**
 * The dossiers with those on a subject put under its new name, or with no `now` dropped.
 * @template {Place | Legion | Character} Subject
 * @param {DossierEntry[]} dossiers
 * @param {Subject} old
 * @param {Subject} [now]
 */
function refiled(dossiers, old, now) {
  return dossiers.flatMap((one) => {
    if (one.about !== subjectOf(old)) return one;
    return now ? { ...one, about: subjectOf(now) } : [];
  });
}

/**
 * The characters with some moved to a new base, or with none given the living to their capital or
 * another place of their own.
 * @param {Entries} entries
 * @param {(one: Character) => boolean} moving
 * @param {string} [base]
 * @returns {Character[]}
 */
function rehoused({ characters, kingdoms, places }, moving, base) {
  const home = (/** @type {Character} */ one) =>
    one.health === "dead"
      ? one.base
      : kingdoms.find(({ name }) => name === one.kingdom)?.capital ||
        places.find(({ owner }) => owner === one.kingdom)?.name;
  return characters.map((one) => (moving(one) ? { ...one, base: base ?? home(one) } : one));
}

/** @param {Land} map */
export const firstHex = (map) => labelOf([map["first-column"] ?? 1, map["first-row"] ?? 1]);

/**
 * The map with these hexes given one terrain.
 * @param {Land} map
 * @param {Set<string>} hexes
 * @param {string} word
 */
export function painted(map, hexes, word) {
  const terrain = terrainWhere(map, (at) => !hexes.has(at));
  if (word !== "plain") terrain[word] = [...(terrain[word] ?? []), ...hexes];
  return { ...map, terrain };
}

/**
 * The map grown or shrunk at the right and the foot.
 * @param {Land} map
 * @param {number} columns
 * @param {number} rows
 */
export function resized(map, columns, rows) {
  const [left, top] = numbers(firstHex(map));
  const inside = (/** @type {string} */ at) => {
    const [column, row] = numbers(at);
    return column < left + columns && row < top + rows;
  };
  const holes = map.holes?.filter(inside);
  return { ...map, columns, rows, holes, terrain: terrainWhere(map, inside) };
}

/**
 * The map's lists of terrain, with only the hexes that pass the test.
 * @param {Land} map
 * @param {(at: string) => boolean} test
 * @returns {Land["terrain"]}
 */
function terrainWhere({ terrain }, test) {
  const lists = Object.entries(terrain).map(([word, hexes]) => [word, hexes.filter(test)]);
  return Object.fromEntries(lists.filter(([, hexes]) => hexes.length));
}
