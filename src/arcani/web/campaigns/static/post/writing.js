/** The form in which a letter is written. It keeps a draft until the letter is sent. */

import { el } from "../../../static/dom.js";
import { drafted } from "../../../static/drafts.js";
import { form } from "../../../static/ui.js";
import { capitalised } from "../map/board.js";
import { called } from "./threads.js";

/** @import { Letter, NewLetter, PostOverview } from "#routes" */
/** @import { Thread } from "./threads.js" */

/**
 * All that the form is drawn from.
 * @typedef {object} Writing
 * @property {string[]} [choices] For a new letter, whom it may go to.
 * @property {string[]} [to]
 * @property {[value: string, caption: string][]} signatures
 * @property {string[]} bots
 * @property {string} [advice]
 */

const FORGED = "forged ";
const LONGEST = Number(document.querySelector("meta[name=letter-length]")?.getAttribute("content"));

/**
 * Return how the holder can write in a thread or start one, or a string that says why not.
 * @param {PostOverview} post
 * @param {Thread} [thread]
 * @returns {Writing | string}
 */
export function writingIn(post, thread) {
  const { holder, allowed, bots } = post;
  const answered = thread && answeredIn(thread);
  const to = thread?.to;
  if (post.over || (thread && !to?.length && !answered)) return "";
  const refereeOnly = allowed === "off" && holder !== "referee";
  if (refereeOnly && thread && String(to) !== "referee") return "Letters are switched off.";

  /** @type {Writing["signatures"]} */
  const unsigned = allowed === "all" ? [["unsigned", "Unsigned"]] : [];
  if (answered?.to.includes(null)) {
    const advice = "Your reader does not know who you are, and your answer stays unsigned.";
    return unsigned.length ? { signatures: unsigned, bots, advice } : "Letters must now be signed.";
  }
  /** @type {Writing["signatures"]} */
  const forged = post.seals.map((owner) => [FORGED + owner, `Forged seal of ${owner}`]);
  const everyone = refereeOnly ? ["referee"] : [...post.kingdoms, "all", "referee"];
  const deaf = bots.filter((bot) => to?.includes(bot));
  const advice = deaf.length
    ? `A built-in bot plays ${called(deaf)}, and does not read letters.`
    : answered?.from === null &&
      "Your answer reaches the writer, but you will not learn who it is.";
  return {
    choices: thread ? undefined : everyone.filter((name) => name !== holder),
    to,
    signatures: [["signed", `Signed: ${called([holder])}`], ...unsigned, ...forged],
    bots,
    advice: advice || undefined,
  };
}

/**
 * The letter that one written in this thread would answer.
 * @param {Thread} thread
 * @returns {Letter | undefined}
 */
export function answeredIn({ masked, letters }) {
  return masked ? letters.findLast(({ how }) => how === "got") : undefined;
}

/**
 * @param {string} draft The name that its draft is kept under.
 * @param {Writing} writing
 * @param {(letter: NewLetter) => Promise<unknown>} send
 */
export function letterForm(draft, { choices, to, signatures, bots, advice }, send) {
  const caption = choices ? "Your letter" : "Your answer";
  const words = { "aria-label": caption, placeholder: caption };
  const text = el("textarea", {
    name: "text",
    "data-key": "letter",
    rows: choices ? 4 : 2,
    required: true,
    ...words,
  });
  const count = el("small", { class: "muted" });
  const showCount = () => {
    const length = [...text.value].length;
    count.textContent = length > LONGEST * 0.9 ? `${length} of ${LONGEST} characters` : "";
  };
  // It is required, so a draft whose seal has lapsed cannot go out under the writer's own.
  const signature = el(
    "select",
    { name: "signature", "aria-label": "Signature", required: true },
    signatures.map(([value, name]) => el("option", { value }, name)),
  );
  const addressee = (/** @type {string} */ value) =>
    el(
      "label",
      { class: "choice" },
      el("input", { type: "checkbox", name: "to", value }),
      capitalised(called([value])),
      bots.includes(value) && el("span", { class: "tag" }, "bot"),
    );
  const submit = async (/** @type {FormData} */ data) => {
    const { value } = signature;
    const written = text.value;
    await send({
      text: written,
      to: to ?? data.getAll("to").map(String),
      unsigned: value === "unsigned",
      seal: value.startsWith(FORGED) ? value.slice(FORGED.length) : null,
    });
    text.value = text.value.replace(written, ""); // on a slow network, more may have been typed
    showCount();
  };
  const element = form(
    submit,
    choices && el("fieldset", {}, el("legend", {}, "To"), choices.map(addressee)),
    advice && el("p", { class: "muted small" }, advice),
    text,
    count,
    el("div", { class: "row" }, signature, el("button", { class: "primary" }, "Send")),
  );
  for (const type of ["input", "change"]) text.addEventListener(type, showCount);
  element.classList.add("writing");
  return drafted(draft, element);
}
