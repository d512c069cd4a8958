/** Answers as the form changes. The server does all the work, and the form works without this. */

import { copyAddress } from "../../static/copy.js";
import { byId } from "../../static/dom.js";
import { hideLink } from "../../static/link.js";
import { fetchPage, nextChance, showOwnPage } from "../../static/own.js";
import { toast } from "../../static/ui.js";

await showOwnPage();
const form = document.getElementById("question");
if (form instanceof HTMLFormElement) enliven(form);

/** @param {HTMLFormElement} form */
function enliven(form) {
  let asking = false;

  /** One request at a time: a search goes on at the server even if nobody waits for it. */
  async function ask() {
    hideLink(addressOf(form)); // at once, so that a reload keeps the question with no answer yet
    if (asking) return;
    asking = true;
    byId("answer").ariaBusy = "true";
    for (let asked = ""; asked !== addressOf(form); ) {
      asked = addressOf(form);
      const page = await fetchPage(asked);
      if (!page) {
        byId("answer").replaceChildren();
        await nextChance();
        asked = "";
      } else if (asked === addressOf(form)) {
        show(page, form);
        asked = addressOf(form);
        hideLink(asked);
      }
    }
    byId("answer").ariaBusy = "false";
    asking = false;
  }

  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement) hideLink(addressOf(form));
  });
  form.addEventListener("change", (event) => {
    // Another target has other agents in range, so the server chooses them afresh.
    if (event.target === form.elements.namedItem("quarry")) byId("dependent").replaceChildren();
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
  byId("share").addEventListener("click", () => share(form));

  // On a slow network the form is changed before this script comes.
  const served = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  served.reset();
  if (addressOf(served) !== addressOf(form)) ask();
}

/** @param {HTMLFormElement} form */
function share(form) {
  if (!byId("share").hasAttribute("data-private")) return copyAddress(addressOf(form));
  // A seat's own question names its target and its agents, and opens for nobody else.
  const answered = document.querySelector('#answer:not([aria-busy="true"]) [data-shared-as]');
  const open = answered?.getAttribute("data-shared-as");
  return open ? copyAddress(open) : toast("There is no plan to copy yet.");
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
  // Which of these controls there are turns on the rest of the form. The same ones keep the focus.
  const [shown, wanted] = [form, page].map((holder) => holder.querySelector("#dependent"));
  if (shown && wanted && shown.textContent !== wanted.textContent) shown.replaceWith(wanted);
  const gists = [...answer.querySelectorAll("[data-gist]")];
  byId("gist").textContent = gists.map((gist) => gist.textContent).join(" ");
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
  for (const name of table.dataset.leavesOut?.split(" ") ?? []) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = false;
    else if (field) Object.assign(field, { value: "" });
  }
  return true;
}
