/** Finding a rule by its words. The page is complete without this. */

import { copyAddress } from "../../static/copy.js";
import { byId } from "../../static/dom.js";
import { hideLink } from "../../static/link.js";
import { showOwnPage } from "../../static/own.js";
import { here } from "../../static/site.js";
import { hasAll, stemsOf } from "./search.js";

await showOwnPage();
const box = document.getElementById("find");
if (box instanceof HTMLInputElement) enliven(box);

/** @param {HTMLInputElement} box */
function enliven(box) {
  const search = () => {
    showOnly(stemsOf(box.value));
    hideLink(box.value ? `/rules?${new URLSearchParams({ find: box.value })}` : "/rules");
  };
  byId("finder").hidden = byId("share").hidden = false;
  byId("share").addEventListener("click", () => copyAddress(here() + location.hash));
  box.addEventListener("input", () => {
    search();
    // On a phone the matches follow the box, and the keyboard leaves room for little else.
    byId("finder").scrollIntoView({ block: "start" });
  });
  box.addEventListener("keydown", ({ key }) => key === "Enter" && box.blur());
  for (const anchor of document.querySelectorAll('a[href^="#"]')) {
    anchor.addEventListener("click", () => {
      box.value = "";
      search();
    });
  }
  box.value = new URLSearchParams(location.search).get("find") ?? "";
  if (box.value) search();
}

/** @param {string[]} stems */
function showOnly(stems) {
  const rules = [...document.querySelectorAll("article")];
  for (const rule of rules) {
    rule.hidden = !hasAll(`${rule.textContent} ${rule.dataset.terms}`, stems);
    for (const { tBodies } of rule.querySelectorAll("table")) showRows([...tBodies[0].rows], stems);
  }
  const count = rules.filter((rule) => !rule.hidden).length;
  byId("found").textContent = stems.length ? `${count} of ${rules.length} rules match.` : "";
  document.body.classList.toggle("searching", stems.length > 0);
}

/**
 * A table with rows that match shows only those.
 * @param {HTMLTableRowElement[]} rows
 * @param {string[]} stems
 */
function showRows(rows, stems) {
  const matching = rows.filter((row) => hasAll(row.textContent, stems));
  for (const row of rows) row.hidden = matching.length > 0 && !matching.includes(row);
}
