/** The log, and undoing an entry of it. */

import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { ask, button } from "../../static/ui.js";
import { redraw, tell } from "./screens.js";
import { once, roster } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { Entry } from "#routes" */

/** @returns {Screen} */
export function logScreen() {
  let entries = roster.log;
  let revision = roster.revision;
  const earlier = async () => {
    const before = entries.at(-1)?.number;
    entries = [...entries, ...(await api("GET /api/rosters/mine/log", { before }))];
    await redraw();
  };
  return () => {
    if (revision !== roster.revision) [entries, revision] = [roster.log, roster.revision];
    const body = [
      entries.length
        ? el("ol", { class: "bare log" }, entries.map(line))
        : el("p", {}, "Nothing has happened yet."),
      (entries.at(-1)?.number ?? 1) > 1 && button("Earlier", earlier, { "data-key": "earlier" }),
    ];
    return { title: "Log", body };
  };
}

/** @param {Entry} entry */
function line({ number, kind, text, undone }) {
  const undo = once("POST /api/rosters/mine/undo");
  // There is no redo, and a thumb that scrolls the log passes over these buttons.
  const confirm = () =>
    ask("Undo this?", "Undo it", () => tell(undo({ entry: number })), el("p", {}, text));
  const stands = !undone && kind !== "undo" && !roster.read_only;
  return el(
    "li",
    { class: "beside" },
    el(
      "p",
      {},
      el("span", { class: "muted small" }, `${number}. `),
      undone ? el("s", {}, text) : text,
    ),
    undone && el("span", { class: "tag" }, "undone"),
    stands && button("Undo", confirm, { class: "quiet", "aria-label": `Undo entry ${number}` }),
  );
}
