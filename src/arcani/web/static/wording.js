/** A theme's words in place of Arcani's own. `text/theming.py` makes the table, and explains it. */

/** @type {Map<string, string>} */
let glossary = new Map();
/** @type {RegExp | undefined} */
let pattern;

/**
 * From now on, whatever is put on the page is in these words.
 * @param {Record<string, string>} words
 */
export function speak(words) {
  glossary = new Map(Object.entries(words));
  const phrases = [...glossary.keys()].sort((a, b) => b.length - a.length).map(escaped);
  const any = [...phrases, String.raw`[Tt]ask\b.*`].join("|");
  const edge = String.raw`\p{L}\p{N}_\-`;
  pattern = phrases.length ? new RegExp(`(^|[^${edge}])(${any})(?![${edge}])`, "gu") : undefined;
}

/** @param {string} text */
export function worded(text) {
  if (!pattern) return text;
  return text.replace(pattern, (_, before, phrase) => before + (glossary.get(phrase) ?? phrase));
}

/** @param {string} text To stand for itself in a regular expression. */
export function escaped(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
