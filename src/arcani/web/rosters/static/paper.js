/** Figure cards and the reference of the actions, laid out for A4 or Letter. */

import { watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { hideLink, printPage } from "../../static/link.js";
import { button, choice } from "../../static/ui.js";
import { about, originTag, profileList, skillList, unofficial } from "./parts.js";

/** @import { ActionReference, Paper, PaperCard } from "#routes" */

/**
 * @param {PaperCard} card
 * @param {string} roster
 */
function paperCard({ figure, needs }, roster) {
  const box = (/** @type {string} */ caption, /** @type {boolean} */ ticked) =>
    el("span", {}, el("span", { class: "box" }, ticked && "×"), caption);
  const dice = needs.map(([action, face, origin]) =>
    el("li", {}, action, unofficial(origin) && "*", " ", el("b", {}, face)),
  );
  return el(
    "article",
    { class: "paper-card" },
    el("header", {}, el("h2", {}, figure.name), el("span", {}, roster)),
    el("p", {}, [about(figure), `speaks ${figure.language}`].filter(Boolean).join(" · ")),
    profileList(figure),
    el("p", {}, el("b", {}, skillList(figure) || "No skills")),
    el("ul", { class: "bare" }, dice),
    el("p", { class: "footnote" }, "Unhurt, on the die. * A house or club number."),
    figure.notes && el("p", {}, el("i", {}, figure.notes)),
    el(
      "footer",
      {},
      box("Light", figure.wounds === "light"),
      box("Heavy", figure.wounds === "heavy"),
      box("Shaken", figure.shaken),
      el("span", { class: "blank" }, `Points: ${figure.points}`),
    ),
  );
}

/** @param {ActionReference} reference */
function referencePage({ levels, actions, reminders, origins }) {
  const heading = (/** @type {string | number} */ text) => el("th", { scope: "col" }, text);
  const rows = actions.map(({ name, skill, physical, needs, success, failure, origin }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name, physical && "\u00a0†"),
      el("td", {}, skill),
      needs.map((face) => el("td", { class: "number" }, face)),
      [success, failure, originTag(origin)].map((cell) => el("td", {}, cell)),
    ),
  );
  const table = el(
    "table",
    {},
    el("caption", {}, "What the die must show, by the level of the skill"),
    el("thead", {}, [
      el("tr", {}, ["Action", "Skill", ...levels, "Success", "Failure", "Origin"].map(heading)),
    ]),
    el("tbody", {}, rows),
  );
  const legend = Object.entries(origins).map(([tag, words]) => [originTag(tag), ` ${words}. `]);
  return [
    el("h2", {}, "Special actions"),
    el("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": "Actions" }, table),
    el(
      "dl",
      {},
      Object.entries(reminders).map(([term, words]) => [el("dt", {}, term), el("dd", {}, words)]),
    ),
    el("p", {}, legend),
  ];
}

/**
 * @param {string} caption
 * @param {string} id
 */
function partToggle(caption, id) {
  return choice(caption, { checked: true, onchange: () => byId(id).toggleAttribute("hidden") });
}

/** @param {Paper} paper */
function draw({ name, cards, reference }) {
  document.title = name;
  fill(
    byId("cards"),
    cards.map((card) => paperCard(card, name)),
  );
  fill(byId("reference"), referencePage(reference));
}

hideLink(); // a browser prints the address at the foot of each page
await watch("GET /api/rosters/mine/paper", {}, draw);
fill(
  byId("choices"),
  button("Print", printPage, { class: "primary" }),
  partToggle("Figure cards", "cards"),
  partToggle("Reference", "reference"),
);
