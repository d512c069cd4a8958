/** Copying an address. */

import { el } from "./dom.js";
import { token } from "./link.js";
import { publicAddress } from "./site.js";
import { button, inform, toast } from "./ui.js";

const WITHOUT_LINK = "It holds no secret link, so it opens under the default rules.";

/**
 * Copy the address of a page that anyone may open.
 * @param {string} path Root-relative, and without the link.
 */
export async function copyAddress(path) {
  const address = publicAddress(path);
  const caution = token ? WITHOUT_LINK : "";
  try {
    await navigator.clipboard.writeText(address);
    toast(`The address is copied. ${caution}`);
  } catch {
    // A page served over plain HTTP on a club's network has no such clipboard.
    const row = el("div", { class: "row" }, copyBox(address, "Address"));
    inform("An address to share", row, caution && el("p", {}, caution));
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
