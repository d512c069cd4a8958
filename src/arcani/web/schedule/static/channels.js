/** The addresses that get notices. The server never gives one back, only its service. */

import { api } from "../../static/api.js";
import { ownTime } from "../../static/deadline.js";
import { el } from "../../static/dom.js";
import { ask, button, field, toast } from "../../static/ui.js";

/** @typedef {{ number: number, kingdom: string | null, service: string, waiting: number, sent: string | null, trouble: string | null }} Channel */
/** @typedef {{ channels: Channel[], kingdoms: string[], unavailable: string | null }} Notices */

/**
 * @param {Notices} notices
 * @param {string} path
 * @param {() => Promise<unknown>} refresh
 */
export function channelList({ channels, kingdoms, unavailable }, path, refresh) {
  const add = () => {
    const address = el("input", { required: true, autocomplete: "off", spellcheck: "false" });
    const options = kingdoms.map((name) => el("option", { value: name }, name));
    const reader = el("select", {}, el("option", { value: "" }, "The whole group"), options);
    const help = "Like discord://WEBHOOK_ID/WEBHOOK_TOKEN. Nobody is shown it again.";
    const submit = () =>
      api("POST", path, { address: address.value, kingdom: reader.value || null }).then(refresh);
    const fields = [field("Apprise address", address, help), field("Who reads it", reader)];
    ask("Add an address", "Add it", submit, ...fields);
  };
  return [
    unavailable && el("p", { class: "notice bad" }, unavailable),
    channels.map((channel) => row(channel, `${path}/${channel.number}`, refresh)),
    button("Add an address", add, { disabled: Boolean(unavailable), "data-key": "add" }),
  ];
}

/**
 * @param {Channel} channel
 * @param {string} path
 * @param {() => Promise<unknown>} refresh
 */
function row({ number, kingdom, service, waiting, sent, trouble }, path, refresh) {
  const reader = kingdom ?? "The whole group";
  const trial = async () => {
    const failed = (await api("POST", `${path}/trial`)).trouble;
    toast(failed ? "The trial failed." : "A trial was sent.", failed ? "bad" : "");
    await refresh();
  };
  const remove = () =>
    ask(`Remove address ${number}?`, "Remove it", () => api("DELETE", path).then(refresh));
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
