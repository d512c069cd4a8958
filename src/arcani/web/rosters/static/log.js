/** The log, a day at a time, and undoing an entry of it. */

import { el } from "../../static/dom.js";
import { unsent } from "../../static/outbox.js";
import { ask, button } from "../../static/ui.js";
import { dated, loading } from "./parts.js";
import { draw } from "./screens.js";
import { change, lookUp, roster } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { Entry } from "#routes" */

/** @param {Entry} entry */
export function undo({ number, text }) {
  const body = { entry: number, text };
  return change(`Undo “${text}”`, "POST /api/rosters/mine/undo", { body });
}

/** @returns {Screen} */
export function logScreen() {
  let oldest = Infinity;
  return () => {
    const entries = [...roster.log];
    const before = () => entries.at(-1)?.number ?? 1;
    while (before() > oldest) {
      const { answer } = lookUp("GET /api/rosters/mine/log", { before: before() });
      if (!answer) break;
      entries.push(...answer);
    }
    const earlier = () => {
      oldest = before() - 1;
      draw();
    };
    const days = [...new Set(entries.map(({ day }) => day))].map((day) =>
      el(
        "section",
        {},
        el("h2", { class: "day" }, dated(day, "full")),
        el("ol", { class: "bare log" }, entries.filter((entry) => entry.day === day).map(line)),
      ),
    );
    const more = before() > oldest ? loading() : button("Earlier", earlier, { "data-key": "more" });
    const body = [
      days.length ? days : el("p", {}, "Nothing has happened yet."),
      before() > 1 && more,
    ];
    return { title: "Log", body };
  };
}

/** @param {Entry} entry */
function line(entry) {
  const { number, kind, text } = entry;
  const undoing = unsent("POST /api/rosters/mine/undo").map(({ given }) => given.body.entry);
  const undone = entry.undone || undoing.includes(number);
  // There is no redo, and a thumb that scrolls the log passes over these buttons.
  const confirm = () => ask("Undo this?", "Undo it", () => undo(entry), el("p", {}, text));
  const stands = !undone && kind !== "undo";
  const label = `Undo entry ${number}`;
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
    stands && button("Undo", confirm, { class: "quiet", "aria-label": label, "data-key": label }),
  );
}
