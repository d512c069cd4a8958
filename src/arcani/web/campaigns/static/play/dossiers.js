/** The dossiers that the kingdom has brought home, and the false ones that it has planted. */

import { el } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { subjectInWords } from "./words.js";

/** @import { Finding, SeatBoard } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */
/** @import { Subject } from "./words.js" */

/** @typedef {Pick<SeatBoard, "findings" | "planted">} Kept */

/**
 * Every dossier on one subject, the latest first.
 * @param {Kept} kept
 * @param {string} about A place's name, or a piece's id.
 */
export function dossiersOn({ findings, planted }, about) {
  return [
    ...latestFirst(findings)
      .filter((one) => one.about === about)
      .map(({ text, turn }) => paper(`Dossier of turn ${turn}`, text)),
    ...planted
      .filter((one) => one.about === about)
      .map(({ text }) => paper("Your false dossier", text, "planted")),
  ];
}

/**
 * All the dossiers under their subjects, with the subject of the latest first.
 * @param {SeatBoard} board
 * @param {(subject: Subject) => unknown} open Shows a subject's card.
 * @returns {Child[]}
 */
export function dossierList(board, open) {
  const { findings, planted, places, present } = board;
  const file = (/** @type {Kept} */ kept, /** @type {string} */ about) => {
    const subject =
      places.find(({ name }) => name === about) ?? present.find(({ id }) => id === about);
    const name = subjectInWords(about);
    const marks = { class: "quiet", "data-key": `file ${about}` };
    const heading = el("h3", {}, subject ? button(name, () => open(subject), marks) : name);
    return el("div", { class: "file" }, heading, dossiersOn(kept, about));
  };
  const subjects = (/** @type {{ about: string }[]} */ all) => [
    ...new Set(all.map(({ about }) => about)),
  ];
  const none = "None yet. The order Investigate brings one home, and it is kept here.";
  return [
    (board.switches.dossiers || findings.length > 0) && [
      el("h2", {}, "Dossiers"),
      !findings.length && el("p", { class: "muted" }, none),
      subjects(latestFirst(findings)).map((about) => file({ findings, planted: [] }, about)),
    ],
    planted.length > 0 && [
      el("h2", {}, "Planted"),
      el("p", { class: "muted small" }, "A spy takes one home only while you counter there."),
      subjects(planted).map((about) => file({ findings: [], planted }, about)),
    ],
  ];
}

/** @param {Finding[]} findings */
function latestFirst(findings) {
  return findings.toSorted((a, b) => b.turn - a.turn);
}

/**
 * @param {string} caption
 * @param {string} text
 */
function paper(caption, text, kind = "") {
  return el("span", { class: `dossier ${kind}` }, el("small", {}, caption), " ", text);
}
