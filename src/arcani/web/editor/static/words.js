/** The form for the host's own words for kingdoms, legions, ranks and kinds of place. */

import { capitalised } from "../../campaigns/static/map/board.js";
import { el } from "../../static/dom.js";
import { ask } from "../../static/ui.js";
import { input, pair } from "./controls.js";

/** @import { Toolbox } from "#routes" */

/** @typedef {Record<string, string[]>} Words For one and for many, by Rome's word. */

/** @type {Record<string, string>} */
const CAPTIONS = {
  kingdom: "A side",
  legion: "A body of troops",
  agent: "A spy",
  town: "A place",
  city: "A large place",
  village: "A small place",
  gold: "Money",
};

/**
 * A first guess, which the host can correct.
 * @param {string} word
 */
function plural(word) {
  if (/(s|x|z|ch|sh)$/i.test(word)) return `${word}es`;
  return /[^aeiou]y$/i.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

/**
 * @param {Toolbox} toolbox
 * @param {Words} renamed The words that the theme has already.
 * @param {(changed: Words) => unknown} save
 */
export function askWords(toolbox, renamed, save) {
  const words = { ...toolbox.words, ...renamed };
  const row = (/** @type {string} */ key) => {
    const caption = CAPTIONS[key] ?? capitalised(key.replace("-", " "));
    const made = pair(
      input(caption, key, words[key][0], { autocapitalize: "none" }),
      input("Several", key, words[key][1], {
        autocapitalize: "none",
        "aria-label": `Several: ${caption}`,
      }),
    );
    const [one, many] = made.querySelectorAll("input");
    one.oninput = () => {
      many.value = key === "gold" ? one.value.trim() : plural(one.value.trim());
    };
    return made;
  };
  const submit = (/** @type {FormData} */ data) => {
    const changed = Object.keys(words)
      .map((key) => /** @type {const} */ ([key, data.getAll(key).map(String)]))
      .filter(([key, typed]) => String(typed) !== String(words[key]));
    return changed.length > 0 && save(Object.fromEntries(changed));
  };
  const ranks = Object.keys(words).filter((key) => !(key in CAPTIONS));
  ask(
    "Your own words",
    "Done",
    submit,
    el("p", { class: "muted small" }, "Pages and reports will use them. No rule changes."),
    Object.keys(CAPTIONS).map(row),
    el("details", {}, el("summary", {}, "Ranks"), el("div", { class: "stack" }, ranks.map(row))),
  );
}
