/** Changes to a design that reach beyond one entry. Each gives the parts that it changes. */

import { labelOf, numbers } from "../../campaigns/static/map/grid.js";
import { swapped } from "./controls.js";

/** @import { Design, DrawnCharacter, DrawnKingdom, DrawnLegion, DrawnPlace, Muster } from "#routes" */

/** @param {Design} design @returns {Muster} */
export function musterOf({ table_battles, kingdoms, places, legions, characters }) {
  return { table_battles, kingdoms, places, legions, characters };
}

/**
 * Where an entry stands. A character is with his base, and a kingdom at its capital.
 * @param {Design} design
 * @param {DrawnKingdom | DrawnPlace | DrawnLegion | DrawnCharacter} entry
 * @returns {string | undefined}
 */
export function whereIs({ places, legions }, entry) {
  if ("at" in entry) return entry.at;
  if ("capital" in entry) return places.find(({ name }) => name === entry.capital)?.at;
  const legion = legions.find(
    ({ name, kingdom }) => name === entry.base && kingdom === entry.kingdom,
  );
  return (legion ?? places.find(({ name }) => name === entry.base))?.at;
}

/**
 * The places and own legions where a character of that kingdom can be, in one hex or anywhere.
 * @param {Design} design
 * @param {string} kingdom
 * @param {string} [at]
 */
export function bases({ places, legions }, kingdom, at) {
  const all = [...places, ...legions.filter((legion) => legion.kingdom === kingdom)];
  return all.filter((base) => !at || base.at === at).map(({ name }) => name);
}

/**
 * @param {Design} design
 * @param {DrawnKingdom} old
 * @param {DrawnKingdom} [now] None to remove it, with its people and legions.
 * @returns {Partial<Design>}
 */
export function withKingdom({ kingdoms, places, legions, characters, sightings }, old, now) {
  const renamed = (/** @type {string} */ name) =>
    old.name && name === old.name ? (now?.name ?? "") : name;
  /** @type {<One extends { kingdom: string }>(list: One[]) => One[]} */
  const follow = (list) =>
    list.map((one) => ({ ...one, kingdom: renamed(one.kingdom) })).filter((one) => one.kingdom);
  const ownerOf = (/** @type {DrawnPlace} */ { name, owner }) =>
    now && name === now.capital ? now.name : renamed(owner);
  return {
    kingdoms: swapped(kingdoms, old, now),
    places: places.map((place) => ({ ...place, owner: ownerOf(place) })),
    legions: follow(legions),
    characters: follow(characters),
    sightings: follow(sightings).map((one) => ({ ...one, witness: renamed(one.witness) })),
  };
}

/**
 * @param {Design} design
 * @param {DrawnPlace} old
 * @param {DrawnPlace} [now]
 * @returns {Partial<Design>}
 */
export function withPlace(design, old, now) {
  const capitalOf = (/** @type {DrawnKingdom} */ { name, capital }) => {
    if (capital === old.name && capital) return now?.name ?? "";
    return capital || (now?.owner === name ? now.name : "");
  };
  const kingdoms = design.kingdoms.map((one) => ({ ...one, capital: capitalOf(one) }));
  const lodgers = (/** @type {DrawnCharacter} */ one) => one.base === old.name;
  const characters = rehoused({ ...design, kingdoms }, lodgers, now?.name);
  return { places: swapped(design.places, old, now), kingdoms, characters };
}

/**
 * @param {Design} design
 * @param {DrawnLegion} old
 * @param {DrawnLegion} [now]
 * @returns {Partial<Design>}
 */
export function withLegion(design, old, now) {
  const marching = (/** @type {DrawnCharacter} */ one) =>
    one.base === old.name && one.kingdom === old.kingdom;
  const base = now?.kingdom === old.kingdom ? now.name : undefined;
  return {
    legions: swapped(design.legions, old, now),
    characters: rehoused(design, marching, base),
  };
}

/**
 * With no new base they go to their capital.
 * @param {Design} design
 * @param {(one: DrawnCharacter) => boolean} moving
 * @param {string} [base]
 */
function rehoused({ characters, kingdoms }, moving, base) {
  const home = (/** @type {DrawnCharacter} */ one) =>
    base ?? kingdoms.find(({ name }) => name === one.kingdom)?.capital ?? "";
  return characters.map((one) => (moving(one) ? { ...one, base: home(one) } : one));
}

/**
 * The first column and row, and how many there are of each.
 * @param {Design["terrain"]} terrain
 */
export function extentOf(terrain) {
  const hexes = Object.keys(terrain).map(numbers);
  const [[left, columns], [top, rows]] = [0, 1].map((side) => {
    const used = [...new Set(hexes.map((hex) => hex[side]))];
    return [Math.min(...used), Math.max(...used) - Math.min(...used) + 1];
  });
  return { left, top, columns, rows };
}

/**
 * It grows or shrinks at the right and the foot. A hole in the map stays one.
 * @param {Design["terrain"]} terrain
 * @param {number} columns
 * @param {number} rows
 */
export function resized(terrain, columns, rows) {
  const old = extentOf(terrain);
  /** @type {Design["terrain"]} */
  const made = {};
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const at = labelOf([old.left + column, old.top + row]);
      const word = column < old.columns && row < old.rows ? terrain[at] : "plain";
      if (word) made[at] = word;
    }
  }
  return made;
}
