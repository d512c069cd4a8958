/** The dialog that starts a raid: who goes, who watches, and on what terms. */

import { api } from "../../static/api.js";
import { el, fill } from "../../static/dom.js";
import { readable } from "../../static/files.js";
import { POCKET } from "../../static/site.js";
import { ask, attempt, button, choice, dialog, field } from "../../static/ui.js";

/** @import { SiteSheet } from "#routes" */

const BRING_THREE =
  "Bring three. Comrades give a leg-up, keep watch, hold a sentry and share a load.";
const WAYS_TO_PLAY = {
  alone: "Against automatic sentries",
  ...(!POCKET && { "two-phones": "Against a friend, on two phones" }),
  "one-phone": "Against a friend, passing one phone",
};

/**
 * @param {SiteSheet} sheet
 * @param {string | File} site A bundled one's name, or a club's file.
 * @param {string[]} rosters
 * @param {(name: string, play: string) => unknown} begun
 */
export function askToStart(sheet, site, rosters, begun) {
  if (!rosters.length) {
    const close = el("form", { method: "dialog" }, el("button", {}, "Close"));
    return dialog(
      "No roster yet",
      el("p", {}, "Raiders come from a roster. Make one first."),
      close,
    );
  }
  const withSite = (/** @type {FormData} */ data) => {
    data.set(site instanceof File ? "file" : "site", site);
    return readable(data);
  };
  const start = async (/** @type {FormData} */ data) => {
    const { name } = await api("POST /api/raids", { body: await withSite(data) });
    await begun(name, String(data.get("play")));
  };
  const odds = async () => {
    const data = new FormData(shown.querySelector("form") ?? undefined);
    const best = await api("POST /api/raids/odds", { body: await withSite(data) });
    const route = best.route.map((step) => el("li", {}, step));
    dialog(
      best.estimate
        ? `This party: about ${best.success}, as an estimate`
        : `${data.get("figure")} alone: ${best.success} at best`,
      el("form", { method: "dialog" }, el("button", { class: "primary" }, "Close")),
      el("details", {}, el("summary", {}, "The best route"), el("ol", {}, route)),
      el("p", { class: "muted small" }, best.taken_as_known.join(" ")),
    );
  };
  const plays = Object.entries(WAYS_TO_PLAY).map(([value, caption], index) =>
    choice(caption, { type: "radio", name: "play", value, checked: !index }),
  );
  const guards = { type: "number", name: "guards", min: 0, max: sheet.reserves, value: 0 };
  const shown = ask(
    sheet.name,
    "Start the raid",
    start,
    party("Raiders", rosters, "roster", "figure", BRING_THREE),
    button("Work out their odds", odds),
    el("fieldset", {}, el("legend", {}, "Play"), plays),
    el(
      "details",
      {},
      el("summary", {}, "Harder, friendly, or with your own sentries"),
      sheet.reserves > 0 && field("Guards added", el("input", { ...guards, required: true })),
      choice("The sentries start wary", { name: "wary", value: "true" }),
      choice("No wounds or experience", { name: "friendly", value: "true" }),
      party("Sentries, in place of the site's", rosters, "sentry_roster", "sentry"),
    ),
  );
  return shown;
}

/**
 * @param {string} title
 * @param {string[]} rosters
 * @param {string} rosterField
 * @param {string} figureField
 * @param {string} [advice]
 */
function party(title, rosters, rosterField, figureField, advice) {
  const list = el("div", {}, el("p", { class: "muted" }, "One moment…"));
  const options = rosters.map((name) => el("option", { value: name }, name));
  const roster = el("select", { name: rosterField, "aria-label": `${title}: roster` }, options);
  roster.hidden = rosters.length < 2;
  const line = (/** @type {[string, string]} */ [value, skills]) =>
    choice(withDetail(value, skills), { name: figureField, value });
  const show = attempt(async () => {
    const figures = Object.entries(await api("GET /api/raids/figures", { roster: roster.value }));
    fill(list, figures.length ? figures.map(line) : el("p", {}, "This roster has nobody in play."));
  });
  roster.addEventListener("change", show);
  roster.dispatchEvent(new Event("change"));
  const note = advice && el("p", { class: "notice small" }, advice);
  return el("fieldset", {}, el("legend", {}, title), note, roster, list);
}

/**
 * A figure's name with a line under it, as the caption of a choice.
 * @param {string} name
 * @param {string} detail
 */
export const withDetail = (name, detail) =>
  el("span", {}, name, el("small", { class: "muted" }, ` ${detail}`));
