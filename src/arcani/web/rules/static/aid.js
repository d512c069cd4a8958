/** The player's aid: a seat's own, and its Print button. */

import { printPage } from "../../static/link.js";
import { showOwnPage } from "../../static/own.js";

await showOwnPage();
const button = document.getElementById("print");
if (button) {
  button.hidden = false;
  button.addEventListener("click", printPage);
}
