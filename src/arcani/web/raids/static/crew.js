/** The raiders who keep together. Only this device remembers them, so no comrade's are among them. */

import { ApiError, api } from "../../static/api.js";
import { keep, recall } from "../../static/kept.js";

/** @import { OrderInput, RaidChoice, RaidFigure, RaidReport } from "#routes" */

/** Orders that a raider carries out by himself, so that the rest can do something else. */
const ASIDES = ["help", "watch", "distract"];

/** @param {{ verb: string }} order */
export const takesHelpers = ({ verb }) => !ASIDES.includes(verb);

/** @type {Map<string, RaidChoice[] | undefined>} By question. None until it is answered. */
const helpedChoices = new Map();

export class Crew {
  /**
   * @param {RaidReport} report
   * @param {OrderInput[]} orders Those given for the open turn, the latest first.
   */
  constructor(report, orders) {
    this.report = report;
    this.orders = orders;
  }

  /** @returns {string[]} */
  get #members() {
    return recall("crew", this.report.commitment) ?? [];
  }

  /** @returns {{ turn?: number, name?: string }} Who was ordered first, the last time. */
  get leader() {
    return recall("leader", this.report.commitment) ?? {};
  }

  /** @param {OrderInput} order One that is being given. */
  noteLeader({ figure, verb }) {
    const { turn, commitment } = this.report;
    const leads = verb === "help" || takesHelpers({ verb });
    if (leads && this.leader.turn !== turn) keep("leader", { turn, name: figure }, commitment);
  }

  /** @param {RaidFigure} leader List those who could help him, and have no order yet. */
  freeFor({ name }) {
    return this.report.figures.filter(
      (one) =>
        one.choices.some(({ verb, target }) => verb === "help" && target === name) &&
        !this.orders.some(({ figure }) => figure === one.name),
    );
  }

  /** @param {RaidFigure} leader Name those who get the order to help him when he gets his. */
  helpersOf(leader) {
    const members = this.#members;
    const free = members.includes(leader.name) ? this.freeFor(leader) : [];
    return free.map(({ name }) => name).filter((name) => members.includes(name));
  }

  /**
   * @param {RaidFigure} leader
   * @param {string} helper
   * @param {boolean} helps
   */
  set(leader, helper, helps) {
    const unticked = this.freeFor(leader).filter(
      ({ name }) => !this.helpersOf(leader).includes(name),
    );
    const members = new Set([...this.#members, leader.name]);
    for (const { name } of unticked) members.delete(name);
    members[helps ? "add" : "delete"](helper);
    keep("crew", [...members], this.report.commitment);
  }

  /**
   * A raider's choices with his helpers counted. Until the server has answered, they have no odds.
   * @param {RaidFigure} leader
   * @param {{ raid?: string, mission?: number }} which
   * @param {() => void} answered
   * @returns {RaidChoice[]}
   */
  choicesOf(leader, which, answered) {
    const helper = this.helpersOf(leader);
    if (!helper.length) return leader.choices;
    const question = { ...which, figure: leader.name, helper, turn: this.report.turn };
    const key = JSON.stringify([question, this.report.orders]);
    if (!helpedChoices.has(key)) ask(key, question, answered);
    const helped = helpedChoices.get(key);
    return leader.choices.map((alone, index) =>
      takesHelpers(alone) ? (helped?.[index] ?? withoutOdds(alone)) : alone,
    );
  }
}

/**
 * @param {string} key
 * @param {{ figure: string, helper: string[], turn: number }} question
 * @param {() => void} answered
 */
async function ask(key, question, answered) {
  helpedChoices.set(key, undefined);
  try {
    helpedChoices.set(key, await api("GET /api/raid/helped", question));
    answered();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    helpedChoices.delete(key); // the next drawing asks again
  }
}

/** @param {RaidChoice} choice Its checks keep their names, so that a real die can be given. */
function withoutOdds(choice) {
  const checks = choice.checks.map((check) => ({ ...check, steps: [] }));
  return { ...choice, checks, odds: "…", danger: "", risk: null };
}
