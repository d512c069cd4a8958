/** Whether a text has the words that someone typed, whatever their order and endings. */

const FILLER = new Set("a an as his in is it of on that the to was which your".split(" "));
const ENDING = /(\p{L}{3})(?:ing|ed|es|e|s)$/u;

/**
 * Put a text in lower case, with a space for each run of punctuation.
 * @param {string} text
 */
function plain(text) {
  return text.toLowerCase().replace(/(['’]s\b|[^\p{L}\p{N}])+/gu, " ");
}

/**
 * The starts of words that a match must have. Words typed with hyphens stay together.
 * @param {string} sought
 */
export function stemsOf(sought) {
  const typed = sought.split(/\s+/).map((word) => plain(word).trim());
  const words = typed.filter(Boolean);
  const telling = words.filter((word) => !FILLER.has(word));
  // A number is whole: I1 is not the start of I17.
  const stem = (/** @type {string} */ word) => word.replace(ENDING, "$1").replace(/\d$/, "$& ");
  return (telling.length ? telling : words).map(stem);
}

/**
 * @param {string} text
 * @param {string[]} stems
 */
export function hasAll(text, stems) {
  const words = plain(` ${text} `);
  return stems.every((stem) => words.includes(` ${stem}`));
}
