/** The player's Letters tab. It fetches only when the seat's status says that there is cause. */

import { ApiError, api } from "../../../static/api.js";
import { byId, el } from "../../../static/dom.js";
import { send } from "../../../static/outbox.js";
import { ask, button, dialog, toast } from "../../../static/ui.js";
import { arms } from "../map/board.js";
import { Letters } from "../post/letters.js";
import { mentions } from "../post/mentions.js";
import { openedSheets, wholePost } from "../post/paging.js";

/** @import { PostOverview } from "#routes" */
/** @import { Page } from "./play.js" */

const WRITE = "POST /api/campaigns/seat/letters";
const RETRY_MS = 3_000;
const ALLOWED = {
  all: "",
  signed: "The host allows only signed letters. ",
  off: "The host has switched letters off, but for those to and from the referee. ",
};

export class Post {
  /** @type {PostOverview | undefined} */
  #post;
  /** What the seat's status was when the post was last fetched. */
  #seen = { count: 0, game: "", orders: 0 };
  #fetching = false;
  #worded = (/** @type {string} */ text) => /** @type {any} */ (text);

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.letters = new Letters(byId("letters"), {
      route: WRITE,
      send: (what, body) => send(what, WRITE, { body }),
      markRead: (numbers) =>
        send("which letters you read", "PUT /api/campaigns/seat/letters/read", {
          body: { numbers },
        }),
      worded: (text) => this.#worded(text),
      image: ({ to }) => arms(page.seat.board, to?.length === 1 ? to[0] : null),
      tools: (post) => !post.over && button("Mute", () => askWhomToMute(post), { class: "quiet" }),
      footer: (post) => this.#footer(post),
      counted: showUnread,
    });
    page.seat.addEventListener("change", () => this.#follow());
    this.#follow();
  }

  async #follow() {
    const { status, saved } = this.page.seat;
    const bots = Object.keys(status.kingdoms).filter((one) => status.kingdoms[one] === "computer");
    const game = JSON.stringify([status.stamp, status.rewinds, bots]);
    // Orders matter only to a forger, since they may spend his seal on a frame.
    const now = { count: status.post, game, orders: this.#post?.holds_seals ? saved.revision : 0 };
    if (this.#fetching || JSON.stringify(now) === JSON.stringify(this.#seen)) return;
    this.#fetching = true;
    try {
      // A count that falls means that the host has restored a backup.
      await this.#fetch(now.count < this.#seen.count);
      this.#seen = now;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!error.passing) return;
      await new Promise((done) => setTimeout(done, RETRY_MS));
    } finally {
      this.#fetching = false;
    }
    this.#follow();
  }

  /**
   * @param {boolean} afresh Otherwise only the letters that are new here.
   * @returns {Promise<void>}
   */
  async #fetch(afresh) {
    const before = afresh ? undefined : this.#post;
    const post = await wholePost(
      (after) => api("GET /api/campaigns/seat/letters/overview", { after }),
      before,
    );
    const { map, seat, command } = this.page;
    this.#worded = mentions(map.ground, seat.board, (at) => command.locate(at));
    this.#post = post;
    this.letters.show(this.#post);
    const last = before?.letters.at(-1)?.number ?? 0;
    const fresh = post.letters.filter(({ number }) => number > last);
    const came = before && fresh.some(({ how, unread }) => how === "got" && unread);
    if (came && !byId("letters").offsetWidth) toast("There is post.");
  }

  /** @param {PostOverview} post */
  #footer({ allowed, opens_at_end, over, muted, seals }) {
    const note = (/** @type {string} */ words) => el("p", { class: "muted small" }, words);
    if (over && opens_at_end) return button("Read everyone’s letters", () => this.#showAll());
    if (over) return note("Private letters stay private. The replay tells of every forgery.");
    const atTheEnd = opens_at_end
      ? "When the game ends, everyone can read every letter."
      : "Private letters stay private when the game ends.";
    const hidden = muted.map((sender) => sender ?? "unsigned post").join(", ");
    const seal = (/** @type {string} */ owner) =>
      el("p", { class: "notice" }, `You can send one letter under the seal of ${owner} this turn.`);
    return [
      ...seals.map(seal),
      hidden && note(`Muted: ${hidden}.`),
      note(`${ALLOWED[allowed]}A promise binds nobody. ${atTheEnd}`),
    ];
  }

  async #showAll() {
    const sheets = await openedSheets((after) =>
      api("GET /api/campaigns/seat/letters/opened", { after }),
    );
    const close = el("form", { method: "dialog" }, el("button", {}, "Close"));
    dialog("Everyone’s letters", close, el("ol", { class: "bare sheets" }, sheets));
  }
}

/** @param {number} unread */
function showUnread(unread) {
  const tab = byId("tab-letters");
  tab.dataset.unread = unread ? String(Math.min(unread, 99)) : "";
  tab.ariaLabel = unread ? `Letters, ${unread} unread` : null;
}

/** @param {PostOverview} post */
function askWhomToMute({ kingdoms, holder, muted }) {
  const senders = [...kingdoms.filter((kingdom) => kingdom !== holder), null];
  const boxes = senders.map((one) =>
    el("input", { type: "checkbox", checked: muted.includes(one) }),
  );
  const submit = async () => {
    for (const [n, sender] of senders.entries()) {
      const { checked } = boxes[n];
      if (checked === muted.includes(sender)) continue;
      const what = `${checked ? "Mute" : "Unmute"} ${sender ?? "unsigned post"}`;
      await send(what, "PUT /api/campaigns/seat/letters/muted", {
        body: { sender, muted: checked },
      });
    }
  };
  const choices = senders.map((sender, n) =>
    el("label", { class: "choice" }, boxes[n], sender ?? "All unsigned post"),
  );
  const help = "Their letters are hidden until you unmute them. They are not told.";
  ask("Mute", "Save", submit, el("p", {}, help), el("div", {}, choices));
}
