/** The front page's care of the device: backups, lasting storage and the home screen. */

import { api } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { download } from "../../static/download.js";
import { readable } from "../../static/files.js";
import { ageInWords } from "../../static/time.js";
import { ask, attempt, button, dialog, field, toast } from "../../static/ui.js";
import { care, noteBackup } from "../shell/care.js";

const PROMISED = "This browser has agreed to keep Arcani's storage, unless you clear it yourself.";
const NOT_PROMISED =
  "This browser may clear Arcani's storage if the device runs short, or if you stay away for long. " +
  "It is safer on the home screen, and safest with a backup.";

let holdsAnything = false;

/** @param {boolean} holds */
export async function drawDevice(holds = holdsAnything) {
  holdsAnything = holds;
  const { taken, changedSince } = care();
  const last = taken
    ? `The last backup was taken ${ageInWords(taken)}.`
    : "There is no backup yet.";
  const wanted = holds && (changedSince || !taken);
  fill(byId("backed-up"), holds && [last, taken && changedSince ? " You have played since." : ""]);
  byId("backed-up").className = wanted ? "notice" : "";
  fill(
    byId("backups"),
    holds &&
      button("Save a backup", backUp, { class: wanted ? "primary" : "", "data-key": "save" }),
    button("Restore a backup", askToRestore, { "data-key": "restore" }),
  );
  fill(byId("lasting"), (await navigator.storage?.persisted?.()) ? PROMISED : NOT_PROMISED);
}

async function backUp() {
  await download("GET /api/pocket/backup");
  noteBackup();
  toast("The backup is with your downloads. Keep a copy away from this device.");
  await drawDevice();
}

function askToRestore() {
  const restore = async (/** @type {FormData} */ data) => {
    const { holdings } = await api("POST /api/pocket/restoration", { body: await readable(data) });
    toast(`Restored ${holdings}.`);
  };
  const file = el("input", { type: "file", name: "file", required: true });
  const warning = "It takes the place of every campaign, roster and raid on this device.";
  ask(
    "Restore a backup",
    holdsAnything ? "Replace everything" : "Restore",
    restore,
    field("A backup", file, "From this page, or from a club's server."),
    holdsAnything && [el("p", { class: "notice" }, warning), button("Save a backup first", backUp)],
  );
}

byId("licences").onclick = attempt(async () => {
  const text = await (await parent.fetch("licences.txt")).text();
  const close = el("form", { method: "dialog" }, el("button", { class: "primary" }, "Close"));
  dialog("Licences", close, el("pre", { class: "licences" }, text));
});
byId("home-screen").hidden = parent.matchMedia("(display-mode: standalone)").matches;
