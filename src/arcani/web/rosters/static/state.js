/** The roster as the server last gave it, and the requests that read and change it. */

import { api, requestKey } from "../../static/api.js";

/** @import { Attempt, Entry, Roster } from "./types.js" */

export const MINE = "/api/rosters/mine";

/** @type {Roster} */
export let roster;

/** Sends `change` whenever the roster has. */
export const news = new EventTarget();

export async function refresh() {
  adopt(await api("GET", roster ? `${MINE}?since=${roster.revision}` : MINE));
}

/**
 * @param {string} path
 * @param {Attempt} [attempt]
 */
export function look(path, attempt) {
  const given = Object.entries(attempt ?? {}).filter(([, value]) => value);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return api("GET", `${MINE}${path}${given.length ? `?${query}` : ""}`);
}

/**
 * One change, as a function that can be called again after a lost answer and is still done once.
 * @param {string} path
 * @param {"POST" | "PATCH"} [method]
 * @returns {(body?: object) => Promise<{ entry: Entry, so_far?: Entry["checks"] }>}
 */
export function once(path, method = "POST") {
  const key = requestKey();
  return async (body) => {
    const answer = await api(method, MINE + path, { ...body, key });
    adopt(answer.roster);
    return answer;
  };
}

/**
 * Take a newer roster. Answers can overtake each other, so an older one is passed over.
 * @param {Roster | null | undefined} given
 */
export function adopt(given) {
  if (!given || (roster && given.revision <= roster.revision)) return;
  roster = given;
  news.dispatchEvent(new Event("change"));
}

/** @param {Attempt} attempt */
export function actionOf(attempt) {
  const action = roster.rules.actions.find(({ key }) => key === attempt.action);
  if (!action) throw new Error(`The rules have no action ${attempt.action}.`);
  return action;
}
