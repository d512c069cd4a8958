/** The page of one roll: shows it under the link's own rules, and copies what a side is told. */

import { copyText } from "../../static/copy.js";
import { byId } from "../../static/dom.js";
import { showOwnPage } from "../../static/own.js";
import "./roll-forms.js";

await showOwnPage();
document.getElementById("face")?.focus();

for (const button of document.querySelectorAll("button[data-copies]")) {
  const told = byId(button.getAttribute("data-copies") ?? "");
  button.removeAttribute("hidden");
  button.addEventListener("click", () => copyText(told.textContent ?? "", "message"));
}
