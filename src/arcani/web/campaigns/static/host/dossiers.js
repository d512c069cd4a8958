/** The desk's dossiers and captives. */

import { el } from "../../../static/dom.js";
import { send } from "../../../static/outbox.js";
import { ask, button, field, toast } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { askWithDraft } from "./changes.js";
import { paper, pile, textBox } from "./papers.js";
import { campaign } from "./paths.js";

/** @import { Dossier, Files, OpenPapers, ShownCaptive } from "#routes" */

/** @param {string} about A place, or a name such as `Huns/Bleda`. */
const subjectInWords = (about) => about.split("/").reverse().join(" of ");

/** @param {Dossier} dossier */
const titleOf = (dossier) =>
  `${dossier.false ? "false dossier" : "dossier"} on ${subjectInWords(dossier.about)}`;

/**
 * @param {Files} files
 * @param {boolean} over
 */
export function dossierList(files, over) {
  const hasSubjects = Object.keys(files.subjects).length > 0;
  if (!hasSubjects && !files.dossiers.length) return [];
  const open = hasSubjects && !over;
  return [
    el("h2", {}, "Dossiers"),
    el("p", { class: "muted small" }, "Secret facts, which a spy who investigates brings home."),
    open && chooser(files),
    pile(
      files.dossiers.map((dossier) => dossierPaper(dossier, open)),
      "None yet.",
    ),
  ];
}

/** @param {Files} files */
function chooser({ subjects, dossiers }) {
  const groups = new Map();
  for (const about of Object.keys(subjects)) {
    const [name, group = "Places"] = about.split("/").reverse();
    if (!groups.has(group)) groups.set(group, el("optgroup", { label: group }));
    groups.get(group).append(el("option", { value: about }, name));
  }
  const subject = el("select", { "data-key": "subject" }, [...groups.values()]);
  const write = (/** @type {boolean} */ isFalse) => {
    const about = subject.value;
    if (isFalse && !subjects[about])
      return toast(`${about} has no owner who could plant a false dossier.`, "bad");
    const old = dossiers.find((one) => one.about === about && Boolean(one.false) === isFalse);
    askDossier(old ?? { about, text: "", false: isFalse });
  };
  return [
    field(`A place, ${theme.legion} or person`, subject),
    el(
      "div",
      { class: "row" },
      button("Write its dossier", () => write(false), { class: "primary" }),
      button("Write a false one", () => write(true)),
    ),
  ];
}

/**
 * @param {Dossier} dossier
 * @param {boolean} open Whether it can be changed.
 */
function dossierPaper(dossier, open) {
  const title = titleOf(dossier);
  const remove = () => {
    const kept = el("p", {}, "Whoever has brought it home keeps his copy.");
    ask(`Remove the ${title}?`, "Remove it", () => save(dossier, null), kept);
  };
  const tag = dossier.false && el("span", { class: "tag bad" }, "false");
  return paper(
    [subjectInWords(dossier.about), " ", tag],
    dossier.text,
    open &&
      el(
        "div",
        { class: "row" },
        button("Change", () => askDossier(dossier), { "aria-label": `Change the ${title}` }),
        button("Remove", remove, { "aria-label": `Remove the ${title}` }),
      ),
  );
}

/** @param {Dossier} dossier One with no text is new. */
function askDossier(dossier) {
  const words = textBox("dossier", dossier.text, { required: true, rows: 6 });
  const help = dossier.false
    ? "Its owner can read it. While he counters there, a spy takes this home as if it were true."
    : "Such as: 400 men, short of powder. Nobody is told that you wrote it.";
  const submit = () => save(dossier, words.value);
  askWithDraft(`The ${titleOf(dossier)}`, "Save", submit, field("What it says", words, help));
}

/**
 * @param {Dossier} old
 * @param {string | null} text Null removes it.
 */
function save(old, text) {
  return send(`The ${titleOf(old)}`, "POST /api/host/campaigns/{campaign}/secrets/dossiers", {
    campaign,
    body: { about: old.about, false: old.false, text, seen: old.text },
  });
}

/**
 * @param {ShownCaptive[]} captives
 * @param {OpenPapers} papers
 */
export function captiveList(captives, { turn, over }) {
  const captivePaper = (/** @type {ShownCaptive} */ { kingdom, character, captor }) => {
    const release = () =>
      send(`Free ${character}`, "POST /api/host/campaigns/{campaign}/secrets/releases", {
        campaign,
        body: { character: `${kingdom}/${character}`, turn },
      });
    const effect = `${character} goes home at once. ${kingdom} and ${captor} are told.`;
    const consider = () => ask(`Free ${character}?`, "Set free", release, el("p", {}, effect));
    return paper(
      `${character} of ${kingdom}`,
      `Held by ${captor}.`,
      !over && button(`Free ${character}`, consider),
    );
  };
  return captives.length ? [el("h2", {}, "Captives"), pile(captives.map(captivePaper), "")] : [];
}
