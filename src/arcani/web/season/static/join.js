/** The invitation: who sits where, and claiming a free seat. */

import { api, requestKey, watch } from "../../static/api.js";
import { byId, el, fill, parsed, svg } from "../../static/dom.js";
import { recall } from "../../static/kept.js";
import { goTo } from "../../static/site.js";
import { ask, button } from "../../static/ui.js";
import { nameField } from "./player.js";

/** @import { Invitation, OfferedSeat } from "#routes" */

const KEY_NAME = "arcani-member-key";
/** A claim that was made with a key of its own goes on using it. */
const key = recall("claim")?.key ?? deviceKey();

/** The secret under which this device claims seats, by this invitation or a later one. */
function deviceKey() {
  const fresh = requestKey();
  try {
    localStorage.setItem(KEY_NAME, localStorage.getItem(KEY_NAME) ?? fresh);
    return localStorage.getItem(KEY_NAME) ?? fresh;
  } catch {
    return fresh; // the browser's storage is off
  }
}

/** @param {Invitation} invitation */
async function draw({ name, title, seats }) {
  const own = await api("POST /api/invitation/claimed", { body: { key } });
  const seated = own.some((seat) => seat.in_play);
  const free = seats.some((seat) => seat.free);
  document.title = `${name}: an invitation · Arcani`;
  fill(byId("name"), name);
  const step = free ? "Take a free seat." : "Every seat is taken. Ask your host for one.";
  fill(byId("about"), `${title}. `, !seated && step);
  fill(
    byId("own"),
    own.map(({ kingdom, link, in_play }) =>
      in_play
        ? button(`Open your seat: ${kingdom}`, () => goTo(link), { class: "primary" })
        : button(`Open your old seat: ${kingdom}`, () => goTo(link)),
    ),
  );
  fill(
    byId("seats"),
    seats.map((seat) => offer(seat, seated)),
  );
  byId("invitation").hidden = false;
}

/**
 * @param {OfferedSeat} seat
 * @param {boolean} seated Whether this device has a seat already.
 */
function offer({ kingdom, arms, free, player }, seated) {
  const marks = { "aria-label": `Play ${kingdom}`, "data-key": kingdom };
  const who = free ? "Free" : player || "Taken";
  return el(
    "li",
    { class: "offer" },
    svg("svg", { viewBox: "-7 -8.5 14 18", "aria-hidden": true }, parsed(arms)),
    el("span", {}, el("b", {}, kingdom), el("br"), el("span", { class: "muted small" }, who)),
    free && !seated && button("Play", () => askName(kingdom), marks),
  );
}

/** @param {string} kingdom */
function askName(kingdom) {
  const submit = async (/** @type {FormData} */ data) => {
    const body = { kingdom, player: String(data.get("player")), key };
    goTo((await api("POST /api/invitation/claims", { body })).link);
  };
  const advice = "The page that opens is yours alone. Bookmark it, and show it to nobody.";
  const fields = [nameField(), el("p", { class: "notice small" }, advice)];
  ask(`Play ${kingdom}`, "Take the seat", submit, fields);
}

watch("GET /api/invitation", {}, draw);
