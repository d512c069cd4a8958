/** The worker that runs Arcani, asked as a server would be. */

import { Storage } from "./storage.js";

/** @typedef {[status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>]} Answer */

/**
 * @typedef {object} Listeners
 * @property {(words: string, share?: number) => void} progress
 * @property {() => void} saved
 * @property {(error: Error) => void} fail
 */

const NO_BODY = [204, 205, 304];
const STOPPED = "Arcani has stopped. All that it said was saved is safe.";

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, (answer: Answer | undefined) => void>} */
  #waiting = new Map();
  #asked = 0;
  #storage = new Storage();

  /** @param {Listeners} listeners */
  constructor({ progress, saved, fail }) {
    this.started = new Promise((started) => {
      this.#worker.onerror = ({ message }) => fail(new Error(`${STOPPED} ${message ?? ""}`));
      this.#worker.onmessage = ({ data }) => {
        if (data.is === "progress") progress(data.words, data.share);
        else if (data.is === "started") started(null);
        else if (data.is === "load") this.#reply(this.#storage.load());
        else if (data.is === "save") this.#reply(this.#storage.save(data.image));
        else if (data.is === "saved") saved();
        else if (data.is === "failure") fail(new Error(data.words));
        else this.#waiting.get(data.number)?.(data.answer);
      };
    });
  }

  /**
   * @param {string} address Root-relative.
   * @param {RequestInit} options
   * @param {AbortSignal[]} signals Each ends a request that is held for news. Any other is
   *   answered however long it takes, since there is no network to lose it.
   */
  async fetch(address, { signal, ...options }, ...signals) {
    const request = new Request(location.origin, options); // which encodes a form with its files
    const headers = [...request.headers];
    const body = new Uint8Array(await request.arrayBuffer());
    const ending = request.headers.has("Arcani-Seen")
      ? [...signals, ...(signal ? [signal] : [])]
      : [];
    const [status, given, content] = await this.answer(
      request.method,
      address,
      headers,
      body,
      ending,
    );
    return new Response(NO_BODY.includes(status) ? null : content, { status, headers: given });
  }

  /**
   * @param {string} method
   * @param {string} address
   * @param {[string, string][]} headers
   * @param {AbortSignal[]} signals
   * @returns {Promise<Answer>}
   */
  async answer(method, address, headers, body = new Uint8Array(), signals = []) {
    await this.started;
    const number = ++this.#asked;
    const hangUp = () => this.#worker.postMessage({ is: "hang-up", number });
    /** @type {Answer | undefined} */
    const answer = await new Promise((done) => {
      this.#waiting.set(number, done);
      this.#worker.postMessage({ is: "request", number, method, address, headers, body });
      for (const signal of signals) signal.addEventListener("abort", hangUp);
    });
    this.#waiting.delete(number);
    for (const signal of signals) signal.removeEventListener("abort", hangUp);
    if (!answer) throw new Error(STOPPED);
    return answer;
  }

  /**
   * Tell the worker how its call to the storage ended.
   * @param {Promise<unknown>} call
   */
  async #reply(call) {
    try {
      this.#worker.postMessage({ is: "storage", result: await call });
    } catch (error) {
      this.#worker.postMessage({ is: "storage", error: String(error) });
    }
  }
}
