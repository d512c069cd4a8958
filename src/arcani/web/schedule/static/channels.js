/** The addresses that get notices. The server never gives one back, only its service. */

import { campaign } from "../../campaigns/static/host/paths.js";
import { api } from "../../static/api.js";
import { ownTime } from "../../static/deadline.js";
import { el } from "../../static/dom.js";
import { ask, button, field, toast } from "../../static/ui.js";

/** @import { Channel, Notices } from "#routes" */

/**
 * @param {Notices} notices
 * @param {() => Promise<unknown>} refresh
 */
export function channelList({ channels, kingdoms, unavailable }, refresh) {
  const add = () => {
    const address = el("input", { required: true, autocomplete: "off", spellcheck: "false" });
    const options = kingdoms.map((name) => el("option", { value: name }, name));
    const reader = el("select", {}, el("option", { value: "" }, "The whole group"), options);
    const help = "Like discord://WEBHOOK_ID/WEBHOOK_TOKEN. Nobody is shown it again.";
    const submit = () => {
      const body = { address: address.value, kingdom: reader.value || null };
      return api("POST /api/host/campaigns/{campaign}/notices", { campaign, body }).then(refresh);
    };
    const fields = [field("Apprise address", address, help), field("Who reads it", reader)];
    ask("Add an address", "Add it", submit, ...fields);
  };
  return [
    unavailable && el("p", { class: "notice bad" }, unavailable),
    channels.map((channel) => row(channel, refresh)),
    button("Add an address", add, { disabled: Boolean(unavailable), "data-key": "add" }),
  ];
}

/**
 * @param {Channel} channel
 * @param {() => Promise<unknown>} refresh
 */
function row({ number, kingdom, service, waiting, sent, trouble }, refresh) {
  const reader = kingdom ?? "The whole group";
  const which = { campaign, number };
  const trial = async () => {
    const tried = await api("POST /api/host/campaigns/{campaign}/notices/{number}/trial", which);
    toast(tried.trouble ? "The trial failed." : "A trial was sent.", tried.trouble ? "bad" : "");
    await refresh();
  };
  const remove = () =>
    ask(`Remove address ${number}?`, "Remove it", () =>
      api("DELETE /api/host/campaigns/{campaign}/notices/{number}", which).then(refresh),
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
