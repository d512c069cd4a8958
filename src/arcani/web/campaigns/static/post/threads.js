/** One holder's letters sorted into threads, and the words for who wrote to whom. */

/** @import { Letter } from "#routes" */

/**
 * @typedef {object} Thread
 * @property {string} key
 * @property {string} title
 * @property {Letter[]} letters Oldest first.
 * @property {string[]} [to] Whom a letter in it goes to, if all in it are known by name.
 * @property {boolean} [masked] It began unsigned, so a letter in it answers the last that came.
 */

const CALLED = new Map([
  ["all", "everyone"],
  ["referee", "the referee"],
]);
const AND = new Intl.ListFormat("en-GB");

/** @param {(string | null)[]} names */
export function called(names) {
  return AND.format(names.map((name) => (name ? (CALLED.get(name) ?? name) : "an unknown writer")));
}

/** @param {{ from: string | null, to: (string | null)[] }} letter */
export function envelope({ from, to }) {
  return `${from ? `From ${called([from])}` : "Unsigned,"} to ${called(to)}`;
}

/**
 * @param {Letter[]} letters Oldest first.
 * @param {string} holder
 * @returns {Thread[]} The one with the latest letter first.
 */
export function threadsOf(letters, holder) {
  /** @type {Map<string, Thread>} */
  const threads = new Map();
  /** @type {Map<number | null, [Letter, Thread]>} */
  const placed = new Map();
  for (const letter of letters) {
    const fresh = threadFor(letter, holder, placed.get(letter.answers));
    const thread = threads.get(fresh.key) ?? { ...fresh, letters: [] };
    thread.letters.push(letter);
    placed.set(letter.number, [letter, thread]);
    threads.delete(thread.key);
    threads.set(thread.key, thread);
  }
  return [...threads.values()].reverse();
}

/**
 * Find a letter's thread. Each unsigned letter begins its own, since its writer is unknown.
 * @param {Letter} letter
 * @param {string} holder
 * @param {[Letter, Thread]} [answered]
 * @returns {Omit<Thread, "letters">}
 */
function threadFor(letter, holder, answered) {
  const { number, from, to, how } = letter;
  if (how === "intercepted") return { key: "intercepted", title: "Intercepted" };
  if (answered) {
    const [before, thread] = answered;
    const toSeveral = before.how === "sent" && (before.to.length > 1 || before.to[0] === "all");
    if (!toSeveral) return thread;
    const title = `${called([from])}, in answer to your unsigned letter`;
    return { key: `${thread.key} ${from ?? number}`, title, masked: true };
  }
  if (how === "sent" && letter.forger) {
    return { key: `forged ${number}`, title: `As ${from}, to ${called(to)}` };
  }
  if (from === null || to.includes(null)) {
    const title = how === "sent" ? envelope(letter) : called([from]);
    return { key: `unsigned ${number}`, title, masked: true };
  }
  const others = to.includes("all") ? ["all"] : [from, ...to].map(String).sort();
  const parties = others.filter((name) => name !== holder);
  return { key: `with ${parties}`, title: called(parties), to: parties };
}
