/**
 * Every change goes to the server through here. It is kept on the device until it is saved, sent in
 * order, and made once however often it is sent. One that is refused late stays on show.
 */

import { ApiError, request, requestKey } from "./api.js";
import { el, fill } from "./dom.js";
import { keep, namesFrom, recall } from "./kept.js";

/** @import { Answer, Rest, Route } from "./api.js" */

/**
 * @template {Route} [R=Route]
 * @typedef {object} Change
 * @property {string} name Under which it is kept. Names sort in the order of sending.
 * @property {string} what In the player's words, such as `Wulfram: poison Edeco`.
 * @property {R} route
 * @property {NonNullable<Rest<R>[0]>} given
 * @property {string} key
 * @property {string} [refusal]
 * @property {boolean} [dismissed] Its refusal is out of the tray. What it holds can still be got back.
 * @property {boolean} [superseded] A later change holds all of it, so a refusal needs no word.
 */

const RETRY_MS = 2_000;
const MOST_DISMISSED = 20;
const PREFIX = "unsent ";

/**
 * Sends `change` whenever what is unsent has. Before that it sends `saved` with a change and its
 * answer, or `refused` with a change.
 */
export const outbox = new EventTarget();

/** @type {Map<string, { resolve: (answer: any) => void, reject: (error: ApiError) => void }>} By change. */
const callers = new Map();
let stuck = false;
let flushing = false;
let retry = 0;
let latest = 0;

/**
 * Make a change. It gives the server's answer, or throws its refusal. It gives null if the change
 * must wait for the network, or turns out to have been made already.
 * Say in its body which turn or state it was made to, since it may be sent much later.
 * @template {Route} R
 * @param {string} what
 * @param {R} route
 * @param {Rest<R>} rest
 * @returns {Promise<Answer<R> | null>}
 */
export function send(what, route, ...rest) {
  return enqueue(what, route, rest[0] ?? {}, requestKey());
}

/**
 * `send` without its types, for a caller that wants to know the change later by its key.
 * @param {string} what
 * @param {Route} route
 * @param {object} given
 * @param {string} key From `requestKey`.
 */
export function enqueue(what, route, given, key) {
  latest = Math.max(latest + 1, Date.now());
  const name = `${PREFIX}${latest} ${key}`;
  keep(name, { name, what, route, given, key });
  const answer = new Promise((resolve, reject) => {
    if (stuck) resolve(null);
    else callers.set(name, { resolve, reject });
  });
  drawTray();
  flush();
  return answer;
}

/**
 * The changes by this route that are not saved yet, oldest first, for the page to draw as made.
 * @template {Route} R
 * @param {R} route
 */
export function unsent(route) {
  return /** @type {Change<R>[]} */ (waiting().filter((change) => change.route === route));
}

/**
 * The changes by this route that were refused after their maker had stopped waiting, oldest first.
 * @template {Route} R
 * @param {R} route
 */
export function refused(route) {
  return /** @type {Change<R>[]} */ (kept().filter((one) => one.refusal && one.route === route));
}

/** @param {{ name: string }} change A refused one, whose contents are no longer wanted. */
export function discard({ name }) {
  keep(name, null);
  drawTray();
}

/** @param {{ name: string }} change One that a later change has mended, or takes the place of. */
export function supersede({ name }) {
  const change = recall(name);
  keep(name, change && !change.refusal ? { ...change, superseded: true } : null);
  drawTray();
}

/** @returns {Change[]} */
function kept() {
  return namesFrom(PREFIX)
    .map((name) => recall(name))
    .filter(Boolean);
}

function waiting() {
  return kept().filter((change) => !change.refusal);
}

/** Send the waiting changes in order, and try again later if one gets no answer. */
async function flush() {
  if (flushing) return;
  flushing = true;
  clearTimeout(retry);
  try {
    stuck = stuck && waiting().length > 0;
    for (let [change] = waiting(); change; [change] = waiting()) {
      stuck = !(await deliver(change));
      if (stuck) break;
    }
  } finally {
    flushing = false;
  }
  // What is left must wait for the network, or another tab has sent it.
  for (const caller of callers.values()) caller.resolve(null);
  callers.clear();
  if (stuck) retry = setTimeout(flush, RETRY_MS);
  drawTray();
}

/**
 * Send one change. Return whether the server has now saved or refused it.
 * @param {Change} change
 */
async function deliver(change) {
  const caller = callers.get(change.name);
  try {
    const answer = await request(change.route, change.given, { "Arcani-Once": change.key });
    keep(change.name, null);
    outbox.dispatchEvent(new CustomEvent("saved", { detail: { change, answer } }));
    caller?.resolve(answer);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.passing) return false;
    const now = recall(change.name); // another tab may have shown the refusal
    const told = caller || !now || now.superseded;
    keep(change.name, told ? null : { ...now, refusal: asSentence(error.message) });
    outbox.dispatchEvent(new CustomEvent("refused", { detail: { change } }));
    caller?.reject(error);
  }
  callers.delete(change.name);
  drawTray();
  return true;
}

/** @param {string} refusal It is shown after a full stop, and may start with `line 1:`. */
const asSentence = (refusal) => refusal.replace(/^line (?=\d)/gm, "Line ");

function drawTray() {
  const tray = document.getElementById("unsent");
  if (!tray) return; // the page is closed, and must not be drawn again
  const late = stuck ? waiting() : [];
  const unread = kept().filter((change) => change.refusal && !change.dismissed);
  const words = late.map((change) => change.what).join("; ");
  fill(tray, words && el("p", {}, `Not sent yet: ${words}`), unread.map(refusal));
  outbox.dispatchEvent(new Event("change"));
}

/** @param {Change} change */
function refusal(change) {
  const { name, what, refusal } = change;
  const dismiss = () => {
    keep(name, { ...change, dismissed: true });
    const dismissed = kept().filter((one) => one.dismissed);
    for (const old of dismissed.slice(0, -MOST_DISMISSED)) keep(old.name, null);
    drawTray();
  };
  return el(
    "p",
    { class: "bad" },
    el("span", {}, el("strong", {}, `Not applied: ${what}.`), ` ${refusal}`),
    el("button", { type: "button", onclick: dismiss, "data-key": name }, "Dismiss"),
  );
}

addEventListener("online", flush);
// Tabs of one link share the outbox. Each leaves a change to its maker, who may close before long.
addEventListener("storage", () => {
  clearTimeout(retry);
  retry = setTimeout(flush, RETRY_MS);
  drawTray();
});
setTimeout(flush); // once the page's own modules are listening
