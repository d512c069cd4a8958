/** The front page's care of the device: backups, lasting storage and the home screen. */

import { call, request } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { saveAnswer } from "../../static/download.js";
import { readable } from "../../static/files.js";
import { ageInWords } from "../../static/time.js";
import { ask, attempt, button, dialog, field, toast } from "../../static/ui.js";
import { care, IN_SAFARI_TAB, INSTALLED, noteBackup } from "../shell/care.js";
import { drafts, isWork, restoreDrafts } from "../shell/drafts.js";

/** @import { Restoration } from "#routes" */

const PROMISED = "This browser has agreed to keep Arcani's storage, unless you clear it yourself.";
const NOT_PROMISED =
  "This browser may clear Arcani's storage if the device runs short, or if you stay away for long. " +
  "It is safer on the home screen, and safest with a backup.";

let holdsAnything = false;
/** @type {Record<string, string>} The host's link, without which a large file is refused. */
let headers = {};

/** @param {{ host: string, holds: boolean }} held */
export function drawDevice({ host, holds }) {
  holdsAnything = holds || Object.keys(drafts()).some(isWork);
  headers = { Authorization: `Bearer ${host.split("#")[1]}` };
  return draw();
}

async function draw() {
  const holds = holdsAnything;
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
  const body = { drafts: drafts() };
  const outcome = await saveAnswer(await call("POST /api/pocket/backup", { body }, { headers }));
  if (outcome === "saved") await countBackup();
  else if (outcome === "unknown") {
    const look = "A browser does not tell Arcani whether it saved a file. Look in your downloads.";
    ask("Is the backup there?", "Yes, it is saved", countBackup, el("p", {}, look));
  }
}

function countBackup() {
  noteBackup();
  toast("Backed up. Keep a copy away from this device.");
  return draw();
}

function askToRestore() {
  const restore = async (/** @type {FormData} */ data) => {
    const body = await readable(data);
    /** @type {Restoration} */
    const restored = await request("POST /api/pocket/restoration", { body }, headers);
    const lost = restoreDrafts(restored.drafts) ? "" : " There was no room for its drafts.";
    toast(`Restored ${restored.holdings}.${lost}`);
  };
  const file = el("input", { type: "file", name: "file", required: true });
  const warning =
    "It takes the place of every campaign, roster and raid on this device, and brings back its own drafts.";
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
byId("safari").hidden = !IN_SAFARI_TAB;
byId("lasting").hidden = IN_SAFARI_TAB;
byId("home-screen").hidden = IN_SAFARI_TAB || INSTALLED;
