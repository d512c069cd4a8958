/** Private notes, which save as they are typed, and what there is to take away. */

import { nameButton } from "../../../season/static/player.js";
import { ApiError, api } from "../../../static/api.js";
import { el, fill } from "../../../static/dom.js";
import { download } from "../../../static/download.js";
import { keep, recall } from "../../../static/kept.js";
import { outbox, send, unsent } from "../../../static/outbox.js";
import { button, field } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { chooseShield } from "./shield.js";

/** @import { Seat } from "./seat.js" */

const ROUTE = "PUT /api/campaigns/seat/notes";
const DRAFT = "draft notes";
const PAUSE_MS = 600;
const RETRY_MS = 3_000;

/** @type {Notepad | undefined} */
let open;

export function notepad() {
  open = new Notepad();
  return open.elements;
}

/** Save what has been typed without the usual pause, before the page is left. */
export async function saveNotes() {
  await open?.finish();
}

/** One change is in the outbox at a time. What is typed meanwhile is a draft, and follows it. */
class Notepad {
  #text = el("textarea", { rows: 7, disabled: true });
  #state = el("p", { class: "muted small", role: "status" });
  #clash = el("div", { class: "notice bad stack", role: "alert" });
  /** The saved notes that the text was written over. */
  #seen = "";
  /** @type {string | null} What went into the outbox, until it is known what came of it. */
  #sent = null;
  #timer = 0;
  /** @type {Promise<unknown> | undefined} */
  #sending;

  constructor() {
    const caption = "Your notes, which no other player sees";
    this.elements = [field(caption, this.#text), this.#state, this.#clash];
    const draft = recall(DRAFT);
    if (draft) [this.#text.value, this.#seen, this.#sent] = [draft.text, draft.seen, draft.sent];
    this.#text.addEventListener("input", () => {
      this.#settle();
      this.#soon(() => this.#save(), PAUSE_MS);
    });
    this.#text.addEventListener("change", () => this.#soon(() => this.#save(), 0));
    // They may have been changed on another device while this page was out of use.
    const look = () => this.#soon(() => this.#look(), 0);
    document.addEventListener("visibilitychange", look);
    this.#text.addEventListener("focus", look);
    outbox.addEventListener("change", () => this.#sent === null || unsent(ROUTE).length || look());
    look();
  }

  /** Wait until the text is saved, or cannot be. In that case it stays as a draft. */
  async finish() {
    const settled = () => Promise.allSettled([this.#sending]);
    await settled();
    await Promise.allSettled([this.#save()]);
    await settled();
  }

  /** @returns {Promise<void>} */
  async #save() {
    const [seen, notes] = [this.#seen, this.#text.value];
    if (unsent(ROUTE).length) return this.#soon(() => this.#save(), RETRY_MS);
    if (this.#sent !== null) return this.#look();
    if (notes === seen || this.#clash.hasChildNodes()) return;
    this.#sent = notes;
    this.#settle();
    this.#sending = send("your notes", ROUTE, { body: { seen, notes } });
    await this.#sending;
  }

  /** Compare with the saved notes, and take them, save over them or show the clash. */
  async #look() {
    const sent = this.#sent;
    const { notes } = await api("GET /api/campaigns/seat/notes");
    this.#text.disabled = false;
    if (sent !== this.#sent || unsent(ROUTE).length) return this.#save();
    this.#sent = null;
    if (this.#text.value === this.#seen && sent === null) this.#text.value = notes;
    if ([sent, this.#text.value].includes(notes)) this.#seen = notes;
    fill(this.#clash, notes !== this.#seen && this.#choice(notes));
    const refused = sent === this.#text.value && notes !== sent;
    this.#settle(refused ? this.#state.textContent : sent === notes ? "Saved." : "");
    if (!refused) await this.#save();
  }

  /** @param {string} theirs */
  #choice(theirs) {
    /** @type {(caption: string, merge: (mine: string) => string) => HTMLElement} */
    const way = (caption, merge) =>
      button(caption, () => {
        [this.#seen, this.#text.value] = [theirs, merge(this.#text.value)];
        fill(this.#clash);
        this.#settle("Saved.");
        this.#soon(() => this.#save(), 0);
      });
    return [
      el("b", {}, "What you typed here is not saved. Elsewhere your notes were changed to:"),
      el("p", {}, theirs || "(nothing)"),
      el(
        "div",
        { class: "row" },
        way("Keep both", (mine) => `${theirs}\n\n${mine}`),
        way("Keep mine", (mine) => mine),
        way("Keep those", () => theirs),
      ),
    ];
  }

  /**
   * Keep the draft for as long as it is unsaved.
   * @param {string | null} [words] What to say of it. "Saved." is said only if it is so.
   */
  #settle(words = "") {
    const draft = { text: this.#text.value, seen: this.#seen, sent: this.#sent };
    const saved = draft.text === draft.seen && draft.sent === null;
    keep(DRAFT, saved ? null : draft);
    this.#state.textContent = words === "Saved." && !saved ? "" : words;
  }

  /**
   * @param {() => Promise<void>} action
   * @param {number} wait
   */
  #soon(action, wait) {
    const failed = (/** @type {unknown} */ error) => {
      if (!(error instanceof ApiError)) throw error;
      if (error.passing) this.#soon(action, RETRY_MS);
      else this.#state.textContent = `Not saved. ${error.message}`;
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => action().catch(failed), wait);
  }
}

export const chronicleButton = () =>
  button("The chronicle", () => download("GET /api/campaigns/seat/chronicle.html"));

/** @param {Seat} seat */
export function papers({ board, status }) {
  const code = (/** @type {string} */ words, /** @type {string} */ digits) =>
    el("p", { class: "small" }, words, " ", el("code", {}, digits));
  const inNewTab = (/** @type {string} */ href, /** @type {string} */ caption) =>
    el("a", { class: "button", href, "data-keeps-link": true, target: "_blank" }, caption);
  return [
    el("h2", {}, "To keep"),
    el(
      "div",
      { class: "row" },
      button("Report with map", () => download("GET /api/campaigns/seat/report.html")),
      button("Map", () => download("GET /api/campaigns/seat/map.svg")),
      status.over && chronicleButton(),
      status.over && button("The whole record", () => download("GET /api/campaigns/seat/export")),
      board.switches.battles &&
        el("a", { class: "button", href: "/briefing", "data-keeps-link": true }, "Club night"),
      inNewTab("/rules/aid", "Player's aid"),
      inNewTab("/rules", "The rules"),
    ),
    !status.over &&
      el("div", { class: "row" }, button("Choose your shield", chooseShield), nameButton(board)),
    board.switches.spies && [
      el("h2", {}, "The umpire"),
      el(
        "p",
        {},
        "Your host is the umpire. He can see the whole map, all orders and all Tasks at any time, and you are not told when he looks. You are told if he opens the letters or takes a copy of the game.",
      ),
    ],
    !(status.over || board.for_one) && [
      el("h2", {}, "Leaving the game"),
      el(
        "p",
        {},
        `Ask your host to hand your seat to a bot or to a new player. Your ${theme.kingdom} then plays on, with all that it holds.`,
      ),
    ],
    el("h2", {}, "The dice"),
    board.practice &&
      el(
        "p",
        { class: "notice small" },
        "A practice game: whoever knows its seed can foresee the dice.",
      ),
    code("Keep this commitment. At the end it proves that nothing was rerolled.", board.commitment),
    board.secret && [
      code("The secret was", board.secret),
      button("Report with your rolls", () =>
        download("GET /api/campaigns/seat/report.html", { rolls: true }),
      ),
    ],
  ];
}
