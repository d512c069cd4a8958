/** The form that turns parts of the game on and off, in a draft or by an amendment. */

import { el } from "../../static/dom.js";
import { ask } from "../../static/ui.js";
import { theme } from "../../static/wording.js";
import { tick } from "./controls.js";

/** @import { Toolbox } from "#routes" */
/** @import { Child } from "../../static/dom.js" */

/**
 * @typedef {object} Switching
 * @property {Record<string, number>} numbers The rules' numbers. A switch with none is not offered.
 * @property {boolean} listed The game has a bare list of places.
 * @property {(changed: Record<string, number>) => unknown} save
 * @property {string} [note] When a change takes effect.
 */

const FOR_HEXES = ["march", "battles", "open-map"];

/**
 * Each switch that is offered, with its caption.
 * @param {Switching} switching
 */
function offered({ numbers, listed }) {
  const captions = {
    treasuries: `${theme.Gold}, and fees for orders`,
    income: "Income from places",
    march: `Marches by ${theme.legions}`,
    battles: `Battles where ${theme.legions} meet`,
    conquest: "Inciting and usurping",
    court: `Hiring and ennobling by ${theme.a_King}`,
    succession: `An heir to a dead ${theme.King}`,
    victory: `Victory by holding ${theme.cities}`,
    "open-map": "All places known to everyone",
    dossiers: "Dossiers",
    tasks: "Tasks at the referee's chances",
  };
  return Object.entries(captions).filter(
    ([key]) => key in numbers && !(listed && FOR_HEXES.includes(key)),
  );
}

/**
 * List what is on.
 * @param {Switching} switching
 * @returns {Child}
 */
export function switchedOn(switching) {
  const on = offered(switching).filter(([key]) => switching.numbers[key]);
  return el("p", {}, on.map(([, caption]) => caption).join(" · ") || "Nothing more is on.");
}

/**
 * @param {Toolbox} toolbox
 * @param {Switching} switching
 */
export function askSwitches(toolbox, switching) {
  const { numbers, save, note } = switching;
  const switches = offered(switching);
  const boxes = el(
    "div",
    {},
    switches.map(([key, caption]) => tick(caption, key, Boolean(numbers[key]))),
  );
  const box = (/** @type {string} */ key) =>
    /** @type {HTMLInputElement} */ (boxes.querySelector(`[name=${key}]`));
  // Income needs a treasury to go into.
  boxes.onchange = ({ target }) => {
    const [income, treasuries] = [box("income"), box("treasuries")];
    if (target === income && income.checked) treasuries.checked = true;
    if (target === treasuries && !treasuries.checked) income.checked = false;
  };
  // A march is a number of hexes, so turning it on gives the whole game's number.
  const whenOn = (/** @type {string} */ key) =>
    toolbox.numbers.find((one) => one.key === key)?.usual.at(-1) || 1;
  const submit = (/** @type {FormData} */ data) => {
    const changed = switches
      .filter(([key]) => data.has(key) !== Boolean(numbers[key]))
      .map(([key]) => [key, data.has(key) ? whenOn(key) : 0]);
    return changed.length > 0 && save(Object.fromEntries(changed));
  };
  ask("What is on", "Done", submit, note && el("p", {}, note), boxes);
}
