/** The question that an import asks when a table's points may be an army's costs. */

import { ApiError } from "../../static/api.js";
import { el, fill } from "../../static/dom.js";
import { choice } from "../../static/ui.js";

const FIELD = "points_are";
const ANSWERS = {
  cost: "What each figure costs in an army",
  skill: "Skill points that he may spend",
};

/**
 * Make the question, which is empty until it is asked. Put `element` in the form, and give `ask`
 * the import's refusal. An answer holds only for the file that it was given for.
 */
export function pointsQuestion() {
  const element = el("fieldset", { hidden: true });
  const withdraw = (/** @type {Event} */ { target }) => {
    if (!(target instanceof HTMLInputElement && target.type === "file")) return;
    element.hidden = true;
    element.replaceChildren();
  };
  /**
   * @param {ApiError} refusal
   * @returns {never}
   */
  function ask(refusal) {
    if (refusal.asks !== FIELD) throw refusal;
    const answers = Object.entries(ANSWERS).map(([value, caption]) =>
      choice(caption, { type: "radio", name: FIELD, value, required: true }),
    );
    fill(element, el("legend", {}, "What are the points?"), answers);
    element.hidden = false;
    element.closest("form")?.addEventListener("change", withdraw);
    throw new ApiError(refusal.status, `${refusal.problems[0].message} Choose which they are.`);
  }
  return { element, ask };
}
