/** Uploads of text that is not Unicode. The person picks the right reading, and it goes as UTF-8. */

import { el } from "./dom.js";
import { ask, choice } from "./ui.js";

/**
 * What the server offers when it cannot tell a file's code page. The likeliest reading is first.
 * @typedef {{ encoding: string, name: string, words: string }} Reading
 * @typedef {{ field: string, readings: Reading[] }} Choice
 */

/** @type {WeakMap<File, File>} A form may be sent several times, and is asked about once. */
const converted = new WeakMap();

/**
 * Replace the file that the server could not read with its text, in the reading that is chosen.
 * Return whether one was.
 * @param {FormData} data
 * @param {Choice} offered
 */
export async function convert(data, { field, readings }) {
  const file = /** @type {File} */ (data.get(field));
  let unicode = converted.get(file);
  if (!unicode) {
    const encoding = await askWhich(file.name, readings);
    if (!encoding) return false;
    const text = new TextDecoder(encoding).decode(await file.arrayBuffer());
    unicode = new File(["\ufeff", text], file.name); // the mark leaves nothing to guess
    converted.set(file, unicode);
  }
  data.set(field, unicode);
  return true;
}

/**
 * Ask which reading is right, and return its encoding, or an empty string on Cancel.
 * @param {string} file
 * @param {Reading[]} readings
 * @returns {Promise<string>}
 */
function askWhich(file, readings) {
  const options = readings.map(({ encoding, name, words }, index) => {
    const about = el("span", { class: "muted small" }, `${name} (${encoding})`);
    const radio = { type: "radio", name: "encoding", value: encoding, checked: !index };
    return choice(el("span", {}, words, el("br"), about), radio);
  });
  const why = `${file} does not say how its accents are written. If none of these is right, save it as UTF-8.`;
  return new Promise((chosen) => {
    const submit = (/** @type {FormData} */ data) => chosen(String(data.get("encoding")));
    const shown = ask("Which spelling is right?", "Read it so", submit, el("p", {}, why), options);
    shown.addEventListener("close", () => chosen(""));
  });
}
