/** What the host does for the club as a whole: its two links, latecomers, leavers, the chronicle. */

import { api } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { download } from "../../../static/download.js";
import { send } from "../../../static/outbox.js";
import { showLink } from "../../../static/share.js";
import { POCKET } from "../../../static/site.js";
import { ask, button, field } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { askWithDraft } from "./changes.js";
import { campaign } from "./paths.js";

/** @import { ClubLink, Status, Switches } from "#routes" */

const LINKS = {
  invitation: [
    "Invitation",
    "Post it in the club's chat. Whoever has it can take any seat that has no link, under a name that all can see.",
  ],
  spectator: [
    "Spectators' link",
    "It shows only what every player knows, and suits the hall's television. After the end it opens the replay.",
  ],
};

/**
 * @param {Status} status
 * @param {Switches} switches
 */
export function season(status, switches) {
  const save = () => download("GET /api/host/campaigns/{campaign}/season/chronicle", { campaign });
  const link = (/** @type {ClubLink["role"]} */ role) =>
    !POCKET && button(LINKS[role][0], () => share(role));
  if (status.outcome) {
    return [button("Save the chronicle", save, { class: "primary" }), link("spectator")];
  }
  return [
    link("invitation"),
    link("spectator"),
    button("Add a latecomer", () => addLatecomer(status, switches)),
    button(`Retire ${theme.a_kingdom}`, () => retire(status)),
  ];
}

/** @param {ClubLink["role"]} role */
function share(role) {
  const [title, about] = LINKS[role];
  const given = { campaign, body: { role } };
  const make = async () => {
    const { link } = await api("POST /api/host/campaigns/{campaign}/season/links", given);
    await showLink(link, title);
  };
  const end = async () => {
    await send(`End: ${title}`, "POST /api/host/campaigns/{campaign}/season/links/ending", given);
    asking.close();
  };
  const words = el("p", {}, `${about} A new one ends the one before.`);
  const asking = ask(title, "Make the link", make, words, button("Only end the old one", end));
}

/**
 * @param {Status} status
 * @param {Switches} switches
 */
function addLatecomer({ turn }, { spies }) {
  const name = el("input", { name: "kingdom", required: true, autocomplete: "off" });
  const submit = async () => {
    const route = "POST /api/host/campaigns/{campaign}/season/latecomers";
    await send(`Add ${name.value}`, route, {
      campaign,
      body: { kingdom: name.value, turn },
    });
  };
  const kit = spies
    ? "It gets a place and some people, which you can then change on the Full map. Everyone is told."
    : `It gets the usual places and people within reach of the ${theme.cities}, and ${theme.gold} for up to five missed turns. Everyone is told, and you see no secret.`;
  const next = !POCKET && " Then give its player a link, or the invitation.";
  const fields = [
    field(`The ${theme.kingdom}'s name`, name),
    el("p", { class: "muted small" }, kit, next),
  ];
  askWithDraft("Add a latecomer", "Add it", submit, fields);
}

/** @param {Status} status */
function retire({ turn, kingdoms, out }) {
  const playing = kingdoms.filter((name) => !out.includes(name));
  const options = ["", ...playing].map((value) => el("option", { value }, value || "Choose"));
  const which = el("select", { required: true }, options);
  const submit = () =>
    send(`Retire ${which.value}`, "POST /api/host/campaigns/{campaign}/season/leavers", {
      campaign,
      body: { kingdom: which.value, turn },
    });
  const effect =
    "Its people leave the map, its places turn neutral, and everyone is told. To keep it in play, hand it to a bot under Seats instead.";
  const fields = [field(theme.Kingdom, which), el("p", { class: "notice small" }, effect)];
  ask(`Retire ${theme.a_kingdom}`, "Retire it", submit, fields);
}
