/** The changes that are still in the outbox, as the page draws them. */

import { unsent } from "../../static/outbox.js";
import { titled } from "./parts.js";

/** @import { FigureView, RosterView, ToAmend, ToLearn } from "#routes" */

const HURT = { none: "", light: "Lightly Wounded", heavy: "Heavily Wounded", dead: "dead" };

/**
 * Return the roster with the unsent changes applied. One that it already holds changes nothing.
 * @param {RosterView} stored
 * @returns {RosterView}
 */
export function withUnsentChanges(stored) {
  const figures = new Map(stored.figures.map((figure) => [figure.id, figure]));
  const alter = (/** @type {number} */ id, /** @type {(one: FigureView) => FigureView} */ how) => {
    const figure = figures.get(id);
    if (figure) figures.set(id, how(figure));
  };
  for (const { given } of unsent("PATCH /api/rosters/mine/figures/{number}")) {
    alter(given.number, (figure) => amended(figure, given.body));
  }
  for (const { given } of unsent("POST /api/rosters/mine/figures/{number}/skills")) {
    alter(given.number, (figure) => taught(figure, given.body, stored.rules.level_cost));
  }
  for (const { given } of unsent("POST /api/rosters/mine/figures/{number}/removal")) {
    figures.delete(given.number);
  }
  const closed = unsent("POST /api/rosters/mine/undo").map(({ given }) => given.body.entry);
  const questions = stored.questions.filter(({ number }) => !closed.includes(number));
  return { ...stored, figures: [...figures.values()], questions };
}

/**
 * Whether something is on its way that bears on this figure's odds.
 * @param {number} id
 */
export function isChanging(id) {
  return [
    ...unsent("PATCH /api/rosters/mine/figures/{number}"),
    ...unsent("POST /api/rosters/mine/figures/{number}/skills"),
    ...unsent("POST /api/rosters/mine/figures/{number}/correction"),
  ].some(({ given }) => given.number === id);
}

/**
 * A figure's check of this action that is on its way, open or blind.
 * @param {number} id
 * @param {string} action
 */
export function unsentCheck(id, action) {
  return [
    ...unsent("POST /api/rosters/mine/figures/{number}/checks"),
    ...unsent("POST /api/rosters/mine/figures/{number}/blind-checks"),
    ...unsent("POST /api/rosters/mine/figures/{number}/questions"),
  ].find(({ given }) => given.number === id && given.body.attempt.action === action);
}

/**
 * @param {FigureView} before
 * @param {ToAmend} changes
 * @returns {FigureView}
 */
function amended(before, { seen, ...changes }) {
  const columns = Object.entries({ ...before.profile, ...changes.profile });
  const profile = Object.fromEntries(columns.filter(([, text]) => text));
  const figure = /** @type {FigureView} */ ({ ...before, ...changes, profile });
  const { wounds, shaken, retired } = figure;
  const condition = [HURT[wounds], shaken ? "Shaken" : "", retired ? "retired" : ""];
  return {
    ...figure,
    condition: condition.filter(Boolean),
    in_play: !retired && wounds !== "dead",
  };
}

/**
 * @param {FigureView} figure
 * @param {ToLearn} purchase
 * @param {number} cost
 * @returns {FigureView}
 */
function taught(figure, { skill, level }, cost) {
  const held = figure.skills.find((one) => one.skill === skill);
  if (level !== (held?.level ?? 0) + 1) return figure;
  const skills = held
    ? figure.skills.map((one) => (one === held ? { ...held, level } : one))
    : [...figure.skills, { skill, level, name: titled(skill).replace(":", " ") }];
  return { ...figure, skills, points: figure.points - cost };
}
