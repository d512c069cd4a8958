/** The draft that the editor opens with: one that this device kept, or a new one. */

import { ANSWERS, campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { api } from "../../static/api.js";
import { keep, recall } from "../../static/kept.js";
import { withLink } from "../../static/link.js";
import { persistently } from "../../static/retry.js";
import { goTo } from "../../static/site.js";
import { toast } from "../../static/ui.js";
import { askBeginning } from "./beginning.js";
import { carriedOver, differ } from "./differences.js";
import { Draft, forget, originOf } from "./draft.js";
import { entriesOf } from "./scenario.js";

/** @import { Toolbox } from "#routes" */
/** @import { Running } from "./entries.js" */
/** @import { Scenario } from "./scenario.js" */

/** @typedef {{ draft: Draft<Scenario>, running?: Running }} Opened */

export const DRAFT = `design ${campaign}`;

/**
 * @param {Toolbox} toolbox
 * @param {Element} holder Where to say that a draft was left.
 * @returns {Promise<Opened>}
 */
export async function openDraft(toolbox, holder) {
  if (campaign) return openGame(holder);
  const [kept, answers] = [keptDraft(), recall(ANSWERS)];
  keep(ANSWERS, null);
  const begun = (answers || !kept) && (await firstDraft(toolbox, answers ?? {}));
  const draft = new Draft(DRAFT, kept ?? begun);
  // Undo brings back the draft that the new one replaces.
  if (kept && begun) draft.change(begun);
  else draft.announce(holder);
  keep(DRAFT, draft.value);
  return { draft };
}

/**
 * Open the game as it stands. A kept draft is shown only if it was made from just that; otherwise
 * its changes are offered.
 * @param {Element} holder
 * @returns {Promise<Opened>}
 */
async function openGame(holder) {
  const route = "GET /api/host/campaigns/{campaign}/secrets/scenario";
  const answer = await persistently(() => api(route, { campaign })).catch((refusal) => {
    // The Full map asks the host before the players are told of his look.
    if (refusal.status === 409) goTo(campaignPage(campaign, "secrets"), { instead: true });
    throw refusal;
  });
  const { commitment, turn } = answer;
  const game = /** @type {Scenario} */ (answer.scenario);
  const running = { commitment, turn, seen: entriesOf(game) };
  const [kept, origin] = [keptDraft(), originOf(DRAFT)];
  const ours = kept && origin?.commitment === commitment;
  const wanted = ours ? carriedOver(origin.seen, kept, running.seen) : running.seen;
  if (!differ(running.seen, wanted)) {
    forget(DRAFT);
    return { draft: new Draft(DRAFT, game, running), running };
  }
  const stale = origin.turn !== turn || differ(origin.seen, running.seen);
  const draft = new Draft(DRAFT, stale ? game : { ...game, ...wanted }, running);
  draft.announce(holder, stale ? wanted : undefined);
  return { draft, running };
}

/**
 * The draft that this device kept, unless it is not in a scenario's shape.
 * @returns {Scenario | null}
 */
function keptDraft() {
  const kept = recall(DRAFT);
  if (!kept) return null;
  if (kept.map || kept.spies) return { dossiers: [], ...kept };
  toast("This device kept a draft from an older Arcani, which the editor cannot open.", "bad");
  forget(DRAFT);
  return null;
}

/**
 * Ask what the first draft starts from, and leave the page if the host cancels.
 * @param {Toolbox} toolbox
 * @param {import("./beginning.js").Answers} answers
 * @returns {Promise<Scenario>}
 */
function firstDraft(toolbox, answers) {
  return new Promise((begun) => {
    let made = false;
    const asking = askBeginning(
      toolbox,
      (scenario) => {
        made = true;
        begun(scenario);
      },
      answers,
    );
    asking.addEventListener("close", () => made || goTo(withLink("/host")));
  });
}
