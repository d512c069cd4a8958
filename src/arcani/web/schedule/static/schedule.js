/** One campaign's deadline, schedule and absent players. */

import { askWithDraft, redraw } from "../../campaigns/static/host/changes.js";
import { campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { watch } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { drafted } from "../../static/drafts.js";
import { send } from "../../static/outbox.js";
import { deadlineInWords } from "../../static/time.js";
import { button, field, form, steadyButton, toast } from "../../static/ui.js";
import { channelList } from "./channels.js";

/** @import { TimetableChange, Timing } from "#routes" */

/** Matches a schedule that names its zone: any words after the last time of day. */
const OWN_ZONE = /(\d|noon|midday|midnight)(?![\s,]*[ap]m\W*$)[\s,]+\p{L}\D*$/iu;

/** @param {Timing} timing */
function draw(timing) {
  const { deadline, remind_hours, bot_after } = timing;
  fill(byId("turn"), `Turn ${timing.turn}`);
  fill(byId("deadline"), ...thisTurn(timing));
  redraw(byId("choices"), [deadline?.schedule, remind_hours, bot_after], () => [choices(timing)]);
  byId("settings").hidden = timing.over;
  byId("timetable").hidden = false;
}

/**
 * @param {string} what
 * @param {TimetableChange} body
 */
function change(what, body) {
  return send(what, "PATCH /api/host/campaigns/{campaign}/schedule", { campaign, body });
}

/** @param {Timing} timing */
function thisTurn({ turn, over, deadline, missed, stand_ins, trouble }) {
  if (over) return [el("p", {}, "The game is over.")];
  const extend = () => {
    const by = el("input", { name: "by", value: "1 day", required: true });
    const help = "Like 3 hours, 2 days, Friday noon or 2026-10-29 20:00, in the schedule's zone.";
    const submit = () => change(`Extend turn ${turn}: ${by.value}`, { extend: by.value, turn });
    askWithDraft(`Extend turn ${turn}`, "Extend it", submit, field("By or until", by, help));
  };
  const verb = deadline?.paused ? "Resume" : "Pause";
  const pause = () => change(`${verb} turn ${turn}`, { paused: !deadline?.paused, turn });
  const absences = [
    ...Object.entries(missed).map(([name, turns]) => `${name}: ${turns} missed in a row`),
    ...stand_ins.map((name) => `${name}: a bot stands in`),
  ].map((words) => el("li", {}, words));
  return [
    el("p", { role: "status" }, deadline ? deadlineInWords(deadline) : "No deadline."),
    trouble && el("p", { class: "notice bad" }, `The turn could not be resolved. ${trouble}`),
    deadline &&
      el(
        "div",
        { class: "row" },
        steadyButton("pause", verb, pause),
        button("Extend", extend, { disabled: deadline.paused, "data-key": "extend" }),
      ),
    absences.length > 0 && [el("h3", {}, "Absent players"), el("ul", { class: "bare" }, absences)],
  ];
}

/** @param {Timing} timing */
function choices({ deadline, remind_hours, bot_after }) {
  const words = deadline?.schedule.split(" ") ?? [];
  const shownZone = words.pop() ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zone = el("input", { name: "zone", value: shownZone, list: "zones", required: true });
  const times = el("input", {
    name: "times",
    value: words.join(" "),
    placeholder: "Wednesday 20:00",
  });
  const count = (/** @type {string} */ name, /** @type {number} */ value) =>
    el("input", { name, type: "number", min: 0, value, required: true });
  const [hours, turns] = [count("hours", remind_hours), count("turns", bot_after)];
  // Only what was changed is sent, or it would undo what another device has set meanwhile.
  const changed = (/** @type {HTMLInputElement} */ input) => input.value !== input.defaultValue;
  const save = async () => {
    const schedule = scheduleOf(times.value.trim() || "off", zone.value.trim());
    const saved = await change("The schedule", {
      schedule: changed(times) || changed(zone) ? schedule : null,
      remind_hours: changed(hours) ? hours.valueAsNumber : null,
      bot_after: changed(turns) ? turns.valueAsNumber : null,
    });
    if (saved) toast("Saved.");
  };
  const made = form(
    save,
    field("Turns close", times, "Or like Monday, Thursday 8pm, or daily noon. Empty for never."),
    field("Time zone", zone, "A city, like New York. Each player sees the deadline in their own."),
    field("Hours of warning", hours, "For the reminder. With 0 there is none."),
    field(
      "Missed turns before a bot stands in",
      turns,
      "With 0 an absent player's people just rest. A player who gives an order has it back.",
    ),
    el("button", { class: "primary", "data-key": "save" }, "Save"),
  );
  return drafted(`${campaign} schedule`, made);
}

/**
 * Join the times and the zone, unless the times name a zone already or are `off`.
 * @param {string} times
 * @param {string} zone
 */
function scheduleOf(times, zone) {
  return times.toLowerCase() === "off" || OWN_ZONE.test(times) ? times : `${times} ${zone}`;
}

document.title = `${campaign}: deadlines and notices · Arcani`;
fill(byId("name"), `${campaign}: deadlines and notices`);
fill(byId("back"), `Back to ${campaign}`).setAttribute("href", campaignPage(campaign));
watch("GET /api/host/campaigns/{campaign}/schedule", { campaign }, draw);
watch("GET /api/host/campaigns/{campaign}/notices", { campaign }, (notices) =>
  fill(byId("channels"), ...channelList(notices)),
);
