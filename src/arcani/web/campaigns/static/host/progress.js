/** How a campaign stands, in a line. */

/** @import { Status } from "#routes" */

export const together = new Intl.ListFormat("en-GB");

/** @param {Status} status */
export function progress({ outcome, awaited, battles_awaited: battles, waits_for_referee }) {
  if (outcome?.by === "draw") return `Over, drawn between ${together.format(outcome.winners)}.`;
  if (outcome) return `Over, won by ${together.format(outcome.winners) || "nobody"}.`;
  const waits = awaited.length > 4 ? [`${awaited.length} players`] : [...awaited];
  if (battles) waits.push(battles === 1 ? "a table battle" : `${battles} table battles`);
  if (waits.length) return `Awaiting ${together.format(waits)}.`;
  return waits_for_referee ? "Everyone is ready. It waits for the referee." : "Ready to resolve.";
}
