/** Times and deadlines, on the reader's own clock. */

/** @import { Deadline } from "#routes" */

const DAY_MS = 86_400_000;
const OWN_CLOCK = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

/** @param {string} moment */
export const ownTime = (moment) => OWN_CLOCK.format(new Date(moment));

/** @param {Deadline} deadline */
export function deadlineInWords({ at, held }) {
  if (!at) return "Deadline paused";
  return held ? "Overdue: waits for a table battle" : `Due ${ownTime(at)}`;
}

/**
 * Such as `today`, `yesterday` or `12 days ago`.
 * @param {string | number} moment
 */
export function ageInWords(moment) {
  const midnight = (/** @type {Date} */ day) => day.setHours(0, 0, 0, 0);
  const days = Math.round((midnight(new Date(moment)) - midnight(new Date())) / DAY_MS);
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(days, "day");
}
