/** The addresses that get notices. The server never gives one back, only its service. */

import { askWithDraft } from "../../campaigns/static/host/changes.js";
import { campaign } from "../../campaigns/static/host/paths.js";
import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { send } from "../../static/outbox.js";
import { ownTime } from "../../static/time.js";
import { ask, button, field, toast } from "../../static/ui.js";

/** @import { Channel, Notices } from "#routes" */

/** @param {Notices} notices */
export function channelList({ channels, kingdoms, unavailable }) {
  const add = () => {
    const address = el("input", {
      name: "address",
      required: true,
      autocomplete: "off",
      spellcheck: "false",
    });
    const options = kingdoms.map((name) => el("option", { value: name }, name));
    const reader = el(
      "select",
      { name: "reader" },
      el("option", { value: "" }, "The whole group"),
      options,
    );
    const help = "Like discord://WEBHOOK_ID/WEBHOOK_TOKEN. Nobody is shown it again.";
    const submit = () => {
      const body = { address: address.value, kingdom: reader.value || null };
      return send(
        `An address for ${reader.value || "the group"}`,
        "POST /api/host/campaigns/{campaign}/notices",
        { campaign, body },
      );
    };
    const fields = [field("Apprise address", address, help), field("Who reads it", reader)];
    askWithDraft("Add an address", "Add it", submit, ...fields);
  };
  return [
    unavailable && el("p", { class: "notice bad" }, unavailable),
    channels.map(row),
    button("Add an address", add, { disabled: Boolean(unavailable), "data-key": "add" }),
  ];
}

/** @param {Channel} channel */
function row({ number, kingdom, service, waiting, sent, trouble }) {
  const reader = kingdom ?? "The whole group";
  const which = { campaign, number };
  const trial = async () => {
    const tried = await api("POST /api/host/campaigns/{campaign}/notices/{number}/trial", which);
    toast(tried.trouble ? "The trial failed." : "A trial was sent.", tried.trouble ? "bad" : "");
  };
  const remove = () =>
    ask(`Remove address ${number}?`, "Remove it", () =>
      send(
        `Remove address ${number}`,
        "DELETE /api/host/campaigns/{campaign}/notices/{number}",
        which,
      ),
    );
  const state = sent ? `Last sent ${ownTime(sent)}.` : "Nothing sent yet.";
  return el(
    "div",
    { class: "stack", role: "group", "aria-label": `Address ${number}` },
    el("h3", {}, reader),
    el("p", {}, `No. ${number}, ${service}://… ${state}`, waiting > 0 && ` ${waiting} waiting.`),
    trouble && el("p", { class: "notice bad" }, trouble),
    el(
      "div",
      { class: "row" },
      button("Send a trial", trial, { "data-key": `trial-${number}` }),
      button("Remove", remove),
    ),
  );
}
