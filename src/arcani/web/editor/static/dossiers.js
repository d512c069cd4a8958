/** The dossiers on a place, a legion or a character: their fields in its form, and their list. */

import { entry, menu } from "../../campaigns/static/map/board.js";
import { el } from "../../static/dom.js";
import { theme } from "../../static/wording.js";
import { textBox } from "./controls.js";

/** @import { DossierEntry } from "#routes" */
/** @import { Child } from "../../static/dom.js" */

/** @typedef {{ dossier?: string, "false dossier"?: string }} Texts What the fields hold. */

const MOST_LETTERS = 2_000;

/**
 * @param {DossierEntry[]} dossiers
 * @param {string} about
 * @returns {Child}
 */
export function dossierFields(dossiers, about) {
  const [truth, lie] = [false, true].map(
    (planted) =>
      dossiers.find((one) => one.about === about && Boolean(one.false) === planted)?.text,
  );
  return [
    textBox("Dossier", "dossier", truth, {
      maxlength: MOST_LETTERS,
      help: "The secret facts that Investigate brings back.",
    }),
    el(
      "details",
      { open: Boolean(lie) },
      el("summary", {}, "A false one"),
      textBox("What the owner has planted", "false dossier", lie, {
        maxlength: MOST_LETTERS,
        help: `${theme.An_agent} who is countered brings this home instead.`,
      }),
    ),
  ];
}

/**
 * The dossiers with those on one subject replaced by a form's texts. An empty text is none.
 * @param {DossierEntry[]} dossiers
 * @param {string} about
 * @param {Texts} texts
 * @returns {DossierEntry[]}
 */
export function withTexts(dossiers, about, { dossier, "false dossier": lie }) {
  return [
    ...dossiers.filter((one) => one.about !== about),
    ...(dossier ? [{ about, text: dossier }] : []),
    ...(lie ? [{ about, text: lie, false: true }] : []),
  ];
}

/**
 * @param {DossierEntry[]} dossiers
 * @param {(about: string) => unknown} open
 * @returns {Child[]}
 */
export function dossierList(dossiers, open) {
  const line = (/** @type {DossierEntry} */ one) =>
    entry(null, one.about, one.text, one.false && el("span", { class: "tag bad" }, "false"));
  const sorted = dossiers.toSorted((a, b) => a.about.localeCompare(b.about));
  const advice = `None yet. Write one in the form of a place, ${theme.a_legion} or a character.`;
  return [
    el("h2", {}, "Dossiers"),
    menu(sorted, line, ({ about }) => open(about)) || el("p", { class: "muted" }, advice),
  ];
}
