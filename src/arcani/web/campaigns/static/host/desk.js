/** The referee's desk: all that waits for his word, the captives and the dossiers. */

import { watch } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { useTheme } from "../../../static/wording.js";
import { redraw } from "./changes.js";
import { captiveList, dossierList } from "./dossiers.js";
import { campaign, campaignPage } from "./paths.js";
import { look } from "./rulings.js";
import { lastTurn, openTasks, unansweredList } from "./tasks.js";

/** @import { OpenPapers } from "#routes" */

/** @param {OpenPapers} papers */
function draw(papers) {
  const { name, turn, over, kingdoms, awaited, rolls_tasks, waiting, files } = papers;
  useTheme(papers.theme_slots);
  document.title = `${name}: your desk · Arcani`;
  fill(byId("name"), `${name}: your desk`);
  redraw(byId("tasks"), [turn, over, kingdoms, awaited, rolls_tasks, waiting?.tasks], () =>
    waiting
      ? openTasks(waiting.tasks, papers)
      : veiled("Tasks and answers", "You will see every side's Tasks.", "tasks", turn),
  );
  redraw(byId("unanswered"), [over, waiting?.unanswered], () =>
    waiting && !over ? unansweredList(waiting.unanswered) : [],
  );
  redraw(byId("last-turn"), [turn, waiting?.last_turn], () => (waiting ? lastTurn(waiting) : []));
  redraw(byId("captives"), [turn, over, files?.captives], () =>
    files ? captiveList(files.captives, papers) : [],
  );
  redraw(byId("dossiers"), [over, files ? [files.subjects, files.dossiers] : turn], () =>
    files
      ? dossierList(files, over)
      : veiled("Dossiers and captives", "They are part of the full map.", "map", turn),
  );
  byId("desk").hidden = false;
}

/**
 * Offer to open a secret, in a campaign whose host may also play.
 * @param {string} heading
 * @param {string} about
 * @param {"tasks" | "map"} what
 * @param {number} turn
 */
function veiled(heading, about, what, turn) {
  const caption = what === "map" ? "Open it" : "Show them";
  return [
    el("h2", {}, heading),
    el("p", {}, `${about} Every player is told that you looked.`),
    button(`${caption}, and tell the players`, () => look(what, turn)),
  ];
}

byId("back").setAttribute("href", campaignPage(campaign));
watch("GET /api/host/campaigns/{campaign}/secrets/desk", { campaign }, draw);
