/** Finding a rule by its words. The page is complete without this. */

import { copyAddress } from "../../static/copy.js";
import { byId } from "../../static/dom.js";
import { showOwnPage } from "../../static/own.js";

await showOwnPage();
const box = document.getElementById("find");
if (box instanceof HTMLInputElement) {
  byId("finder").hidden = false;
  byId("share").hidden = false;
  byId("share").addEventListener("click", () => copyAddress(location.pathname + location.hash));
  box.addEventListener("input", () => showOnly(box.value));
  for (const anchor of document.querySelectorAll('a[href^="#"]')) {
    anchor.addEventListener("click", () => {
      box.value = "";
      showOnly("");
    });
  }
}

/** @param {string} sought */
function showOnly(sought) {
  const words = sought.toLowerCase().split(/\s+/).filter(Boolean);
  const rules = [...document.querySelectorAll("article")];
  for (const rule of rules) {
    const text = rule.textContent.toLowerCase();
    rule.hidden = !words.every((word) => text.includes(word));
  }
  const count = rules.filter((rule) => !rule.hidden).length;
  byId("found").textContent = words.length ? `${count} of ${rules.length} rules match.` : "";
}
