/** The choices that shape an attempt: its difficulty, language and skill. */

import { el } from "../../static/dom.js";
import { choice, field, attempt as handler } from "../../static/ui.js";
import { titled, toggle } from "./parts.js";
import { actionOf, roster } from "./state.js";

/** @import { ActionTried, ActionView, FigureView } from "#routes" */
/** @typedef {(changes: Partial<ActionTried>) => unknown} Choose */

const UNLISTED = "a foreign tongue";

/**
 * An attempt to start from, for an action that cannot be tried without a choice.
 * @param {ActionView} action
 * @param {string} own His own language.
 * @returns {ActionTried}
 */
export function firstAttempt(action, own) {
  const foreign = roster.languages.find((language) => language !== own) ?? UNLISTED;
  return {
    action: action.key,
    difficulty: action.difficulty ? null : "average",
    language: action.needs_language ? foreign : null,
  };
}

/**
 * The choices that the action needs, and those that it merely allows.
 * @param {ActionTried} attempt
 * @param {FigureView[]} figures Those whose skills may apply.
 * @param {Choose} choose
 */
export function options(attempt, figures, choose) {
  const action = actionOf(attempt);
  const needed = [
    !action.difficulty && difficulties(attempt, choose),
    action.needs_language && languages(attempt, [UNLISTED, titled(UNLISTED)], choose),
    !action.skill && skills(attempt, figures, choose),
    !action.skill && !action.physical && tick("A physical action", "physical", attempt, choose),
  ];
  const allowed = [
    Boolean(action.difficulty) && difficulties(attempt, choose),
    action.spoken && languages(attempt, ["", "His own"], choose),
    action.spoken && tick("Waive the Speak check", "waive_speak", attempt, choose),
    modifiers(attempt, choose),
  ];
  return { needed: needed.filter(Boolean), allowed: allowed.filter(Boolean) };
}

/**
 * @param {ActionTried} attempt
 * @param {Choose} choose
 */
function modifiers(attempt, choose) {
  const amounts = [4, 3, 2, 1, 0, -1, -2, -3, -4].map((amount) => [
    `${amount}`,
    amount ? `${amount > 0 ? "+" : "−"}${Math.abs(amount)} to the die` : "No modifier",
  ]);
  const label = "Darkness or cover";
  const pick = (/** @type {string | null} */ amount) => choose({ modifier: Number(amount) });
  return field(label, select(label, amounts, `${attempt.modifier ?? 0}`, pick));
}

/**
 * @param {ActionTried} attempt
 * @param {Choose} choose
 */
function difficulties(attempt, choose) {
  const own = actionOf(attempt).difficulty;
  const step = (/** @type {string} */ difficulty, /** @type {string} */ caption) =>
    toggle(caption, attempt.difficulty === difficulty, () => choose({ difficulty }), caption);
  const scores = Array.from({ length: 2 * roster.rules.die }, (_, i) => [`${i + 1}`, `${i + 1}+`]);
  const chosen = scores.some(([score]) => score === attempt.difficulty);
  const unchosen = own ? [["", `Its own, ${own}+`]] : chosen ? [] : [["", "Number"]];
  const steps = Object.entries(roster.rules.difficulties);
  return el(
    "div",
    { class: "difficulties", role: "group", "aria-label": "Difficulty" },
    steps.map(([name, score]) => step(name, `${titled(name)} ${score}+`)),
    step("random", "Rolled"),
    select("Score needed", [...unchosen, ...scores], attempt.difficulty, (difficulty) =>
      choose({ difficulty }),
    ),
  );
}

/**
 * @param {ActionTried} attempt
 * @param {string[]} other
 * @param {Choose} choose
 */
function languages(attempt, other, choose) {
  const choices = [other, ...roster.languages.map((language) => [language, language])];
  const pick = (/** @type {string | null} */ language) => choose({ language });
  return field("Language", select("Language", choices, attempt.language, pick));
}

/**
 * @param {ActionTried} attempt
 * @param {FigureView[]} figures
 * @param {Choose} choose
 */
function skills(attempt, figures, choose) {
  const held = new Map(
    figures.flatMap((one) => one.skills).map(({ skill, name }) => [skill, name]),
  );
  const pick = (/** @type {string | null} */ skill) => choose({ skill });
  return select("Skill", [["", "No skill applies"], ...held], attempt.skill, pick);
}

/**
 * @param {string} caption
 * @param {"physical" | "waive_speak"} name
 * @param {ActionTried} attempt
 * @param {Choose} choose
 */
function tick(caption, name, attempt, choose) {
  const onchange = handler(() => choose({ [name]: !attempt[name] }));
  return choice(caption, { checked: Boolean(attempt[name]), onchange, "data-key": name });
}

/**
 * @param {string} label
 * @param {string[][]} choices Each is a value and its caption.
 * @param {string | number | null | undefined} chosen
 * @param {(value: string | null) => unknown} pick Gets null for an empty value.
 */
function select(label, choices, chosen, pick) {
  /** @type {HTMLSelectElement} */
  const element = el(
    "select",
    {
      "aria-label": label,
      "data-key": label,
      onchange: handler(() => pick(element.value || null)),
    },
    choices.map(([value, caption]) => el("option", { value, selected: value === chosen }, caption)),
  );
  return element;
}
