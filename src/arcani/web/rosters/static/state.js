/** The page's one state: the roster as the server last gave it, with what is unsent drawn as made. */

import { ApiError, request, requestKey } from "../../static/api.js";
import { enqueue, outbox } from "../../static/outbox.js";
import { toast } from "../../static/ui.js";
import { withUnsentChanges } from "./unsent.js";

/** @import { ActionTried, FigureView, Logged, RosterView } from "#routes" */
/** @import { Answer, Rest, Route } from "../../static/api.js" */

/**
 * What the server has worked out from the roster. With neither part, it has yet to answer.
 * @template {Route} R
 * @typedef {{ answer?: Answer<R>, refusal?: string, fresh: boolean }} Found
 */

const RETRY_MS = 2_000;

/** @type {RosterView} */
export let roster;
/** @type {RosterView | undefined} */
let stored;

/** Sends `change` whenever there is something new to draw. */
export const news = new EventTarget();

/** @type {Map<string, (answer: any) => unknown>} What follows the saving of a change, by its key. */
const followUps = new Map();
/** @type {Map<string, { answer?: any, refusal?: string, revision?: number, asked?: boolean }>} */
const lookUpCache = new Map();

/**
 * Take a newer roster. Answers can overtake each other, so an older one is passed over.
 * @param {RosterView | null | undefined} given
 */
export function adopt(given) {
  if (!given) return;
  const restores = given.restored - (stored?.restored ?? 0);
  if (stored && (restores || given.revision - stored.revision) <= 0) return;
  if (restores) lookUpCache.clear();
  stored = given;
  announce();
}

/**
 * Make a change, once, through the outbox. It throws a refusal that comes at once.
 * @template {Route} R
 * @param {string} what
 * @param {R} route
 * @param {NonNullable<Rest<R>[0]>} given
 * @param {(answer: Answer<R>) => unknown} [followUp] Runs when it is saved, however late. By default
 *   the page says what was done.
 */
export async function change(what, route, given, followUp) {
  const key = requestKey();
  if (followUp) followUps.set(key, followUp);
  await enqueue(what, route, /** @type {object} */ (given), key);
}

/**
 * Return a route's cached answer, and fetch it again if the roster has changed since. The old answer
 * stands in meanwhile, so that no screen waits for the network.
 * @template {Route} R
 * @param {R} route
 * @param {NonNullable<Rest<R>[0]>} given
 * @returns {Found<R>}
 */
export function lookUp(route, given) {
  const name = JSON.stringify([route, given]);
  const known = lookUpCache.get(name) ?? {};
  const { revision } = roster;
  const learn = (/** @type {typeof known} */ learned) => {
    lookUpCache.set(name, learned);
    announce();
  };
  const failed = (/** @type {unknown} */ error) => {
    if (!(error instanceof ApiError)) throw error;
    if (error.passing) setTimeout(learn, RETRY_MS, known);
    else learn({ refusal: error.message, revision });
  };
  if (known.revision !== revision && !known.asked) {
    lookUpCache.set(name, { ...known, asked: true });
    request(route, /** @type {object} */ (given)).then(
      (answer) => learn({ answer, revision }),
      failed,
    );
  }
  return { answer: known.answer, refusal: known.refusal, fresh: known.revision === revision };
}

/**
 * A change's `seen`: these fields of these figures, as the page shows them.
 * @param {FigureView[]} figures
 * @param {string[]} fields
 */
export function seen(figures, fields) {
  const shown = (/** @type {FigureView} */ figure) => {
    const all = Object.entries({ ...figure, skills: levelsOf(figure) });
    return Object.fromEntries(all.filter(([field]) => fields.includes(field)));
  };
  return Object.fromEntries(figures.map((figure) => [figure.id, shown(figure)]));
}

/**
 * Address a change to a figure, so that it is refused if another phone has changed these fields.
 * @template {object} Body
 * @param {FigureView} figure As the page shows him.
 * @param {string[]} fields
 * @param {Body} body
 */
export function guarded(figure, fields, body) {
  return { number: figure.id, body: { ...body, seen: seen([figure], fields) } };
}

/** @param {FigureView} figure */
export const latest = (figure) => figureNumbered(figure.id) ?? figure;

/** @param {FigureView} figure */
export const levelsOf = ({ skills }) =>
  Object.fromEntries(skills.map(({ skill, level }) => [skill, level]));

/** @param {number} id */
export const figureNumbered = (id) => roster.figures.find((figure) => figure.id === id);

/** @param {ActionTried} attempt */
export function actionOf(attempt) {
  const action = roster.rules.actions.find(({ key }) => key === attempt.action);
  if (!action) throw new Error(`The rules have no action ${attempt.action}.`);
  return action;
}

function announce() {
  if (!stored) return;
  roster = withUnsentChanges(stored);
  news.dispatchEvent(new Event("change"));
}

outbox.addEventListener("change", announce);
outbox.addEventListener("saved", (event) => {
  const { change, answer } = /** @type {CustomEvent} */ (event).detail;
  const { entry, roster: given } = /** @type {Partial<Logged>} */ (answer);
  const followUp = followUps.get(change.key);
  followUps.delete(change.key);
  if (followUp) followUp(answer);
  else if (entry) toast(entry.text);
  adopt(given);
});
