/** Answers as the form changes. The server does all the work, and the form works without this. */

import { copyAddress } from "../../static/copy.js";
import { byId } from "../../static/dom.js";
import { hideLink } from "../../static/link.js";
import { fetchPage, showOwnPage } from "../../static/own.js";

await showOwnPage();
const form = document.getElementById("question");
if (form instanceof HTMLFormElement) enliven(form);

/** @param {HTMLFormElement} form */
function enliven(form) {
  let asking = false;

  /** One request at a time: a search goes on at the server even if nobody waits for it. */
  async function ask() {
    if (asking) return;
    asking = true;
    byId("answer").ariaBusy = "true";
    for (let asked = ""; asked !== addressOf(form); ) {
      asked = addressOf(form);
      const page = await fetchPage(asked);
      if (page && asked === addressOf(form)) {
        hideLink(asked);
        show(page, form);
        asked = addressOf(form);
      } else if (!page) byId("answer").replaceChildren();
    }
    byId("answer").ariaBusy = "false";
    asking = false;
  }

  form.addEventListener("change", (event) => {
    // Another target has other agents in range, so the server chooses them afresh.
    if (event.target === form.elements.namedItem("quarry")) byId("agents").replaceChildren();
    ask();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask();
  });
  byId("answer").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLTableCellElement && pickCell(target, form)) ask();
  });
  byId("share").hidden = false;
  byId("share").addEventListener("click", () => copyAddress(addressOf(form)));
}

/**
 * The shortest address that asks the form's question.
 * @param {HTMLFormElement} form
 */
function addressOf(form) {
  const pairs = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  // An empty list of agents is sent as one blank, or the server would choose some.
  const needed = pairs.filter(
    ([name, value]) =>
      value ||
      (["agent", "with"].includes(name) && !pairs.some((pair) => pair[0] === name && pair[1])),
  );
  return `${form.getAttribute("action")}?${new URLSearchParams(needed)}`;
}

/**
 * @param {Document} page
 * @param {HTMLFormElement} form
 */
function show(page, form) {
  const answer = byId("answer");
  const opened = [...answer.querySelectorAll("details[open]")].map((details) => details.id);
  answer.replaceChildren(
    ...((page.getElementById("answer") ?? page.getElementById("main"))?.children ?? []),
  );
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  const agents = form.querySelector("#agents:empty");
  agents?.append(...(page.getElementById("agents")?.children ?? []));
  byId("gist").textContent = answer.querySelector("[data-gist]")?.textContent ?? "";
}

/**
 * Set the form to the question that a heat map's cell answers.
 * @param {HTMLTableCellElement} cell
 * @param {HTMLFormElement} form
 */
function pickCell(cell, form) {
  const table = cell.closest("table");
  if (!table?.dataset.rows || cell.tagName !== "TD") return false;
  const picks = [
    [table.dataset.rows, cell.parentElement?.dataset.value],
    [table.dataset.columns, table.rows[0].cells[cell.cellIndex].dataset.value],
  ];
  for (const [name = "", value = ""] of picks) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLSelectElement) field.value = value;
  }
  return true;
}
