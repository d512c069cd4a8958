/** Calls to the server, with the page's link, and what to do when they fail. */

import { el } from "./dom.js";
import { shut, token } from "./link.js";

const PATIENCE_MS = 20_000;
const UPLOAD_PATIENCE_MS = 600_000;
const NO_CONNECTION = "No connection to the server. What you entered is still here.";
const PROXY_WITHOUT_SERVER = [502, 504];

let ended = false;

/** @typedef {{ message: string, source: string | null, line: number | null }} Problem */

/** A refusal, in the server's words. With status 0 no answer came, so it may have been done. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {Problem[]} [problems]
   */
  constructor(status, message, problems = []) {
    super(message);
    this.status = status;
    this.problems = problems;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 429, 503].includes(this.status);
  }
}

/**
 * The JSON that the server answers, or an ApiError. A FormData body is an upload.
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  const { content } = await send(method, path, body);
  return content.size ? JSON.parse(await content.text()) : null;
}

/**
 * Save a file that needs the link, under the name that the server gives it.
 * @param {string} path
 * @param {"GET" | "POST"} [method]
 */
export async function download(path, method = "GET") {
  const { content, headers } = await send(method, path);
  const name = headers.get("Content-Disposition")?.split("''")[1] ?? "arcani";
  const href = URL.createObjectURL(content);
  el("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

/** A key by which the server can tell a repeated request from a new one. */
export function requestKey() {
  // Not randomUUID, which a page served over plain HTTP on a club's network does not have.
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("");
}

/**
 * Call `look` now, every few seconds while the page is in sight, and when it comes back.
 * Asking holds nothing open, so it works through any proxy and with any number of servers.
 * @param {() => Promise<unknown>} look
 * @param {number} [seconds]
 */
export function watch(look, seconds = 2) {
  let looking = false;
  async function again() {
    if (looking || ended) return;
    looking = true;
    try {
      await look();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 403) end(error.message);
      else sayOfNetwork(error.message);
    } finally {
      looking = false;
    }
  }
  const ifInSight = () => document.hidden || again();
  setInterval(ifInSight, seconds * 1000);
  document.addEventListener("visibilitychange", ifInSight);
  addEventListener("online", ifInSight);
  return again();
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function send(method, path, body) {
  const { response, content } = await exchange(method, path, body).catch(() => {
    sayOfNetwork(NO_CONNECTION);
    throw new ApiError(0, NO_CONNECTION);
  });
  sayOfNetwork("");
  if (response.ok) return { content, headers: response.headers };
  const { error, problems } = content.type.includes("json")
    ? JSON.parse(await content.text())
    : { error: `The server answered ${response.status} ${response.statusText}.`, problems: [] };
  if (response.status === 401) end(error);
  throw new ApiError(response.status, error, problems);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function exchange(method, path, body) {
  const upload = body instanceof FormData;
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (body && !upload) headers.set("Content-Type", "application/json");
  const response = await fetch(path, {
    method,
    headers,
    body: upload ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(upload ? UPLOAD_PATIENCE_MS : PATIENCE_MS),
  });
  if (PROXY_WITHOUT_SERVER.includes(response.status)) throw new Error(NO_CONNECTION);
  return { response, content: await response.blob() };
}

/** @param {string} reason */
function end(reason) {
  ended = true;
  shut(reason);
}

/** @param {string} words */
function sayOfNetwork(words) {
  const banner = document.getElementById("network");
  if (banner && banner.textContent !== words) banner.textContent = words;
}
