/** What the host can do to the game as a whole: rewind it, end it, delete it. */

import { api } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { withLink } from "../../../static/link.js";
import { outbox, send } from "../../../static/outbox.js";
import { goTo } from "../../../static/site.js";
import { ask, button, field } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { askWithDraft, choice } from "./changes.js";
import { campaign, campaignPage } from "./paths.js";

/** @import { Status } from "#routes" */

/**
 * @param {Status} status
 * @param {boolean} scored Whether cities decide who leads.
 */
export function powers(status, scored) {
  const { turn, outcome } = status;
  const rules = outcome ? "Rules" : "Rules and amendments";
  return [
    el("a", { class: "button", href: campaignPage(campaign, "rules") }, rules),
    !outcome && button("Rewind", () => rewind(status), { disabled: turn === 1 }),
    !outcome && button("End the game", () => end(status, scored)),
    button("Delete", () => remove(status), { class: "danger" }),
  ];
}

/** @param {Status} status */
async function rewind({ turn }) {
  const joined = await api("GET /api/host/campaigns/{campaign}/latecomers", { campaign });
  const leaving = Object.entries(joined).map(([kingdom, since]) =>
    el(
      "p",
      { class: "notice bad" },
      `${kingdom} joined in turn ${since}. A rewind to any earlier turn removes that ${theme.kingdom}, with its player's link and notes.`,
    ),
  );
  const range = { min: 1, max: turn - 1, value: turn - 1 };
  const to = el("input", { type: "number", name: "to", required: true, ...range });
  const submit = () =>
    send(`Rewind to turn ${to.value}`, "POST /api/host/campaigns/{campaign}/rewind", {
      campaign,
      body: { to: to.valueAsNumber, turn },
    });
  // It does not say whether there are any, which a host who plays must not learn.
  const loss = `Any orders given for turn ${turn} are dropped, and players must give them again. They stay on record.`;
  const help =
    "Its orders come back, its dice stay the same, and rosters give back what the undone turns paid. Every player is told.";
  askWithDraft(
    `Rewind from turn ${turn}`,
    "Rewind",
    submit,
    el("p", { class: "notice" }, loss),
    leaving,
    field("Turn to open again", to, help),
  );
}

/**
 * @param {Status} status
 * @param {boolean} scored
 */
function end({ turn, kingdoms, out }, scored) {
  const standing = kingdoms.filter((kingdom) => !out.includes(kingdom));
  const winners = el(
    "fieldset",
    {},
    el(
      "legend",
      {},
      scored
        ? `Winners: if none is ticked, most ${theme.cities} wins`
        : "Who won? Tick none if nobody did",
    ),
    standing.map((value) => choice({ type: "checkbox", name: "winner", value }, value)),
  );
  const submit = (/** @type {FormData} */ data) =>
    send("End the game", "POST /api/host/campaigns/{campaign}/end", {
      campaign,
      body: { turn, winners: data.has("winner") ? data.getAll("winner").map(String) : null },
    });
  const warning = el("p", {}, "Every secret is opened to every player. This cannot be undone.");
  askWithDraft(`End the game on turn ${turn}?`, "End it", submit, warning, winners);
}

/** @param {Status} status */
function remove({ name, commitment }) {
  const submit = () =>
    send(`Delete ${name}`, "DELETE /api/host/campaigns/{campaign}", { campaign: name, commitment });
  ask(`Delete ${name}?`, "Delete it", submit, el("p", {}, "All its turns and links go for good."));
}

outbox.addEventListener("saved", (event) => {
  const { route } = /** @type {CustomEvent} */ (event).detail.change;
  if (route === "DELETE /api/host/campaigns/{campaign}") goTo(withLink("/host"));
});
