/** Times and deadlines, on the reader's own clock. */

/** @import { Deadline } from "#routes" */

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
