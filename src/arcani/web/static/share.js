/** Handing out a secret link. */

import { api } from "./api.js";
import { copyBox } from "./copy.js";
import { el, svg } from "./dom.js";
import { inform } from "./ui.js";

const FOR_ANYONE = "Whoever has this link can use it. It is shown only now, and can be replaced.";
const ONLY_HERE =
  "This link opens only on this computer. To let in phones on the same network, " +
  "start the server with: arcani serve --host 0.0.0.0";

/**
 * A link as a QR code, and as text to copy.
 * @param {string} link Root-relative, such as `/play#…`.
 * @param {string} caption What it opens.
 */
export async function shareCard(link, caption) {
  const shared = await api("POST /api/links/share", { body: { origin: location.origin, link } });
  const code = svg(
    "svg",
    { viewBox: `0 0 ${shared.size} ${shared.size}`, role: "img", "aria-label": "QR code" },
    svg("path", { d: shared.path, "shape-rendering": "crispEdges" }),
  );
  const open = el("a", { class: "button", href: link, target: "_blank" }, "Open");
  return el(
    "div",
    { class: "share stack" },
    code,
    el("div", { class: "row no-print" }, copyBox(shared.url, caption), open),
    shared.local && el("p", { class: "notice small no-print" }, ONLY_HERE),
  );
}

/**
 * Show a link that has just been issued.
 * @param {string} link
 * @param {string} caption
 */
export async function showLink(link, caption) {
  const card = await shareCard(link, caption);
  inform(caption, card, el("p", { class: "muted small" }, FOR_ANYONE));
}
