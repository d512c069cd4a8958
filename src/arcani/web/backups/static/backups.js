/** The card about backups on the host's front page. */

import { watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { download } from "../../static/download.js";
import { ageInWords } from "../../static/time.js";
import { ask, button } from "../../static/ui.js";

const WEEK_MS = 7 * 86_400_000;
const WARNING =
  "The file holds every secret of every game, letters and notes included. " +
  "The players of each running campaign will be told that you took it.";

function askToDownload() {
  const save = () => download("POST /api/host/backups");
  ask("Download a backup?", "Download, and tell the players", save, el("p", {}, WARNING));
}

watch("GET /api/host/backups", {}, ({ anything_to_keep, taken, downloaded }) => {
  const old = !taken || Date.now() - Date.parse(taken) > WEEK_MS;
  const last = taken
    ? `The last backup was taken ${ageInWords(taken)}.`
    : "There is no backup yet.";
  const away = downloaded
    ? `You last downloaded one ${ageInWords(downloaded)}.`
    : "Download one now and then, in case the server itself is lost.";
  byId("backups").hidden = !anything_to_keep;
  fill(
    byId("backups"),
    el("h2", {}, "Backups"),
    el("p", { class: old && "notice" }, `${last} ${away}`),
    el("div", {}, button("Download a backup", askToDownload, { "data-key": "backup" })),
  );
});
