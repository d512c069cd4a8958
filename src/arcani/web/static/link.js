/** The page's secret link. Its token lies after the `#`, so pages use no anchors of their own. */

import { el } from "./dom.js";

export const token = location.hash.match(/^#(\w*)/)?.[1] ?? "";

// Opening another link to the same page changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());

/**
 * The address of another page that the same link opens.
 * @param {string} path
 */
export function withLink(path) {
  return `${path}#${token}`;
}

for (const anchor of document.querySelectorAll("a[data-with-link]")) {
  anchor.setAttribute("href", withLink(anchor.getAttribute("href") ?? ""));
}

/**
 * Take everything off a page whose link has ended.
 * @param {string} reason
 */
export function shut(reason) {
  document.title = "Arcani";
  document.body.className = "";
  const heading = el("h1", {}, "This page is closed to you");
  const home = el("a", { class: "button", href: "/" }, "Arcani's front page");
  const words = [el("p", {}, reason), el("p", {}, "Your host can give you a new link."), home];
  const card = el("section", { class: "card narrow", role: "alert" }, heading, words);
  document.body.replaceChildren(el("main", {}, card));
}
