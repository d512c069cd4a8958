/** The page's secret link: its token lies after the `#`, or with `hideLink` in the tab's history. */

import { el } from "./dom.js";
import { here, rooted } from "./site.js";

/** `#TOKEN`, `#I17` or `#TOKEN/I17`. */
const FRAGMENT = /^#?(?:(\w{20,})\/?)?(\w*)/;

export const token = tokenHere() ?? "";

let hidden = false;

// Going to another link of the same page changes only the fragment, which loads nothing.
addEventListener("popstate", () => {
  if ((tokenHere() ?? token) !== token) location.reload();
  else if (hidden) hideLink();
});

/**
 * The address of another page that the same link opens.
 * @param {string} path It may end in an anchor, if that page hides its link.
 */
export function withLink(path) {
  const [page, anchor] = path.split("#");
  return `${page}#${[token, anchor].filter(Boolean).join("/")}`;
}

/**
 * Take the link out of the address, on a page that people share or print. It stays with this entry
 * of the tab's history, so a reload and Back keep `token`, and `history.state` is taken.
 * A page such as the paper roster calls this first, and leads back by an `a[data-with-link]`.
 * @param {string} [address] A new path and query for the page.
 */
export function hideLink(address = here()) {
  hidden = true;
  const anchor = location.hash.match(FRAGMENT)?.[2];
  history.replaceState({ token }, "", rooted(anchor ? `${address}#${anchor}` : address));
}

/** Print the page. The link goes first, in case a browser reads the address before `beforeprint`. */
export function printPage() {
  hideLinkFromPrinter();
  print();
}

/** Take the link out of the address for now, since a browser prints that on every sheet. */
function hideLinkFromPrinter() {
  if (!token || !location.hash.includes(token)) return;
  const beforePrinting = { state: history.state, hash: location.hash };
  history.replaceState({ token, beforePrinting }, "", rooted(here()));
}

/** Put back a link that was hidden for printing, so that the page can be bookmarked. */
function restoreLink() {
  const before = history.state?.beforePrinting;
  if (before) history.replaceState(before.state, "", rooted(here()) + before.hash);
}

addEventListener("beforeprint", () => {
  hideLinkFromPrinter();
  // A page that is saved as a PDF keeps the addresses of its anchors.
  for (const anchor of token ? document.querySelectorAll(`a[href*="${token}"]`) : []) {
    const href = anchor.getAttribute("href") ?? "";
    anchor.removeAttribute("href");
    addEventListener("afterprint", () => anchor.setAttribute("href", href), { once: true });
  }
});

// Not at `afterprint`, which may come while the preview is open and can still be drawn again.
for (const use of ["pointerdown", "click", "keydown", "popstate"]) {
  addEventListener(use, restoreLink, { capture: true });
}
restoreLink();

/**
 * A link to a rule as it stands for this page's link: `ruleLink("I17", "Poison")`.
 * @param {string} rule
 * @param {string} [caption]
 */
export function ruleLink(rule, caption = rule) {
  return el("a", { href: `/rules#${rule}`, "data-keeps-link": true }, caption);
}

// `data-with-link` leads to a page that opens only with the link.
for (const anchor of document.querySelectorAll("a[data-with-link]")) {
  anchor.setAttribute("href", withLink(anchor.getAttribute("href") ?? ""));
}

// `data-keeps-link` leads to a page that people share. It has the token only while it is being
// followed, so that "Copy link" and a saved PDF do not.
for (const press of ["click", "auxclick"]) addEventListener(press, lendLink, { capture: true });

/** @param {Event} event A click. Add the token to its link for just that moment. */
function lendLink(event) {
  const anchor = event.target instanceof Element && event.target.closest("a[data-keeps-link]");
  if (!token || !anchor || /** @type {MouseEvent} */ (event).button > 1) return;
  const bare = anchor.getAttribute("href") ?? "";
  if (bare.includes(token)) return;
  anchor.setAttribute("href", withLink(bare));
  setTimeout(() => anchor.setAttribute("href", bare));
}

/** @returns {string | undefined} */
function tokenHere() {
  return location.hash.match(FRAGMENT)?.[1] ?? history.state?.token;
}

/**
 * Take everything off a page whose link has ended.
 * @param {string} reason
 */
export function shut(reason) {
  // Whatever is still under way finds its request refused or its elements gone, and so stops.
  for (const failure of ["error", "unhandledrejection"]) {
    addEventListener(failure, (event) => event.preventDefault());
  }
  document.title = "Arcani";
  document.body.className = "";
  const heading = el("h1", {}, "This page is closed to you");
  const home = el("a", { class: "button", href: "/" }, "Arcani's front page");
  const words = [el("p", {}, reason), el("p", {}, "Your host can give you a new link."), home];
  const card = el("section", { class: "card narrow", role: "alert" }, heading, words);
  document.body.replaceChildren(el("main", {}, card));
}
