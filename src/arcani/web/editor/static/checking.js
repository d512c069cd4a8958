/** The editor's last tab: the faults, whether the seats are fair, and putting the draft to use. */

import { campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { download } from "../../static/download.js";
import { outbox } from "../../static/outbox.js";
import { goTo } from "../../static/site.js";
import { ask, button } from "../../static/ui.js";
import { theme } from "../../static/wording.js";
import { faultList, input } from "./controls.js";
import { changesInWords } from "./differences.js";
import { forget } from "./draft.js";
import { EDIT_ROUTE, sendEdit } from "./entries.js";
import { fairnessPart, stopIfChanged } from "./fairness.js";
import { fillIn } from "./panels.js";
import { asBody, entriesOf } from "./scenario.js";

/** @import { Child } from "../../static/dom.js" */
/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor @returns {Child[]} */
export function checkPanel(editor) {
  const { scenario, faults, running } = editor;
  stopIfChanged(scenario);
  if (!scenario.kingdoms.length && !running) {
    const words = `There is no ${theme.kingdom} yet. Arcani can seat them fairly on what you have drawn.`;
    return [
      el("p", { class: "notice" }, words),
      button("Fill in the rest", () => fillIn(editor), { class: "primary" }),
    ];
  }
  const changes = running ? changesInWords(running.seen, scenario) : [];
  const discard =
    changes.length > 0 && button("Discard the changes", () => editor.draft.askToDiscard());
  if (faults.length) {
    const list = faultList(faults, (fault) => editor.showFault(fault));
    return [el("h2", {}, "To mend"), list, discard];
  }
  const sound = el("p", { class: "notice good" }, "It holds together.");
  if (running) {
    if (!changes.length) return [el("p", { class: "muted" }, "You have changed nothing yet.")];
    const told = `Each ${theme.kingdom} is told of the changes that it can see.`;
    return [
      sound,
      el(
        "ul",
        {},
        changes.map((change) => el("li", {}, change)),
      ),
      el("p", {}, told),
      button("Make the changes", () => apply(editor, running), { class: "primary" }),
      discard,
    ];
  }
  const save = () => download("POST /api/host/editor/file", { body: asBody(editor.scenario) });
  return [
    sound,
    el(
      "div",
      { class: "row" },
      button("Start a campaign", () => start(editor), { class: "primary" }),
      button("Save the scenario", save),
    ),
    ...fairnessPart(scenario),
  ];
}

/** @param {Editor} editor */
function start(editor) {
  const submit = async (/** @type {FormData} */ data) => {
    const body = { ...asBody(editor.scenario), name: String(data.get("name")) };
    goTo(campaignPage((await api("POST /api/host/editor/campaign", { body })).name));
  };
  ask("Start a campaign", "Start it", submit, input("The campaign's name", "name", ""));
}

/**
 * Make the draft's changes in the running game, and go back to the Full map once they are saved.
 * @param {Editor} editor
 * @param {NonNullable<Editor["running"]>} running
 */
function apply({ scenario, draft }, running) {
  outbox.addEventListener("saved", (event) => {
    if (/** @type {CustomEvent} */ (event).detail.change.route !== EDIT_ROUTE) return;
    forget(draft.name);
    goTo(campaignPage(campaign, "secrets"));
  });
  return sendEdit("The editor's changes", running, entriesOf(scenario));
}
