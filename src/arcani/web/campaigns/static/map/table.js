/** What surrounds the map on every page that has one: the tabs, and the card that opens over them. */

import { byId, el, fill } from "../../../static/dom.js";
import { button, toast } from "../../../static/ui.js";
import { aboutPlace, capitalised, inOrder, menu, pieceEntry, sketch } from "./board.js";

/** @import { Board, Ground, Piece } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */

/** @type {HTMLElement[]} */
const tabs = Array.from(document.querySelectorAll("[role=tab]"));
const address = location.href;
/** @type {string | null | undefined} */
let openedFrom;
/** @type {(() => void) | undefined} */
let closeCard;

/** @param {string} name */
export function openTab(name) {
  for (const tab of tabs) {
    const chosen = tab.id === `tab-${name}`;
    tab.ariaSelected = String(chosen);
    tab.tabIndex = chosen ? 0 : -1;
    if (chosen) tab.classList.remove("unread");
    byId(tab.id.slice(4)).hidden = !chosen;
  }
  document.body.classList.toggle("map-only", name === "only-map");
  document.body.classList.toggle("reading", !["only-map", tabs[1].id.slice(4)].includes(name));
}

/** Give the map the whole of a small screen. On a wide one it is always in sight. */
export function openMapTab() {
  if (tabs[0].offsetWidth) openTab("only-map");
}

for (const tab of tabs) {
  tab.addEventListener("click", () => openTab(tab.id.slice(4)));
  tab.addEventListener("keydown", (event) => {
    const shown = tabs.filter((other) => other.offsetWidth > 0);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && shown.at((shown.indexOf(tab) + step) % shown.length);
    if (!next) return;
    next.click();
    next.focus();
  });
}
addEventListener("resize", () => {
  if (document.body.classList.contains("map-only") && !tabs[0].offsetWidth) tabs[1].click();
});

// A card adds one entry to the history, so that Back closes it. The next card reuses the entry.
addEventListener("popstate", ({ state }) => {
  if (state?.card || location.href !== address) return;
  if (closeCard) closeCard();
  else history.back();
});

/**
 * @typedef {object} Card
 * @property {Child} [image]
 * @property {string} title
 * @property {Child} [detail]
 * @property {Child} body
 * @property {Child} [foot] Stays in sight however long the body is.
 * @property {boolean} [low] Leave most of a small screen to the map.
 */

/**
 * @param {Card} card
 * @param {{ close: () => void, back?: () => void, focus?: boolean }} ways
 */
export function showCard({ image, title, detail, body, foot, low }, { close, back, focus = true }) {
  const card = byId("card");
  if (card.hidden) openedFrom = document.activeElement?.getAttribute("data-key");
  if (!history.state?.card) history.pushState({ card: true }, "");
  closeCard = close;
  const heading = el("h2", { tabindex: -1, "data-key": "card" }, title);
  const again =
    card.querySelector(".words")?.textContent === el("p", {}, title, detail).textContent;
  const scrolled = again ? card.querySelector(".body")?.scrollTop : 0;
  const head = el(
    "header",
    {},
    back && button("‹", back, { class: "quiet sign", "aria-label": "Back" }),
    image,
    el("div", { class: "words" }, heading, el("small", {}, detail)),
    button("×", close, { class: "quiet sign", "aria-label": "Close" }),
  );
  const scrolling = el("div", { class: "body stack", tabindex: 0 }, body);
  fill(card, head, scrolling, foot && el("footer", { class: "stack" }, foot));
  card.classList.toggle("low", Boolean(low));
  card.hidden = false;
  scrolling.scrollTop = scrolled ?? 0;
  document.body.classList.add("with-card");
  document.onkeydown = (event) => {
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) (back ?? close)();
  };
  if (again || !focus) return;
  toast(""); // it was about an earlier step, and on a phone it would cover this one
  heading.focus({ preventScroll: true });
}

export function hideCard() {
  const card = byId("card");
  const hadFocus = card.contains(document.activeElement);
  card.hidden = true;
  closeCard = undefined;
  document.onkeydown = null;
  fill(card);
  document.body.classList.remove("with-card");
  const opener = openedFrom && document.querySelector(`[data-key="${CSS.escape(openedFrom)}"]`);
  if (hadFocus) (opener instanceof HTMLElement ? opener : byId("map")).focus();
}

/**
 * The card that shows all that is known of one hex.
 * @param {Ground} ground
 * @param {Board} board
 * @param {string} at
 * @param {(piece: Piece) => unknown} choose
 * @param {(piece: Piece) => Child} [note]
 * @returns {Card}
 */
export function hexCard(ground, board, at, choose, note) {
  const here = (/** @type {Piece[]} */ all) =>
    inOrder(
      board,
      all.filter((one) => one.at === at),
    );
  const [present, lastSeen] = [here(board.present), here(board.last_seen)];
  const place = board.places.find((known) => known.at === at);
  const word = ground.terrain[at];
  const old = (/** @type {Piece} */ one) => el("li", { class: "entry" }, pieceEntry(board, one));
  return {
    image: place && sketch(place),
    title: place?.name ?? (board.listed ? "On the road" : `${capitalised(word)}, ${at}`),
    detail: place ? aboutPlace(board, place) : ground.impassable.includes(word) && "Impassable",
    body: [
      menu(present, (piece) => pieceEntry(board, piece, note?.(piece)), choose) ||
        el("p", { class: "muted" }, board.kingdom ? "You see nobody here." : "Nobody is here."),
      lastSeen.length > 0 && [
        el("h3", {}, "Last seen here"),
        el("ul", { class: "bare entries" }, lastSeen.map(old)),
      ],
    ],
  };
}
