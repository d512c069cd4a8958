/** What the pages keep on the device through `static/kept.js`, such as the editor's draft. */

// A change that waits to be sent is no draft, and a restore must not send it again.
const DRAFT = /^arcani \w{8} (?!unsent )/;
const WORK = /^arcani \w{8} (design|site$|draft )/;

/** @param {string | null} key Whether that is a draft of some work, and not just a preference. */
export const isWork = (key) => WORK.test(key ?? "");

/** @returns {Record<string, string>} */
export function drafts() {
  return Object.fromEntries(Object.entries(localStorage).filter(([key]) => DRAFT.test(key)));
}

/**
 * Put back a backup's drafts, over any of the same name. Gives whether there was room for all.
 * @param {Record<string, string>} saved
 */
export function restoreDrafts(saved) {
  try {
    for (const [key, value] of Object.entries(saved)) {
      if (DRAFT.test(key)) localStorage.setItem(key, value);
    }
    return true;
  } catch {
    return false;
  }
}
