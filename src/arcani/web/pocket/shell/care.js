/** Asks the browser not to clear its storage, and tracks changes since the last backup. */

const DAYS_OF_GRACE = 3;
const DAY_MS = 86_400_000;
// The shell and the frame load this file from different addresses, and must agree.
const KEY = `arcani ${top?.location.pathname.replace(/index\.html$/, "")} backup`;

/** @typedef {{ taken?: number, changedSince?: number }} Care Each in milliseconds since 1970. */

export const INSTALLED = Boolean(
  top?.matchMedia("(display-mode: standalone)").matches || Object(top?.navigator).standalone,
);

/** Safari deletes a tab's storage after seven days' use with no visit. So do an iPhone's others. */
export const IN_SAFARI_TAB = navigator.vendor.startsWith("Apple") && !INSTALLED;

let askedToPersist = false;

/** @returns {Care} */
export function care() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

export function noteChange() {
  keep({ changedSince: Date.now(), ...care() });
  if (!askedToPersist) navigator.storage?.persist?.();
  askedToPersist = true;
}

export function noteBackup() {
  keep({ taken: Date.now() });
}

/** Whether changes have waited too long for a backup. In Safari, any visit may be the last. */
export function backupIsOverdue() {
  const { changedSince } = care();
  if (changedSince === undefined) return false;
  return IN_SAFARI_TAB || Date.now() - changedSince > DAYS_OF_GRACE * DAY_MS;
}

/** @param {Care} value */
function keep(value) {
  try {
    localStorage.setItem(KEY, JSON.stringify(value));
  } catch {
    // With no room for this note, the worst is one more reminder.
  }
}
