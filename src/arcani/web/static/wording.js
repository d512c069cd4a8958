/** The theme's words, as slots for the page's sentences: `${theme.gold}`, `${theme.Cities}`. */

/** @type {Record<string, string>} */
let renamed = {};

/**
 * Each slot is spelled as Rome would say it, so one that the theme leaves alone is its own word.
 * @type {Record<string, string>}
 */
export const theme = new Proxy(
  {},
  { get: (_, slot) => renamed[String(slot)] ?? String(slot).replaceAll("_", " ") },
);

/**
 * Fill the slots with these words from now on.
 * @param {Record<string, string>} slots The `theme_slots` of an answer from the server.
 */
export function useTheme(slots) {
  renamed = slots;
}

/**
 * The theme's title for a rank or a kind of place: `captain-major` might be `Major`.
 * @param {string} key
 */
export function titled(key) {
  const parts = key.split("-").map((part) => part.charAt(0).toUpperCase() + part.slice(1));
  return theme[parts.join("_")];
}

/**
 * Fill the slots of a template that the server sent as it stands.
 * @param {string} template Such as `A hired {theme.agent}'s level.`
 */
export const filled = (template) => template.replace(/\{theme\.(\w+)\}/g, (_, slot) => theme[slot]);
