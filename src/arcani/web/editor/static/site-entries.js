/** The forms for a site's zones, ways, tasks and sentries. A site is held in its file's shape. */

import { capitalised } from "../../campaigns/static/map/board.js";
import { el } from "../../static/dom.js";
import { field } from "../../static/ui.js";
import { askEntry, input, number, pair, select, swapped, tick } from "./controls.js";

/** @import { SentryEntry, SiteFile, SiteToolbox, TaskEntry, WayEntry, ZoneEntry } from "#routes" */
/** @import { Option } from "./controls.js" */
/** @import { Draft } from "./draft.js" */

/** @typedef {SiteFile & { ways: WayEntry[] }} Site */
/** @typedef {{ draft: Draft<Site>, toolbox: SiteToolbox }} SiteEditor */

const OPTIONAL = { required: false };
const DIFFICULTY = { ...OPTIONAL, min: 1, max: 10, help: "Empty for the usual." };

const lettersIn = (/** @type {string} */ text) =>
  text
    .toUpperCase()
    .split(/[\s,]+/)
    .filter(Boolean);
/** @param {Site} site @returns {Option[]} */
const zonesOf = ({ zones }) => zones.map(({ letter, name }) => [letter, `${letter}: ${name}`]);
/** @param {Site} site @param {string} none @returns {Option[]} */
const tasksOf = ({ tasks }, none) => [
  ["", none],
  ...tasks.map(({ id, name }) => /** @type {Option} */ ([id, name])),
];

/** @param {SiteEditor} editor */
export function editSite({ draft }) {
  const site = draft.value;
  const briefing = (/** @type {"raiders" | "sentries"} */ side) =>
    field(`The ${side}' briefing`, el("textarea", { name: side, rows: 3 }, site.briefings?.[side]));
  const fields = [
    input("Name", "name", site.name),
    input("In a line", "about", site.about, OPTIONAL),
    pair(
      input("The sentries' language", "language", site.language),
      number("Turns until dawn", "dawn", site.dawn, { min: 1 }),
    ),
    tick("The raiders must get out again", "escape", site.escape),
    briefing("raiders"),
    briefing("sentries"),
  ];
  askEntry("The site", { raiders: "", sentries: "" }, fields, {
    save: ({ raiders, sentries, ...rest }) =>
      draft.change({ ...rest, briefings: { raiders, sentries } }),
  });
}

/** @param {SiteEditor} editor @param {ZoneEntry} old */
export function editZone({ draft }, old) {
  const { zones, ways, tasks, sentries } = draft.value;
  const fields = [
    input("Name", "name", old.name),
    pair(
      tick("Dark", "dark", old.dark),
      tick("Has cover", "cover", old.cover),
      tick("A way in", "entry", old.entry),
      tick("A way out", "exit", old.exit),
    ),
    tick("A disguise can be had here", "clothes", old.clothes),
    input("Overlooks", "seen", old.overlooks?.join(" "), {
      ...OPTIONAL,
      help: "Letters of zones.",
    }),
    pair(number("Across", "x", old.x, { max: 100 }), number("Down", "y", old.y, { max: 100 })),
  ];
  const others = (/** @type {string[]} */ letters) => letters.filter((one) => one !== old.letter);
  const remove = () =>
    draft.change({
      zones: swapped(zones, old).map((zone) => ({
        ...zone,
        overlooks: others(zone.overlooks ?? []),
      })),
      ways: ways.filter(({ between }) => !between.includes(old.letter)),
      tasks: tasks.filter(({ zone }) => zone !== old.letter),
      sentries: sentries.map((one) => ({ ...one, round: others(one.round) })),
    });
  askEntry(`Zone ${old.letter}`, { ...old, seen: "" }, fields, {
    save: ({ seen, ...now }) =>
      draft.change({ zones: swapped(zones, old, { ...now, overlooks: lettersIn(seen) }) }),
    remove: zones.includes(old) && remove,
  });
}

/** @param {SiteEditor} editor @param {WayEntry} old */
export function editWay({ draft, toolbox }, old) {
  const site = draft.value;
  const kinds = toolbox.ways.map((kind) => /** @type {Option} */ ([kind, capitalised(kind)]));
  const fields = [
    pair(
      select("From", "from", old.between[0], zonesOf(site)),
      select("To", "to", old.between[1], zonesOf(site)),
      select("Kind", "kind", old.kind, kinds),
      select("Opened by", "key", old.key, tasksOf(site, "No key")),
    ),
    number("Difficulty", "difficulty", old.difficulty, DIFFICULTY),
  ];
  askEntry("A way", { ...old, from: "", to: "" }, fields, {
    save: ({ from, to, ...now }) =>
      draft.change({ ways: swapped(site.ways, old, { ...now, between: [from, to] }) }),
    remove: site.ways.includes(old) && (() => draft.change({ ways: swapped(site.ways, old) })),
  });
}

/** @param {SiteEditor} editor @param {TaskEntry} old */
export function editTask({ draft, toolbox }, old) {
  const site = draft.value;
  const [first = "", ...later] = old.after ?? [];
  const fields = [
    input("What is to be done", "name", old.name),
    pair(
      select("Where", "zone", old.zone, zonesOf(site)),
      select("Check", "action", old.action, [["", "None"], ...Object.entries(toolbox.actions)]),
    ),
    number("Difficulty", "difficulty", old.difficulty, DIFFICULTY),
    select("Only after", "first", first, tasksOf(site, "Nothing")),
    pair(tick("It is the goal", "goal", old.goal), tick("It is loud", "loud", old.loud)),
  ];
  askEntry("A task", { ...old, first }, fields, {
    save: ({ first, ...now }) =>
      draft.change({
        tasks: swapped(site.tasks, old, { ...now, after: [first, ...later].filter(Boolean) }),
      }),
    remove: site.tasks.includes(old) && (() => draft.change({ tasks: swapped(site.tasks, old) })),
  });
}

/** @param {SiteEditor} editor @param {SentryEntry} old */
export function editSentry({ draft, toolbox }, old) {
  const { sentries } = draft.value;
  const help = "A zone's letter for each turn, like C D D C. One letter is a post.";
  const levels = Object.entries(toolbox.skills).map(([key, name]) =>
    number(name, key, old.skills?.[key], OPTIONAL),
  );
  const fields = [
    input("Name", "name", old.name),
    input("Round", "walk", old.round.join(" "), { help }),
    tick("Only when the guard is doubled", "reserve", old.reserve),
    el("details", {}, el("summary", {}, "Skills"), pair(levels)),
  ];
  askEntry("A sentry", { ...old.skills, name: "", walk: "", reserve: false }, fields, {
    save({ name, walk, reserve, ...skills }) {
      const held = Object.fromEntries(Object.entries(skills).filter(([, level]) => level));
      const now = { name, reserve, round: lettersIn(walk), skills: /** @type {never} */ (held) };
      draft.change({ sentries: swapped(sentries, old, now) });
    },
    remove: sentries.includes(old) && (() => draft.change({ sentries: swapped(sentries, old) })),
  });
}
