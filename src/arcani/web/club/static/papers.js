/** A briefing and the list of tables, which the host and the players both see. */

import { el } from "../../static/dom.js";

/** @import { Briefing, Pairing } from "#routes" */

/** @param {Briefing} briefing */
export function briefingCard({ title, kingdom, turn, table, parts }) {
  const when = [`Turn ${turn}`, table && `table ${table}`].filter(Boolean).join(", ");
  const sections = parts.map(({ heading, lines }) => [
    el("h3", {}, heading),
    el(
      "ul",
      {},
      lines.map((line) => el("li", {}, line)),
    ),
  ]);
  return el(
    "article",
    { class: "card briefing" },
    el("h2", {}, title),
    el("p", { class: "muted" }, `${when}. For ${kingdom} alone.`),
    sections,
  );
}

/** @param {Pairing[]} pairings */
export function pairingList(pairings) {
  const row = (/** @type {Pairing} */ { table, sides, settled }) =>
    el(
      "li",
      { class: "row spread" },
      el("span", {}, el("b", {}, `Table ${table}: `), sides.join(" against ")),
      settled && el("span", { class: "tag good" }, "agreed"),
    );
  return el("ul", { class: "bare stack" }, pairings.map(row));
}
