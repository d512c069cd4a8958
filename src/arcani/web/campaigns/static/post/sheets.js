/** How one letter looks. */

import { el } from "../../../static/dom.js";
import { called, envelope } from "./threads.js";

/** @import { Letter, NewLetter, OpenedLetter } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */

/** @typedef {(text: string) => Child} Wording Turns a letter's text into what is shown. */

/**
 * @param {Letter} letter
 * @param {Wording} worded
 * @param {boolean} isNew
 */
export function letterSheet(letter, worded, isNew) {
  const { turn, how, forger, task, text } = letter;
  const heading = [
    `${envelope(letter)} · turn ${turn}`,
    isNew && tag("new", "good"),
    forger && tag(how === "sent" ? "your forgery" : `forged by ${forger}`, "bad"),
  ];
  const about = task && el("blockquote", {}, `On the Task of ${task}`);
  return sheet(how, heading, about, el("p", {}, worded(text)));
}

/**
 * @param {OpenedLetter} letter
 * @param {Wording} worded
 */
export function openedSheet(letter, worded) {
  const { turn, writer, from, intercepted_by, text } = letter;
  const heading = [
    `${envelope(letter)} · turn ${turn}`,
    writer !== from && tag(`${from ? "forged" : "written"} by ${called([writer])}`, "bad"),
    intercepted_by.length > 0 && tag(`read by ${called(intercepted_by)}`, "bad"),
  ];
  return sheet("got", heading, el("p", {}, worded(text)));
}

/**
 * One that has not reached the server, or that it refused.
 * @param {NewLetter} letter
 * @param {string} state
 * @param {Child} [more]
 */
export function heldSheet({ to, text }, state, more) {
  const heading = [to?.length ? `To ${called(to)}` : "An answer", tag(state, "house")];
  return sheet("sent held", heading, el("p", {}, text), more);
}

/**
 * @param {string} kind
 * @param {import("../../../static/dom.js").Leaf[]} heading
 * @param {...Child} body
 */
function sheet(kind, heading, ...body) {
  return el("li", { class: `letter ${kind}` }, el("small", {}, heading), ...body);
}

/**
 * @param {string} words
 * @param {string} tone
 */
function tag(words, tone) {
  return el("span", { class: `tag ${tone}` }, words);
}
