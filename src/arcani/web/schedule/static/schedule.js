/** One campaign's deadline, schedule and absent players. */

import { campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { api, watch } from "../../static/api.js";
import { deadlineInWords } from "../../static/deadline.js";
import { byId, el, fill } from "../../static/dom.js";
import { ask, button, field, form, toast } from "../../static/ui.js";
import { channelList } from "./channels.js";

/** @import { TimetableChange, Timing } from "#routes" */

/** @type {Record<string, string>} */
const shown = {};

/**
 * Draw a part only when what it shows has changed, so that nothing being typed is lost.
 * @param {string} id
 * @param {unknown} facts
 * @param {() => import("../../static/dom.js").Child[]} draw
 */
function show(id, facts, draw) {
  if (shown[id] !== JSON.stringify(facts)) fill(byId(id), ...draw());
  shown[id] = JSON.stringify(facts);
}

async function refresh() {
  const [timing, notices] = await Promise.all([
    api("GET /api/host/campaigns/{campaign}/schedule", { campaign }),
    api("GET /api/host/campaigns/{campaign}/notices", { campaign }),
  ]);
  const { deadline, remind_hours, bot_after } = timing;
  fill(byId("turn"), `Turn ${timing.turn}`);
  show("deadline", timing, () => thisTurn(timing));
  show("choices", [deadline?.schedule, remind_hours, bot_after], () => [choices(timing)]);
  show("channels", notices, () => channelList(notices, refresh));
  byId("settings").hidden = timing.over;
  byId("timetable").hidden = false;
}

/** @param {TimetableChange} body */
async function change(body) {
  await api("PATCH /api/host/campaigns/{campaign}/schedule", { campaign, body });
  await refresh();
}

/** @param {Timing} timing */
function thisTurn({ turn, over, deadline, missed, stand_ins, trouble }) {
  if (over) return [el("p", {}, "The game is over.")];
  const extend = () => {
    const by = el("input", { value: "1 day", required: true });
    const help = "Like 3 hours or 2 days, or like 2026-10-29 20:00 in the schedule's time zone.";
    const submit = () => change({ extend: by.value, turn });
    ask(`Extend turn ${turn}`, "Extend it", submit, field("By or until", by, help));
  };
  const pause = () => change({ paused: !deadline?.paused });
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
        button(deadline.paused ? "Resume" : "Pause", pause, { "data-key": "pause" }),
        button("Extend", extend, { disabled: deadline.paused, "data-key": "extend" }),
      ),
    absences.length > 0 && [el("h3", {}, "Absent players"), el("ul", { class: "bare" }, absences)],
  ];
}

/** @param {Timing} timing */
function choices({ deadline, remind_hours, bot_after }) {
  const words = deadline?.schedule.split(" ") ?? [];
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zone = el("input", { value: words.pop() ?? ownZone, list: "zones", required: true });
  const times = el("input", { value: words.join(" "), placeholder: "Wednesday 20:00" });
  const count = (/** @type {number} */ value) =>
    el("input", { type: "number", min: 0, value, required: true });
  const [hours, turns] = [count(remind_hours), count(bot_after)];
  const save = async () => {
    await change({
      schedule: scheduleOf(times.value.trim() || "off", zone.value.trim()),
      remind_hours: hours.valueAsNumber,
      bot_after: turns.valueAsNumber,
    });
    toast("Saved.");
  };
  return form(
    save,
    field("Turns close", times, "Or like Monday, Thursday 8pm, or daily 07:00. Empty for never."),
    field("Time zone", zone, "Each player sees the deadline in their own."),
    field("Hours of warning", hours, "For the reminder. With 0 there is none."),
    field(
      "Missed turns before a bot stands in",
      turns,
      "With 0 an absent kingdom just rests. A player who gives an order has it back.",
    ),
    el("button", { class: "primary", "data-key": "save" }, "Save"),
  );
}

/**
 * Times written as for the command line, with their zone or as `off`, need no other.
 * @param {string} times
 * @param {string} zone
 */
function scheduleOf(times, zone) {
  return /^off$|\s(utc|\S+\/\S+)$/i.test(times) ? times : `${times} ${zone}`;
}

fill(byId("back"), `Back to ${campaign}`).setAttribute("href", campaignPage(campaign));
watch("GET /api/host/campaigns/{campaign}/schedule", { campaign }, refresh);
watch("GET /api/host/campaigns/{campaign}/notices", { campaign }, refresh);
