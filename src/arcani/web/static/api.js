/** Calls to the server, with the page's link, and what to do when they fail. */

import { shut, token } from "./link.js";
import { isOwnAnswer } from "./site.js";

/** @import { Fault, operations } from "#routes" */

/** @typedef {keyof operations} Route Such as `GET /api/rosters/mine/figures/{number}`. */

/**
 * The parameters of a route's path and query, by name.
 * @template {Route} R
 * @typedef {Named<operations[R]["parameters"]["path"]> & Named<operations[R]["parameters"]["query"]>} Params
 */

/**
 * @template Part
 * @typedef {[Part] extends [undefined] ? unknown : NonNullable<Part>} Named
 */

/**
 * @template {Route} R
 * @typedef {operations[R] extends { requestBody: { content: infer Content } }
 *   ? Content extends { "application/json": infer Json } ? Json : FormData
 *   : never} Body
 */

/**
 * What follows a route in a call: its parameters and its `body`, if it needs any.
 * A misspelt route is taken for any route, and needs none, so that the error is about its spelling.
 * @template {Route} R
 * @template [Given=Params<R> & ([Body<R>] extends [never] ? { body?: never } : { body: Body<R> })]
 * @typedef {Route extends R ? [given?: object] : {} extends Given ? [given?: Given] : [given: Given]} Rest
 */

/**
 * @template {Route} R
 * @template [Responses=operations[R]["responses"]]
 * @typedef {JsonOf<Responses[keyof Responses & (200 | 201 | 204)]>} Answer
 */

/**
 * @template Response
 * @typedef {Response extends { content: { "application/json": infer Json } } ? Json : null} JsonOf
 */

const TIMEOUT_MS = 20_000;
const HELD_MS = 60_000;
const RETRY_MS = 2_000;
const REST_MS = 200;
const POLL_MS = 1_500;
const NOTHING_SEEN = "nothing";
const UPLOAD_TIMEOUT_MS = 600_000;
const NO_CONNECTION = "No connection to the server. What you entered is still here.";
const TOO_LARGE = 413;

let ended = false;
let probing = false;
let holding = false;

/** A refusal, in the server's words. With status 0 no answer came, so it may have been done. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {Fault[]} [problems]
   * @param {boolean} [clash] Whether an import needs to be told who wins.
   * @param {string | null} [asks] The field that must say what an unclear file means.
   */
  constructor(status, message, problems = [], clash = false, asks = null) {
    super(message);
    this.status = status;
    this.problems = problems;
    this.clash = clash;
    this.asks = asks;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 429, 503].includes(this.status);
  }
}

/**
 * Call a route, and return its JSON or throw an ApiError. A FormData body is an upload.
 * `api("PUT /api/host/campaigns/{campaign}/pace", { campaign, body: { when_ready: true } })`
 * @template {Route} R
 * @param {R} route
 * @param {Rest<R>} rest
 * @returns {Promise<Answer<R>>}
 */
export function api(route, ...rest) {
  return request(route, rest[0] ?? {});
}

/**
 * `api` without its types, for a caller that has checked them already.
 * @param {Route} route
 * @param {object} given
 * @param {Record<string, string>} [headers]
 */
export async function request(route, given, headers) {
  const { content } = await call(route, given, { headers });
  return JSON.parse((await content.text()) || "null");
}

/** A key by which the server can tell a repeated request from a new one. */
export function requestKey() {
  // Not randomUUID, which a page served over plain HTTP on a club's network does not have.
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("");
}

/**
 * Give `look` a route's answer now, and again each time that it changes while the page is in sight.
 * The promise is for the first look. The server holds the request of a page's first watch. Any
 * other asks by the clock, since a browser has only six connections for all its windows.
 * @template {Route} R
 * @param {R} route
 * @param {Params<R>} params
 * @param {(answer: Answer<R>) => unknown} look
 * @returns {Promise<void>}
 */
export function watch(route, params, look) {
  const held = !holding;
  holding = true;
  let seen = NOTHING_SEEN;
  let asking = new AbortController();
  const again = () => asking.abort();
  for (const change of ["online", "offline"]) addEventListener(change, again);
  document.addEventListener("visibilitychange", again);

  /** @param {() => void} looked */
  async function ask(looked) {
    const { signal } = asking;
    const options = { headers: { "Arcani-Seen": held ? seen : NOTHING_SEEN }, signal };
    const { content, headers } = await call(route, /** @type {object} */ (params), options);
    const tag = headers.get("Arcani-Tag") ?? NOTHING_SEEN;
    const changed = tag !== seen;
    if (changed) await look(JSON.parse(await content.text()));
    seen = tag;
    looked();
    if (!held) await pause(POLL_MS, signal);
    else if (!changed) await pause(REST_MS, signal); // a server that is stopping answers at once
  }

  /** @param {() => void} looked */
  async function follow(looked) {
    while (!ended) {
      asking = new AbortController();
      try {
        if (document.hidden && seen !== NOTHING_SEEN) await pause(HELD_MS, asking.signal);
        else await ask(looked);
      } catch (error) {
        if (asking.signal.aborted) continue;
        if (!(error instanceof ApiError)) reportError(error);
        else if (error.status === 403) endPage(error.message);
        else setNetworkBanner(error.message);
        seen = NOTHING_SEEN; // so that the next answer comes at once, and takes the banner down
        await pause(RETRY_MS, asking.signal);
      }
    }
  }

  return new Promise(follow);
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal Cuts it short.
 */
function pause(milliseconds, signal) {
  return new Promise((done) => {
    setTimeout(done, milliseconds);
    signal.addEventListener("abort", done);
  });
}

/** @typedef {{ headers?: Record<string, string>, signal?: AbortSignal }} Options */

/**
 * Call a route and return its raw answer, or throw an ApiError. If an upload's text is not
 * Unicode, the person is asked how to read it before anything is stored.
 * @param {Route} route
 * @param {{ body?: unknown }} given
 * @param {Options} [options]
 * @returns {Promise<{ content: Blob, headers: Headers }>}
 */
export async function call(route, { body, ...params }, options = {}) {
  const [method, path] = route.split(" ");
  const upload = body instanceof FormData;
  const url = address(path, upload ? { ...params, guess: false } : params);
  const { response, content } = await timedFetch(method, url, body, options).catch(() => {
    if (!options.signal?.aborted) lostConnection();
    throw new ApiError(0, NO_CONNECTION);
  });
  setNetworkBanner("");
  if (response.ok) return { content, headers: response.headers };
  const { error, problems, encodings } = content.type.includes("json")
    ? JSON.parse(await content.text())
    : { error: `The server answered ${response.status} ${response.statusText}.`, problems: [] };
  if (response.status === 401) endPage(error);
  if (upload && encodings) {
    const { convert } = await import("./encodings.js");
    if (await convert(body, encodings)) return call(route, { body, ...params }, options);
  }
  const { status, headers } = response;
  throw new ApiError(
    status,
    error,
    problems,
    headers.has("Arcani-Clash"),
    headers.get("Arcani-Asks"),
  );
}

/**
 * Fill in a route's path. Other parameters go in the query, unless they are null or undefined.
 * @param {string} path
 * @param {object} params
 */
function address(path, params) {
  const pairs = Object.entries(params).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, value]),
  );
  const query = new URLSearchParams(pairs);
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => {
    const value = encodeURIComponent(query.get(name) ?? "");
    query.delete(name);
    return value;
  });
  return String(query) ? `${filled}?${query}` : filled;
}

/**
 * Fetch with the link and a time limit. It throws only if no answer comes.
 * @param {string} method
 * @param {string} path
 * @param {unknown} body
 * @param {Options} options
 */
async function timedFetch(method, path, body, options) {
  const upload = body instanceof FormData;
  const headers = new Headers(options.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body && !upload) headers.set("Content-Type", "application/json");
  const held = (headers.get("Arcani-Seen") ?? NOTHING_SEEN) !== NOTHING_SEEN;
  const ending = new AbortController();
  const stop = () => ending.abort();
  const timeout = setTimeout(stop, upload ? UPLOAD_TIMEOUT_MS : held ? HELD_MS : TIMEOUT_MS);
  options.signal?.addEventListener("abort", stop);
  try {
    const sent = upload ? body : JSON.stringify(body);
    // With its cache in use, a browser makes a request wait behind a held one to the same address.
    const { signal } = ending;
    const response = await fetch(path, { method, headers, body: sent, signal, cache: "no-store" });
    // A proxy's own limit is a true refusal, and the same request would meet it again.
    if (!isOwnAnswer(response) && response.status !== TOO_LARGE) throw new Error(NO_CONNECTION);
    return { response, content: await response.blob() };
  } finally {
    clearTimeout(timeout);
  }
}

/** @param {string} reason */
function endPage(reason) {
  ended = true;
  shut(reason);
}

/** Show the “no connection” banner, and poll the server until it answers again. */
function lostConnection() {
  setNetworkBanner(NO_CONNECTION);
  if (probing) return;
  probing = true;
  setTimeout(async () => {
    const back = await timedFetch("HEAD", "/health", undefined, {}).catch(() => null);
    probing = false;
    if (back) setNetworkBanner("");
    else lostConnection();
  }, RETRY_MS);
}

/** @param {string} words */
function setNetworkBanner(words) {
  const banner = document.getElementById("network");
  if (banner && banner.textContent !== words) banner.textContent = words;
}
