/** What this device keeps for the page's link, so that it outlives a reload. */

import { token } from "./link.js";

// A part of the token tells links apart, and is too little to open one.
const prefixOf = (/** @type {string} */ owner) => `arcani ${owner.slice(0, 8)} `;
const PREFIX = prefixOf(token);

/** @type {Map<string, string>} Stands in where the browser's storage is off or full. */
const inMemory = new Map();

/**
 * @param {string} name
 * @returns {any} What was kept under that name, or null.
 */
export function recall(name) {
  const stored = inMemory.get(name) ?? inStorage((storage) => storage.getItem(PREFIX + name));
  return JSON.parse(stored ?? "null");
}

/**
 * Keep a value, or with null forget it. The answer is whether it would outlive a reload.
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  inMemory.delete(name);
  const text = JSON.stringify(value);
  if (value !== null && inStorage((storage) => storage.setItem(PREFIX + name, text)) !== null) {
    return true;
  }
  inStorage((storage) => storage.removeItem(PREFIX + name));
  if (value !== null) inMemory.set(name, text);
  return value === null;
}

/**
 * Keep a value for the page of another link to `recall`, if this browser ever opens it.
 * @param {string} link
 * @param {string} name
 * @param {unknown} value
 */
export function keepFor(link, name, value) {
  const key = prefixOf(link.split("#")[1]) + name;
  inStorage((storage) => storage.setItem(key, JSON.stringify(value)));
}

/** @param {string} start List, in order, the kept names that start so. */
export function namesFrom(start) {
  const ours = (inStorage(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  const names = [...ours.map((key) => key.slice(PREFIX.length)), ...inMemory.keys()];
  return names.filter((name) => name.startsWith(start)).sort();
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
