/**
 * Files chosen for upload. A browser will not read one that has changed on disk since it was
 * chosen, and fails the request as if the network were down.
 */

import { ApiError } from "./api.js";

/**
 * Check that each file in the data can be read, and return the data. An unreadable one is refused
 * by name, and cleared from its field so that choosing it again counts as a change.
 * `api("POST /api/rosters", { body: await readable(data) })`
 * @param {FormData} data
 */
export async function readable(data) {
  for (const [name, file] of data) {
    if (!(file instanceof File && file.name)) continue;
    try {
      await file.stream().getReader().read();
    } catch {
      for (const input of document.getElementsByName(name)) {
        if (input instanceof HTMLInputElement && input.type === "file") input.value = "";
      }
      throw new ApiError(400, `${file.name} has changed since you chose it. Choose it again.`);
    }
  }
  return data;
}
