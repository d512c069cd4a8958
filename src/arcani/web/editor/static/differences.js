/** How a draft of a running game differs from the entries that it was made from. */

import { subjectInWords } from "../../campaigns/static/play/words.js";
import { theme } from "../../static/wording.js";
import { swapped } from "./controls.js";

/** @import { Entries } from "./scenario.js" */

/** @typedef {Record<string, unknown>} Entry */
/**
 * @typedef {object} Difference An entry that was added, changed or removed.
 * @property {(typeof TABLES)[number]} table
 * @property {Entry} [before]
 * @property {Entry} [after]
 */

const TABLES = /** @type {const} */ ([
  "kingdoms",
  "places",
  "legions",
  "characters",
  "sightings",
  "dossiers",
]);

/**
 * Whether two states of a game's entries differ at all.
 * @param {Entries} seen
 * @param {Entries} now
 */
export function differ(seen, now) {
  return seen.battles !== now.battles || differences(seen, now).length > 0;
}

/**
 * Describe each change, in a line.
 * @param {Entries} seen
 * @param {Entries} now
 * @param {boolean} listed The game has a bare list of places.
 */
export function changesInWords(seen, now, listed) {
  const battles = now.battles === "table" ? "on the table" : "by dice";
  const lines = differences(seen, now).map((one) => inWords(one, listed));
  return seen.battles === now.battles ? lines : [`Battles are settled ${battles}`, ...lines];
}

/**
 * Make the changes from `seen` to `now` in later entries, and leave the rest of those as they are.
 * @param {Entries} seen
 * @param {Entries} now
 * @param {Entries} later
 * @returns {Entries}
 */
export function carriedOver(seen, now, later) {
  const result = { ...later, battles: (seen.battles === now.battles ? later : now).battles };
  for (const { table, before, after } of differences(seen, now)) {
    /** @type {Entry[]} */
    const entries = result[table];
    const there = entries.find((one) => identity(one) === identity(after ?? before ?? {}));
    if (before && !there) continue;
    const changed = after && { ...there, ...(before ? changedValues(before, after) : after) };
    Object.assign(result, { [table]: swapped(entries, there ?? {}, changed) });
  }
  return result;
}

/**
 * @param {Entries} seen
 * @param {Entries} now
 * @returns {Difference[]}
 */
function differences(seen, now) {
  return TABLES.flatMap((table) => {
    const [old, own] = [seen, now].map((entries) => byIdentity(entries[table] ?? []));
    return [...new Set([...old.keys(), ...own.keys()])]
      .map((key) => ({ table, before: old.get(key), after: own.get(key) }))
      .filter(
        ({ before, after }) =>
          !before || !after || Object.keys(changedValues(before, after)).length,
      );
  });
}

/**
 * @param {Difference} difference
 * @param {boolean} listed
 */
function inWords({ table, before, after }, listed) {
  const { kingdom, name, character, about, false: planted } = after ?? before ?? {};
  if (table === "dossiers")
    return `The ${planted ? "false " : ""}dossier on ${subjectInWords(String(about))} is ${after ? "written" : "removed"}`;
  if (table === "sightings") return `${kingdom} ${after ? "sight" : "lose sight of"} ${character}`;
  const who = kingdom ? `${name} of ${kingdom}` : name;
  if (!before || !after) return `${who} is ${after ? "added" : "removed"}`;
  const shown = (/** @type {unknown} */ value) =>
    typeof value === "number" ? value.toLocaleString("en") : (value ?? "none");
  /** @type {Record<string, string>} */
  const captions = {
    at: listed ? "place" : "hex",
    kind: "size",
    gold: theme.gold,
    "held-by": "captor",
  };
  const values = Object.entries(changedValues(before, after)).map(
    ([key, value]) => `${captions[key] ?? key} from ${shown(before[key])} to ${shown(value)}`,
  );
  return `${who}: ${values.join(", ")}`;
}

/**
 * @param {Entry} before
 * @param {Entry} after
 */
function changedValues(before, after) {
  const changed = Object.entries(after).filter(
    ([key, value]) => (value ?? null) !== (before[key] ?? null),
  );
  return Object.fromEntries(changed);
}

/** @param {Entry[]} entries */
function byIdentity(entries) {
  return new Map(entries.map((one) => [identity(one), one]));
}

/** @param {Entry} entry */
function identity({ kingdom, name, character, about, false: planted }) {
  return JSON.stringify([kingdom, name, character, about, Boolean(planted)]);
}
