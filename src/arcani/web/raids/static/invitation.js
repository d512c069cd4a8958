/** An invitation to one side of a raid, which a tap exchanges for a link of one's own. */

import { ApiError, api, requestKey, watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
import { goTo } from "../../static/site.js";
import { button } from "../../static/ui.js";
import { MADE_HERE } from "./inviting.js";

/** @import { RaidInvitation } from "#routes" */

/** Where the acceptance key is kept, so that only this browser can get its link again. */
const KEY = "key";
const USED = 409;

/** @param {RaidInvitation} invitation */
async function accept(invitation) {
  const key = recall(KEY) ?? requestKey();
  keep(KEY, key);
  try {
    const { link } = await api("POST /api/raid/invitation", { body: { key } });
    goTo(link, { instead: true });
  } catch (error) {
    if (!(error instanceof ApiError && error.status === USED)) throw error;
    showUsed(invitation);
  }
}

/** @param {RaidInvitation} invitation */
function showOffer(invitation) {
  const { raid, side } = invitation;
  const once =
    "This invitation works once, so accept it in the browser that you will play in. " +
    "You get a link of your own, which whoever invited you cannot open.";
  fill(
    byId("invitation"),
    el("h1", {}, "An invitation to a raid"),
    el("p", {}, `You are invited to play the ${side} in `, el("strong", {}, raid), "."),
    el("p", { class: "muted" }, once),
    button(`Play the ${side}`, () => accept(invitation), { class: "primary" }),
  );
}

/** @param {RaidInvitation} invitation */
function showOwn(invitation) {
  const { raid, side } = invitation;
  fill(
    byId("invitation"),
    el("h1", {}, "This is your own invitation"),
    el("p", {}, `Send it to whoever is to play the ${side} in `, el("strong", {}, raid), "."),
    el("p", { class: "muted" }, "It works once, so it must be accepted on his phone."),
    // A host may defend against a player. The raiders are on the giver's list already.
    side === "sentries" && button("It is for me", () => showOffer(invitation), { class: "quiet" }),
  );
}

/** @param {RaidInvitation} invitation */
function showUsed({ raid, side }) {
  const giver = side === "sentries" ? "your host" : "whoever invited you";
  const yours = "If that was you, open it again on the same phone and in the same browser.";
  const another = `If not, or if you cannot, ask ${giver} for a new invitation. Accepting that one ends the link that this one gave.`;
  fill(
    byId("invitation"),
    el("h1", {}, "This invitation has been used"),
    el("p", {}, `Someone has taken the ${side} in `, el("strong", {}, raid), `. ${yours}`),
    el("p", {}, another),
  );
}

watch("GET /api/raid/invitation", {}, (invitation) => {
  if (!invitation.used) return recall(MADE_HERE) ? showOwn(invitation) : showOffer(invitation);
  return recall(KEY) ? accept(invitation) : showUsed(invitation);
});
