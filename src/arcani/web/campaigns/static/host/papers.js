/** What the lists and forms of the referee's desk are made of. */

import { el } from "../../../static/dom.js";

/** @import { Child } from "../../../static/dom.js" */

/**
 * One thing on the desk: whose it is, its words, and what can be done about it.
 * @param {Child} heading
 * @param {Child} words
 * @param {...Child} more
 */
export function paper(heading, words, ...more) {
  return el("li", { class: "paper" }, el("b", {}, heading), el("p", {}, words), ...more);
}

/**
 * @param {HTMLElement[]} papers
 * @param {string} none What to say if there are none.
 */
export function pile(papers, none) {
  return papers.length ? el("ul", { class: "bare" }, papers) : el("p", { class: "muted" }, none);
}

/**
 * A box for an answer or a dossier, which takes no more than the server does.
 * @param {"answer" | "dossier"} name
 * @param {string} text
 * @param {{ required?: boolean, rows?: number }} [marks]
 */
export function textBox(name, text, marks) {
  const maxlength = document.querySelector(`meta[name=${name}-length]`)?.getAttribute("content");
  return el("textarea", { name, rows: 4, maxlength, ...marks }, text);
}
