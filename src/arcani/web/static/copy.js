/** Copying an address or a short text. */

import { el } from "./dom.js";
import { token } from "./link.js";
import { publicAddress } from "./site.js";
import { button, inform, toast } from "./ui.js";

const WITHOUT_LINK = "It holds no secret link, so it opens under the default rules.";
const HEADINGS = {
  address: ["An address to share", "Address"],
  message: ["A message to pass on", "Message"],
};

/**
 * Copy the address of a page that anyone may open.
 * @param {string} path Root-relative, and without the link.
 */
export function copyAddress(path) {
  return copyText(publicAddress(path), "address", token ? WITHOUT_LINK : "");
}

/**
 * Copy a text, or else show it in a box from which it can be copied.
 * @param {string} text
 * @param {keyof typeof HEADINGS} what
 * @param {string} [caution]
 */
export async function copyText(text, what, caution = "") {
  try {
    await navigator.clipboard.writeText(text);
    toast(`The ${what} is copied. ${caution}`);
  } catch {
    // A page served over plain HTTP on a club's network has no such clipboard.
    const [heading, caption] = HEADINGS[what];
    const row = el("div", { class: "row" }, copyBox(text, caption));
    inform(heading, row, caution && el("p", {}, caution));
  }
}

/**
 * A text in a box, and a button that copies it, also over plain HTTP.
 * @param {string} text
 * @param {string} caption
 */
export function copyBox(text, caption) {
  const box = el("input", { readonly: true, value: text, "aria-label": caption });
  const copy = button("Copy", () => {
    box.select();
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  return [box, copy];
}
