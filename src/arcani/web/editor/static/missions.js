/** The list of a club's own missions and the form for one, in a draft or by an amendment. */

import { capitalised } from "../../campaigns/static/map/board.js";
import { ApiError, api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { button } from "../../static/ui.js";
import { theme } from "../../static/wording.js";
import { askEntry, input, number, pair, select, textBox } from "./controls.js";

/** @import { MissionTable, Toolbox } from "#routes" */
/** @import { Child } from "../../static/dom.js" */

/**
 * @typedef {object} OwnMissions
 * @property {Record<string, MissionTable>} missions By verb.
 * @property {(changed: Record<string, MissionTable | null>) => unknown} save Null removes one.
 * @property {string} [note] When a change takes effect.
 */

/** @type {MissionTable} */
const BLANK = { about: "", target: "character", success: 0, cornered: 0, effect: "referee" };
const FOR_CHARACTERS = ["kill", "wound", "hold"];
const POINTS = { min: -100, max: 100 };

const titleOf = (/** @type {string} */ verb) => capitalised(verb.replaceAll("-", " "));

/**
 * List the missions, with buttons that add one or take an example.
 * @param {Toolbox} toolbox
 * @param {OwnMissions} own
 * @returns {Child[]}
 */
export function missionList({ example_missions }, own) {
  const line = (/** @type {[string, MissionTable]} */ [verb, mission]) =>
    el(
      "li",
      {},
      button(
        [el("b", {}, titleOf(verb)), " ", el("small", { class: "muted" }, mission.about)],
        () => askMission(own, verb, mission),
        { "data-key": `mission ${verb}` },
      ),
    );
  const examples = Object.entries(example_missions)
    .filter(([verb]) => !Object.hasOwn(own.missions, verb))
    .map(([verb, mission]) => button(`Example: ${verb}`, () => askMission(own, verb, mission)));
  const lines = Object.entries(own.missions).map(line);
  return [
    lines.length > 0 && el("ul", { class: "bare stack missions" }, lines),
    el(
      "div",
      { class: "row" },
      button("Add a mission", () => askMission(own, "", BLANK)),
      examples,
    ),
  ];
}

/**
 * @param {OwnMissions} own
 * @param {string} verb A mission that the game lacks is being added.
 * @param {MissionTable} old
 */
function askMission({ missions, save, note }, verb, old) {
  const exists = Object.hasOwn(missions, verb);
  const target = select("Its target", "target", old.target, [
    ["character", "A character"],
    ["place", "A place"],
  ]);
  const effect = select("If it succeeds", "effect", old.effect, [
    ["referee", "I say what comes of it"],
    ["kill", "He is killed"],
    ["wound", "He is wounded"],
    ["hold", "He is held captive"],
    ["reveal", "Their people there are seen"],
    ["take-gold", `It takes ${theme.gold}`],
  ]);
  const baseline = el("p", { class: "muted small" });
  const fitToTarget = () => {
    const atPlace = target.querySelector("select")?.value === "place";
    const effects = /** @type {HTMLSelectElement} */ (effect.querySelector("select"));
    for (const one of effects.options) one.disabled = atPlace && FOR_CHARACTERS.includes(one.value);
    if (effects.selectedOptions[0].disabled) effects.value = BLANK.effect;
    baseline.textContent = `These points are added to the chances of ${atPlace ? "Steal" : "Assassinate"}: with -10, 40% becomes 30%.`;
  };
  target.onchange = fitToTarget;
  fitToTarget();
  const fields = [
    input("Name", "name", titleOf(verb), { help: "The verb that players write, like Smuggle." }),
    textBox("What players are told of it", "about", old.about),
    target,
    effect,
    pair(
      number("Success", "success", old.success, POINTS),
      number("Being cornered", "cornered", old.cornered, POINTS),
    ),
    baseline,
    note && el("p", {}, note),
  ];
  askEntry(exists ? titleOf(verb) : "A mission of your own", { name: verb, ...old }, fields, {
    save: async ({ name, ...table }) => {
      const checked = await api("POST /api/host/editor/mission", { body: { name, table } });
      const [now] = Object.keys(checked);
      if (now !== verb && Object.hasOwn(missions, now))
        throw new ApiError(422, `The name ${name} is taken. Choose another.`);
      if (JSON.stringify(checked[now]) === JSON.stringify(missions[now])) return;
      await save(exists ? { [verb]: null, ...checked } : checked);
    },
    remove: exists && (() => save({ [verb]: null })),
  });
}
