/** How a campaign stands, in a line. */

/**
 * @typedef {object} Status
 * @property {string} name
 * @property {string} title
 * @property {number} turn
 * @property {{ winners: string[] } | null} outcome
 * @property {boolean} practice
 * @property {string} commitment
 * @property {boolean} when_ready
 * @property {string[]} kingdoms
 * @property {string[]} out
 * @property {Record<string, string>} bots
 * @property {string[]} awaited
 * @property {number} battles_awaited
 */

const together = new Intl.ListFormat("en-GB");

/** @param {Status} status */
export function progress({ outcome, awaited, battles_awaited: battles }) {
  if (outcome) return `Over, won by ${together.format(outcome.winners) || "nobody"}.`;
  const waits = awaited.length > 4 ? [`${awaited.length} kingdoms`] : [...awaited];
  if (battles) waits.push(battles === 1 ? "a table battle" : `${battles} table battles`);
  return waits.length ? `Awaiting ${together.format(waits)}.` : "Ready to resolve.";
}
