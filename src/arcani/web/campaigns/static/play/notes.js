/** Private notes, which save as they are typed, and what there is to take away. */

import { ApiError, api, download } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { withLink } from "../../../static/link.js";
import { button, field } from "../../../static/ui.js";

/** @import { Seat } from "./seat.js" */

const PAUSE_MS = 600;
const RETRY_MS = 3_000;

export function notepad() {
  const text = el("textarea", { rows: 7, disabled: true });
  const state = el("p", { class: "muted small", role: "status" });
  let [saved, timer] = ["", 0];

  const load = async () => {
    const { notes } = await api("GET /api/campaigns/seat/notes");
    if (text.value === saved) text.value = saved = notes; // never over what is being typed
    text.disabled = false;
  };
  const save = async () => {
    const notes = text.value;
    await api("PUT /api/campaigns/seat/notes", { body: { notes } });
    saved = notes;
    if (text.value === notes) state.textContent = "Saved.";
  };
  /** @type {(action: () => Promise<void>, wait: number) => void} */
  const soon = (action, wait) => {
    clearTimeout(timer);
    const failed = (/** @type {unknown} */ error) => {
      if (!(error instanceof ApiError)) throw error;
      state.textContent = `Not saved. ${error.message}`;
      if (error.passing) soon(action, RETRY_MS);
    };
    timer = setTimeout(() => action().catch(failed), wait);
  };
  text.addEventListener("input", () => {
    state.textContent = "";
    soon(save, PAUSE_MS);
  });
  // They may have been changed on another device while this page was out of sight.
  document.addEventListener("visibilitychange", () => soon(text.value === saved ? load : save, 0));
  soon(load, 0);
  return [field("Your notes, which no other player sees", text), state];
}

/** @param {Seat} seat */
export function papers({ board, status }) {
  const code = (/** @type {string} */ words, /** @type {string} */ digits) =>
    el("p", { class: "small" }, words, " ", el("code", {}, digits));
  return [
    el("h2", {}, "To keep"),
    el(
      "div",
      { class: "row" },
      button("Report with map", () => download("GET /api/campaigns/seat/report.html")),
      button("Map", () => download("GET /api/campaigns/seat/map.svg")),
      status.over && button("The whole record", () => download("GET /api/campaigns/seat/export")),
      el("a", { class: "button", href: withLink("/rules"), target: "_blank" }, "The rules"),
    ),
    el("h2", {}, "The dice"),
    board.practice &&
      el(
        "p",
        { class: "notice small" },
        "A practice game: whoever knows its seed can foresee the dice.",
      ),
    code("Keep this commitment. At the end it proves that nothing was rerolled.", board.commitment),
    board.secret && code("The report lists each of your rolls. The secret was", board.secret),
  ];
}
