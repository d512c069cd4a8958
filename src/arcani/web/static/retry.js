/** Asking again when the network fails. */

import { ApiError } from "./api.js";

const RETRY_MS = 2_000;

/**
 * Repeat a call that changes nothing until it is answered or refused.
 * @template Result
 * @param {() => Promise<Result>} call
 * @returns {Promise<Result>}
 */
export async function persistently(call) {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof ApiError && error.passing)) throw error;
      await new Promise((rested) => setTimeout(rested, RETRY_MS));
    }
  }
}
