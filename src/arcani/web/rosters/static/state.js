/** The roster as the server last gave it, and the requests that read and change it. */

import { api, requestKey } from "../../static/api.js";

/** @import { ActionTried, Logged, RosterView } from "#routes" */
/** @import { Answer, Body, Params, Rest, Route } from "../../static/api.js" */

/** @type {RosterView} */
export let roster;

/** Sends `change` whenever the roster has. */
export const news = new EventTarget();

export async function refresh() {
  adopt(await api("GET /api/rosters/mine", { since: roster?.revision }));
}

/**
 * One change, as a function that can be called again after a lost answer and is still done once.
 * @template {Route} R
 * @param {R} route
 * @param {unknown extends Params<R> ? [] : [params: Params<R>]} rest
 * @returns {(body: Body<R>) => Promise<Answer<R>>}
 */
export function once(route, ...rest) {
  const key = requestKey();
  return async (body) => {
    const given = Object.assign({ body: Object.assign({ key }, body) }, ...rest);
    const answer = await api(route, .../** @type {Rest<R>} */ ([given]));
    adopt(/** @type {Partial<Logged>} */ (answer).roster);
    return answer;
  };
}

/**
 * Take a newer roster. Answers can overtake each other, so an older one is passed over.
 * @param {RosterView | null | undefined} given
 */
export function adopt(given) {
  if (!given || (roster && given.revision <= roster.revision)) return;
  roster = given;
  news.dispatchEvent(new Event("change"));
}

/** @param {ActionTried} attempt */
export function actionOf(attempt) {
  const action = roster.rules.actions.find(({ key }) => key === attempt.action);
  if (!action) throw new Error(`The rules have no action ${attempt.action}.`);
  return action;
}
