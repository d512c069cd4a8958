/** The invitation: who sits where, and claiming a free seat. */

import { api, requestKey, watch } from "../../static/api.js";
import { byId, el, fill, parsed, svg } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
import { goTo } from "../../static/site.js";
import { ask, button, field } from "../../static/ui.js";

/** @import { Invitation, OfferedSeat } from "#routes" */

/** Kept before it is sent, so that a claim whose answer was lost can be asked for again. */
const CLAIM = "claim";

/** @param {Invitation} invitation */
function draw({ name, title, seats }) {
  const own = recall(CLAIM);
  const free = seats.some((seat) => seat.free);
  document.title = `${name}: an invitation · Arcani`;
  fill(byId("name"), name);
  const step = free ? "Take a free seat." : "Every seat is taken. Ask your host for one.";
  fill(byId("about"), `${title}. `, !own && step);
  fill(
    byId("own"),
    own && button(`Open your seat: ${own.kingdom}`, () => enter(own), { class: "primary" }),
  );
  fill(byId("seats"), seats.map(offer));
  byId("invitation").hidden = false;
}

/** @param {OfferedSeat} seat */
function offer({ kingdom, arms, free, player }) {
  const marks = { "aria-label": `Play ${kingdom}`, "data-key": kingdom };
  const who = free ? "Free" : player || "Taken";
  return el(
    "li",
    { class: "offer" },
    svg("svg", { viewBox: "-7 -8.5 14 18", "aria-hidden": true }, parsed(arms)),
    el("span", {}, el("b", {}, kingdom), el("br"), el("span", { class: "muted small" }, who)),
    free && !recall(CLAIM) && button("Play", () => askName(kingdom), marks),
  );
}

/** @param {string} kingdom */
function askName(kingdom) {
  const name = el("input", { name: "player", required: true, autocomplete: "nickname" });
  const key = requestKey();
  const submit = () => enter({ kingdom, player: name.value, key });
  const help = "The other players and the spectators see it.";
  const advice = "The page that opens is yours alone. Bookmark it, and show it to nobody.";
  const fields = [field("Your name", name, help), el("p", { class: "notice small" }, advice)];
  ask(`Play ${kingdom}`, "Take the seat", submit, fields);
}

/** @param {{ kingdom: string, player: string, key: string }} body */
async function enter(body) {
  keep(CLAIM, body);
  const { link } = await api("POST /api/invitation/claims", { body }).catch((refusal) => {
    if (!refusal.passing) keep(CLAIM, null);
    throw refusal;
  });
  goTo(link);
}

watch("GET /api/invitation", {}, draw);
