/** Where the pages are: at a server's root, or in the pocket edition's frame under any folder. */

/** @type {import("../pocket/shell/shell.js").Shell | undefined} */
const shell = Object(window).shell;

/** There is no server, and so no other device to share a link with. */
export const POCKET = Boolean(shell);

const ROOT = shell?.root ?? location.origin;

/** This page's root-relative path and query. */
export function here() {
  return (location.origin + location.pathname).slice(ROOT.length) + location.search;
}

/** @param {string} path Root-relative. */
export const rooted = (path) => ROOT + path;

/** @param {string} path Root-relative. Gives the address to hand to someone else. */
export const publicAddress = (path) => shell?.addressOf(path) ?? rooted(path);

/**
 * @param {string} path Root-relative.
 * @param {{ instead?: boolean }} [how] With `instead`, Back does not return to this page.
 */
export function goTo(path, { instead = false } = {}) {
  location[instead ? "replace" : "assign"](rooted(path));
}

/**
 * Whether Arcani gave this answer, and not a proxy, a tunnel that is down or a hall's login page.
 * @param {Response} response
 */
export const isOwnAnswer = (response) => POCKET || response.headers.has("Arcani-Answer");
