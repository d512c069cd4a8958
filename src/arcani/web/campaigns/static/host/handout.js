/**
 * Links on their way to the players. Each is made under a key that this device keeps until the
 * host is done with it, so neither a lost answer nor a reload loses a link.
 */

import { api, requestKey } from "../../../static/api.js";
import { byId, el, fill } from "../../../static/dom.js";
import { keep, recall } from "../../../static/kept.js";
import { printPage } from "../../../static/link.js";
import { outbox, unsent } from "../../../static/outbox.js";
import { shareCard } from "../../../static/share.js";
import { attempt, button, dialog, toast } from "../../../static/ui.js";
import { campaign } from "./paths.js";

const KEPT = `${campaign} handout`;
const MAKERS = /** @type {const} */ ([
  "POST /api/host/campaigns/{campaign}/seats/links",
  "POST /api/host/campaigns/{campaign}/links",
]);

/** @returns {string[]} */
const keys = () => recall(KEPT) ?? [];

/** @param {string[]} done */
function forget(done) {
  const rest = keys().filter((key) => !done.includes(key));
  keep(KEPT, rest.length ? rest : null);
  offer();
}

/**
 * Send a change that makes links. They are shown once it is saved, however late that is.
 * @param {(key: string) => Promise<unknown>} change
 */
export async function makeLinks(change) {
  const key = requestKey();
  keep(KEPT, [...keys(), key]);
  await change(key).catch((refusal) => {
    forget([key]);
    throw refusal;
  });
}

function savedKeys() {
  const waiting = MAKERS.flatMap((route) => unsent(route).map(({ given }) => given.body.key));
  return keys().filter((key) => !waiting.includes(key));
}

const show = attempt(async () => {
  const body = { keys: savedKeys() };
  const links = await api("POST /api/host/campaigns/{campaign}/seats/handout", { campaign, body });
  const cards = await Promise.all(Object.entries(links).map(card));
  if (!cards.length) {
    forget(body.keys);
    return toast("No link is left to show. The seats have changed meanwhile.");
  }
  const finish = () => {
    forget(body.keys);
    sheet.close();
  };
  const advice = cards.length > 1 ? "Give each player only their own." : "It is for one player.";
  const sheet = dialog(
    campaign,
    el("p", { class: "no-print" }, `${advice} Once you press Done, a link is never shown again.`),
    el("div", { class: "handout" }, cards),
    el(
      "div",
      { class: "row no-print" },
      button("Done", finish, { class: "primary" }),
      button("Print", printPage),
    ),
  );
  sheet.scrollTop = 0;
});

/** @param {[string, string]} entry */
async function card([kingdom, link]) {
  const slip = el("p", { class: "only-print" }, campaign);
  return el("section", {}, slip, el("h3", {}, kingdom), await shareCard(link, kingdom));
}

function offer() {
  const words = el("span", {}, "There are links to hand out.");
  const again = el("button", { type: "button", onclick: show, "data-key": "handout" }, "Show them");
  fill(byId("handout"), savedKeys().length > 0 && [words, again]);
}

outbox.addEventListener("change", offer);
outbox.addEventListener("saved", (event) => {
  const { route, given } = /** @type {CustomEvent} */ (event).detail.change;
  if (MAKERS.includes(route) && given.campaign === campaign) show(event);
});
