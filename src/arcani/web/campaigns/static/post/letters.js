/** The threads, one open thread or a new letter: the same for a player and for the referee. */

import { el, fill } from "../../../static/dom.js";
import { draftOf } from "../../../static/drafts.js";
import { discard, outbox, refused, unsent } from "../../../static/outbox.js";
import { button, toast } from "../../../static/ui.js";
import { capitalised, entry, menu } from "../map/board.js";
import { heldSheet, letterSheet } from "./sheets.js";
import { called, threadsOf } from "./threads.js";
import { answeredIn, letterForm, writingIn } from "./writing.js";

/** @import { NewLetter, PostOverview, SentLetter } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */
/** @import { Thread } from "./threads.js" */

/**
 * What differs between a player's page and the referee's.
 * @typedef {object} Office
 * @property {string} [campaign] Which of the host's campaigns. A seat has only one.
 * @property {"POST /api/campaigns/seat/letters" | "POST /api/host/campaigns/{campaign}/letters"} route
 *   By which `send` sends.
 * @property {(what: string, letter: NewLetter) => Promise<SentLetter | null>} send
 * @property {(numbers: number[]) => unknown} markRead
 * @property {import("./sheets.js").Wording} worded
 * @property {(thread: Thread) => Child} [image]
 * @property {(post: PostOverview) => Child} [tools] More buttons beside each heading.
 * @property {(post: PostOverview) => Child} [footer]
 * @property {(unread: number) => void} [counted]
 */

const NEW = "new";
const PREVIEW = 90;

export class Letters {
  #head = el("div", { class: "row post-head" });
  #body = el("div", { class: "stack" });
  #foot = el("div");
  /** @type {PostOverview | undefined} */
  #post;
  /** @type {string | null} A thread's key, `NEW`, or null for the list of threads. */
  #open = null;
  /** @type {Set<number>} Those read here, which the server may not know yet. */
  #read = new Set();
  /** @type {Set<number>} Those that were unread when the open thread showed them. */
  #fresh = new Set();
  /** @type {Map<Element, string>} What each part was last drawn from. */
  #drawn = new Map();
  #sending = false;

  /**
   * @param {HTMLElement} panel
   * @param {Office} office
   */
  constructor(panel, office) {
    this.panel = fill(panel, this.#head, this.#body, this.#foot);
    this.office = office;
    new IntersectionObserver(() => this.#draw()).observe(panel);
    document.addEventListener("visibilitychange", () => this.#draw());
    outbox.addEventListener("change", () => this.#draw());
  }

  /** @param {PostOverview} post With all its letters. */
  show(post) {
    this.#post = post;
    this.#read = new Set(post.unread.filter((number) => this.#read.has(number)));
    this.#drawn.delete(this.#body);
    this.#draw();
  }

  /**
   * The letters that are in the outbox: waiting for the network, or refused after such a wait.
   * @param {typeof unsent | typeof refused} which
   */
  #inOutbox(which) {
    const { route, campaign } = this.office;
    return which(route).filter(({ given }) => Object(given).campaign === campaign);
  }

  /** @param {string} key */
  #draftName(key) {
    return `letter ${this.office.campaign ?? "own"} ${key}`;
  }

  /** @param {string | null} open */
  #go(open) {
    [this.#open, this.#fresh] = [open, new Set()];
    this.#draw();
    this.#head.querySelector("h2")?.focus({ preventScroll: true });
    if (open === null || open === NEW) this.panel.scrollTop = 0;
  }

  #draw() {
    const post = this.#post;
    if (!post || !this.panel.isConnected) return; // a page whose link has ended is emptied
    const threads = threadsOf(post.letters, post.holder);
    const thread = threads.find(({ key }) => key === this.#open);
    if (!thread && this.#open !== NEW) this.#open = null;
    if (thread && this.panel.offsetWidth > 0 && !document.hidden) this.#markRead(post, thread);
    const unread = post.unread.filter((number) => !this.#read.has(number));
    this.office.counted?.(unread.length);

    const open = this.#open;
    const title = open === NEW ? "A new letter" : capitalised(thread?.title ?? "Letters");
    const held = [this.#inOutbox(unsent), this.#inOutbox(refused)];
    const writing = open === null ? "" : writingIn(post, thread);
    const shown = this.panel.offsetWidth > 0;
    this.#part(this.#head, [open, title, post.over, post.muted], () => this.#heading(post, title));
    this.#part(this.#foot, [open, writing], () =>
      typeof writing === "string"
        ? writing && el("p", { class: "muted" }, writing)
        : letterForm(this.#draftName(open ?? NEW), writing, (letter) => this.#send(letter)),
    );
    this.#part(this.#body, [open, unread, held, this.#fresh.size], () => [
      open === null && this.#list(threads, unread),
      el("ol", { class: "bare sheets" }, thread && this.#sheets(thread), this.#held()),
      open === null && el("div", { class: "stack" }, this.office.footer?.(post)),
    ]);
    const last = thread?.letters.at(-1)?.number;
    this.#ifChanged(this.panel, [open, last, shown], () => thread && this.#scrollToNews());
  }

  /**
   * Redraw a part only if it has changed, since redrawing loses a press or what is being typed.
   * @param {Element} part
   * @param {unknown} facts
   * @param {() => any} draw
   */
  #part(part, facts, draw) {
    this.#ifChanged(part, facts, () => fill(part, draw()));
  }

  /**
   * @param {Element} part
   * @param {unknown} facts
   * @param {() => unknown} act
   */
  #ifChanged(part, facts, act) {
    const before = this.#drawn.get(part);
    this.#drawn.set(part, JSON.stringify(facts));
    if (before !== JSON.stringify(facts)) act();
  }

  #scrollToNews() {
    this.panel.scrollTop = this.panel.scrollHeight;
    const first = this.#body.querySelector(".letter:has(.good)");
    if (!this.#foot.contains(document.activeElement)) first?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {PostOverview} post
   * @param {Thread} thread
   */
  #markRead(post, thread) {
    const numbers = thread.letters
      .map(({ number }) => number)
      .filter((number) => post.unread.includes(number) && !this.#read.has(number));
    for (const number of numbers) {
      this.#read.add(number);
      this.#fresh.add(number);
    }
    if (numbers.length) queueMicrotask(() => this.office.markRead(numbers));
  }

  /**
   * @param {PostOverview} post
   * @param {string} title
   */
  #heading(post, title) {
    const back = { class: "quiet sign", "aria-label": "Back to the letters" };
    const drafting = draftOf(this.#draftName(NEW)).text;
    const write = drafting ? "Finish your draft" : "Write a letter";
    return [
      this.#open !== null && button("‹", () => this.#go(null), back),
      el("h2", { tabindex: -1 }, title),
      this.#open !== NEW && this.office.tools?.(post),
      this.#open === null && !post.over && button(write, () => this.#go(NEW), { class: "primary" }),
    ];
  }

  /**
   * @param {Thread[]} threads
   * @param {number[]} unread
   */
  #list(threads, unread) {
    const isUnread = new Set(unread);
    const line = (/** @type {Thread} */ thread) => {
      const { text, turn, how } = thread.letters[thread.letters.length - 1];
      const waiting = thread.letters.filter(({ number }) => isUnread.has(number)).length;
      const draft = draftOf(this.#draftName(thread.key)).text;
      const start = (how === "sent" ? "You: " : "") + text.slice(0, PREVIEW);
      const preview = el("span", {}, start);
      return entry(this.office.image?.(thread), capitalised(thread.title), preview, [
        el("small", { class: "muted" }, `Turn ${turn}`),
        waiting > 0 && el("span", { class: "tag bad" }, `${waiting} unread`),
        draft && el("span", { class: "tag house" }, "draft"),
      ]);
    };
    const none = el("p", { class: "muted" }, "No letters yet.");
    return menu(threads, line, ({ key }) => this.#go(key)) || none;
  }

  /** @param {Thread} thread */
  #sheets({ letters }) {
    const answered = this.#post?.letters.find(({ number }) => number === letters[0].answers);
    return [...(answered ? [answered] : []), ...letters].map((letter) =>
      letterSheet(letter, this.office.worded, this.#fresh.has(letter.number)),
    );
  }

  #held() {
    const waiting = this.#sending ? [] : this.#inOutbox(unsent);
    return [
      ...waiting.map(({ given }) => heldSheet(given.body, "not sent yet")),
      ...this.#inOutbox(refused).map((change) => {
        const drop = button("Discard it", () => discard(change));
        return heldSheet(change.given.body, "refused", drop);
      }),
    ];
  }

  /** @param {NewLetter} letter */
  async #send(letter) {
    const [post, open] = [this.#post, this.#open];
    const thread = post && threadsOf(post.letters, post.holder).find(({ key }) => key === open);
    const answered = thread && answeredIn(thread);
    const answer = answered && { answers: answered.number, answered_text: answered.text };
    const what = answered ? "your answer" : `your letter to ${called(letter.to ?? [])}`;
    this.#sending = true;
    const sent = await this.office.send(what, { ...letter, ...answer }).finally(() => {
      this.#sending = false;
    });
    if (sent) toast(["Sent.", ...sent.notes].join(" "));
    setTimeout(() => this.#showSent(open, sent)); // once the form has let go of its draft
  }

  /**
   * @param {string | null} from Where it was written.
   * @param {SentLetter | null} sent
   */
  #showSent(from, sent) {
    const post = this.#post;
    this.#drawn.delete(this.#body);
    if (!post || this.#open !== from) return this.#draw();
    if (!sent) return this.#go(from === NEW ? null : from);
    const others = post.letters.filter(({ number }) => number !== sent.letter.number);
    this.#post = { ...post, letters: [...others, sent.letter].sort((a, b) => a.number - b.number) };
    const thread = threadsOf(this.#post.letters, post.holder).find(({ letters }) =>
      letters.includes(sent.letter),
    );
    if (thread?.key === from) this.#draw();
    else this.#go(thread?.key ?? null);
  }
}
