/** The opponent's link, paper, and tables in and out. */

import { api } from "../../static/api.js";
import { askToBringIn } from "../../static/bringing.js";
import { el } from "../../static/dom.js";
import { download } from "../../static/download.js";
import { readable } from "../../static/files.js";
import { withLink } from "../../static/link.js";
import { showLink } from "../../static/share.js";
import { POCKET } from "../../static/site.js";
import { ask, button, form, toast } from "../../static/ui.js";
import { fileField } from "./fields.js";
import { pointsQuestion } from "./points.js";
import { after, home } from "./screens.js";
import { adopt, roster } from "./state.js";

/** @import { Child } from "../../static/dom.js" */
/** @import { Screen } from "./screens.js" */

const KINDS = /** @type {const} */ ([
  ["csv", "CSV"],
  ["xlsx", "Excel"],
  ["ods", "LibreOffice"],
]);

const OPPONENT =
  "His link lets him answer your blind checks on his own phone. " +
  "It shows him the roster's name and those questions, and nothing else.";
const TRAVEL = POCKET
  ? "One file with the log and history, to bring back to your club's server."
  : "One file with the log and history, for the pocket edition where there is no signal.";

/** @returns {Screen} */
export function moreScreen() {
  const exports = KINDS.map(([kind, caption]) =>
    button(caption, () => download("GET /api/rosters/mine/export", { kind })),
  );
  const body = [
    !POCKET && section("Your opponent", OPPONENT, [button("Give an opponent a link", invite)]),
    section("Paper", "A card for each figure, and the actions on one page.", [
      el("a", { class: "button", href: withLink("/roster/print") }, "Cards to print"),
    ]),
    section("The odds", "Any action at any level, under this roster's rules.", [
      el(
        "a",
        { class: "button", href: "/calculator/action", "data-keeps-link": true },
        "Open the calculator",
      ),
    ]),
    section("To another device", TRAVEL, [
      button("Save the whole roster", () => download("GET /api/rosters/mine/whole")),
      button("Bring in a whole roster", bringBack),
    ]),
    section("Export", "The figures as a table.", el("div", { class: "segments loose" }, exports)),
    section("Import", "A figure of the same name is updated. The rest stay.", importForm()),
  ];
  return () => ({ title: "More", body });
}

/**
 * @param {string} title
 * @param {string} words
 * @param {Child} controls
 */
function section(title, words, controls) {
  const said = el("p", { class: "muted small" }, words);
  return el("section", { class: "card stack" }, el("h2", {}, title), said, controls);
}

function invite() {
  const issue = async () => {
    const { link } = await api("POST /api/rosters/mine/opponent-link");
    await showLink(link, `${roster.name}, for an opponent`);
  };
  ask(
    "A link for an opponent",
    "Show it",
    issue,
    el("p", {}, "It ends any earlier opponent's link."),
  );
}

function bringBack() {
  askToBringIn("Bring in a whole roster", "Its file", async (body) =>
    toast((await api("POST /api/rosters/mine/whole", { body })).text),
  );
}

function importForm() {
  const points = pointsQuestion();
  const upload = async (/** @type {FormData} */ data) => {
    const answer = await api("POST /api/rosters/mine/import", { body: await readable(data) });
    adopt(answer.roster);
    toast(answer.entry.text);
  };
  return form(
    (data) => after(upload(data).catch(points.ask), home),
    fileField("A CSV, xlsx or ods file", "file", { required: true }),
    points.element,
    el("button", {}, "Import"),
  );
}
