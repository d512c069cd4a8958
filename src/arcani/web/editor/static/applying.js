/** Making a draft's changes in the running game. They may wait for the network, even past a reload. */

import { campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { recall } from "../../static/kept.js";
import { outbox, unsent } from "../../static/outbox.js";
import { goTo } from "../../static/site.js";
import { differ } from "./differences.js";
import { forget } from "./draft.js";
import { EDIT_ROUTE, sendEdit } from "./entries.js";
import { DRAFT } from "./opening.js";
import { entriesOf } from "./scenario.js";

/** @import { Running } from "./entries.js" */
/** @import { Scenario } from "./scenario.js" */

const WHAT = "The editor's changes";

/**
 * @param {Running} running
 * @param {Scenario} scenario
 */
export function apply(running, scenario) {
  return sendEdit(WHAT, running, entriesOf(scenario));
}

/** Whether the changes are in the outbox, and so can be neither discarded nor sent again. */
export function isBeingApplied() {
  return unsent(EDIT_ROUTE).some(isOurs);
}

/** @param {{ what: string, given: { campaign: string } }} change */
function isOurs({ what, given }) {
  return what === WHAT && given.campaign === campaign;
}

outbox.addEventListener("saved", (event) => {
  const { change } = /** @type {CustomEvent} */ (event).detail;
  if (!isOurs(change)) return;
  const kept = recall(DRAFT);
  // The editor opens on the game as it now stands, and offers what the host has changed meanwhile.
  if (kept && differ(change.given.body.now, kept)) return location.reload();
  forget(DRAFT);
  goTo(campaignPage(campaign, "secrets"));
});
