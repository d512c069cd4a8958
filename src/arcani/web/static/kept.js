/** What this device keeps for the page's link, so that it outlives a reload. */

import { token } from "./link.js";

// A part of the token tells links apart, and is too little to open one.
const prefixOf = (/** @type {string} */ owner) => `arcani ${owner.slice(0, 8)} `;
const PREFIX = prefixOf(token);

/** @type {Map<string, string>} Stands in where the browser's storage is off or full. */
const inMemory = new Map();

/**
 * @param {string} name
 * @param {string} [owner] As for `keep`.
 * @returns {any} What was kept under that name, or null.
 */
export function recall(name, owner = token) {
  const key = prefixOf(owner) + name;
  const stored = inMemory.get(key) ?? inStorage((storage) => storage.getItem(key));
  return JSON.parse(stored ?? "null");
}

/**
 * Keep a value, or with null forget it. The answer is whether it would outlive a reload.
 * @param {string} name
 * @param {unknown} value
 * @param {string} [owner] Another link's token, or a game's commitment to keep it for all its links.
 */
export function keep(name, value, owner = token) {
  const key = prefixOf(owner) + name;
  inMemory.delete(key);
  const text = JSON.stringify(value);
  if (value !== null && inStorage((storage) => storage.setItem(key, text)) !== null) return true;
  inStorage((storage) => storage.removeItem(key));
  if (value !== null) inMemory.set(key, text);
  return value === null;
}

/** @param {string} start List, in order, the kept names that start so. */
export function namesFrom(start) {
  const keys = [...(inStorage(Object.keys) ?? []), ...inMemory.keys()];
  const found = keys.filter((key) => key.startsWith(PREFIX + start));
  return found.map((key) => key.slice(PREFIX.length)).sort();
}

/**
 * Use localStorage, or return null if it is off or full.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
