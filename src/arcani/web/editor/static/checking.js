/** The editor's last tab: the faults, whether the seats are fair, and putting the draft to use. */

import { campaignPage } from "../../campaigns/static/host/paths.js";
import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { download } from "../../static/download.js";
import { goTo } from "../../static/site.js";
import { ask, button } from "../../static/ui.js";
import { theme } from "../../static/wording.js";
import { apply, isBeingApplied } from "./applying.js";
import { faultList, input } from "./controls.js";
import { changesInWords } from "./differences.js";
import { fairnessPart, stopIfChanged } from "./fairness.js";
import { fillIn } from "./panels.js";
import { asBody } from "./scenario.js";

/** @import { Child } from "../../static/dom.js" */
/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor @returns {Child[]} */
export function checkPanel(editor) {
  const { scenario, faults, running } = editor;
  stopIfChanged(scenario);
  if (isBeingApplied()) {
    return [el("p", { class: "notice" }, "Your changes are on their way to the game.")];
  }
  if (!scenario.kingdoms.length && !running) {
    const words = `There is no ${theme.kingdom} yet. Arcani can seat them fairly on what you have drawn.`;
    return [
      el("p", { class: "notice" }, words),
      button("Fill in the rest", () => fillIn(editor), { class: "primary" }),
    ];
  }
  const changes = running ? changesInWords(running.seen, scenario, editor.board.listed) : [];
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
      button("Make the changes", () => apply(running, scenario), { class: "primary" }),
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
    ...(editor.board.switches.victory ? fairnessPart(scenario) : []),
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
