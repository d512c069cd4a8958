/** The server gives letters a page at a time. */

import { el, fill } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { openedSheet } from "./sheets.js";

/** @import { OpenedLetters, PostOverview } from "#routes" */

/**
 * Fetch every page after the letters that are here already, since threads need them all.
 * @param {(after: number) => Promise<PostOverview>} ask
 * @param {PostOverview} [before]
 * @returns {Promise<PostOverview>}
 */
export async function wholePost(ask, before) {
  const kept = before?.letters ?? [];
  const page = await ask(kept.at(-1)?.number ?? 0);
  if (before && kept.length && terms(before) !== terms(page)) return wholePost(ask);
  const post = { ...page, letters: [...kept, ...page.letters] };
  return page.next === null ? post : wholePost(ask, post);
}

/**
 * What decides how earlier letters are shown.
 * @param {PostOverview} post
 */
function terms({ muted, over }) {
  return JSON.stringify([muted, over]);
}

/**
 * Fetch a page of the opened post, and draw it with a button that adds the next.
 * @param {(after: number) => Promise<OpenedLetters>} ask
 * @returns {Promise<HTMLElement[]>}
 */
export async function openedSheets(ask, after = 0) {
  const { letters, next } = await ask(after);
  if (!letters.length) return [el("li", { class: "muted" }, "There are none.")];
  const sheets = letters.map((letter) => openedSheet(letter, String));
  if (next === null) return sheets;
  const more = el("li");
  const add = async () => more.replaceWith(...(await openedSheets(ask, next)));
  return [...sheets, fill(more, button("Show later letters", add))];
}
