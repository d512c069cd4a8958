/** The forms for a site's zones, ways, tasks and sentries. A site is held in its file's shape. */

import { capitalised } from "../../campaigns/static/map/board.js";
import { el } from "../../static/dom.js";
import { field } from "../../static/ui.js";
import { askEntry, input, number, pair, select, swapped, tick } from "./controls.js";

/** @import { FeatureEntry, SentryEntry, SiteFile, SiteToolbox, TaskEntry, WayEntry, ZoneEntry } from "#routes" */
/** @import { Option } from "./controls.js" */
/** @import { Draft } from "./draft.js" */

/** @typedef {SiteFile & Required<Pick<SiteFile, "ways" | "tasks" | "features">>} Site */
/** @typedef {{ draft: Draft<Site>, toolbox: SiteToolbox }} SiteEditor */

const OPTIONAL = { required: false };
const DIFFICULTY = { ...OPTIONAL, min: 1, help: "Empty for the usual." };

const SIZE_HELP = "Like 12 x 9 in, or 30 x 20 cm.";

const NO_CHECK = { difficulty: null, skill: "", language: "", key: "" };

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

/** @param {string[]} words @returns {Option[]} */
const captioned = (words) => words.map((word) => [word, capitalised(word)]);

/**
 * A select that also offers the value that the entry has, which a file may spell in its own way.
 * @param {string} caption
 * @param {string} name
 * @param {string | undefined} chosen
 * @param {Option[]} options Each is a value and its caption.
 */
function pick(caption, name, chosen, options) {
  const unlisted = chosen && !options.some(([value]) => value === chosen);
  return select(caption, name, chosen, unlisted ? [...options, chosen] : options);
}

/**
 * The site's tasks and ways without these tasks, and with nothing left that waits for one of them.
 * @param {Pick<Site, "tasks" | "ways">} site
 * @param {TaskEntry[]} gone
 */
function withoutTasks({ tasks, ways }, gone) {
  const stays = (/** @type {string | undefined} */ id) => !gone.some((task) => task.id === id);
  const keyOf = (/** @type {TaskEntry | WayEntry} */ { key }) => (stays(key) ? key : "");
  return {
    tasks: tasks
      .filter((task) => !gone.includes(task))
      .map((task) => ({ ...task, key: keyOf(task), after: task.after?.filter(stays) })),
    ways: ways.map((way) => ({ ...way, key: keyOf(way) })),
  };
}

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
    number("Earliest dawn", "earliest-dawn", site["earliest-dawn"], {
      ...OPTIONAL,
      min: 1,
      help: "If you give a turn, dawn is rolled in secret between the two.",
    }),
    tick("The raiders must get out again", "escape", site.escape),
    briefing("raiders"),
    briefing("sentries"),
  ];
  askEntry("The site", { raiders: "", sentries: "" }, fields, {
    save: ({ raiders, sentries, ...rest }) =>
      draft.change({ ...rest, briefings: { raiders, sentries } }),
  });
}

/** @param {SiteEditor} editor */
export function editTable({ draft }) {
  const help = "Its width and depth, like 4 x 3 ft or 120 x 90 cm.";
  const size = input("Size", "table", draft.value.table, { help });
  askEntry("The table", { table: "" }, [size], { save: (now) => draft.change(now) });
}

/** @param {{ x: number, y: number }} middle */
const placeFields = ({ x, y }) =>
  pair(number("Across, in %", "x", x, { max: 100 }), number("Down, in %", "y", y, { max: 100 }));

/** @param {SiteEditor} editor @param {FeatureEntry} old */
export function editFeature({ draft, toolbox }, old) {
  const { features } = draft.value;
  const fields = [
    pick("Scenery", "scenery", old.scenery, captioned(toolbox.scenery)),
    input("Size", "size", old.size, { help: `${SIZE_HELP} A river is as long as the table.` }),
    placeFields(old),
  ];
  askEntry("Scenery between the zones", old, fields, {
    save: (now) => draft.change({ features: swapped(features, old, now) }),
    remove: features.includes(old) && (() => draft.change({ features: swapped(features, old) })),
  });
}

/** @param {SiteEditor} editor @param {ZoneEntry} old */
export function editZone({ draft, toolbox }, old) {
  const { zones, ways, tasks, sentries } = draft.value;
  const fields = [
    input("Name", "name", old.name),
    pick("Scenery", "scenery", old.scenery, [["", "To suit it"], ...captioned(toolbox.scenery)]),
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
    input("A hint for a raider here", "hint", old.hint, OPTIONAL),
    input("Size", "size", old.size, { ...OPTIONAL, help: `${SIZE_HELP} Empty to fit it in.` }),
    placeFields(old),
  ];
  const others = (/** @type {string[]} */ letters) => letters.filter((one) => one !== old.letter);
  const remove = () =>
    draft.change({
      zones: swapped(zones, old).map((zone) => ({
        ...zone,
        overlooks: others(zone.overlooks ?? []),
      })),
      ...withoutTasks(
        { tasks, ways: ways.filter(({ between }) => !between.includes(old.letter)) },
        tasks.filter(({ zone }) => zone === old.letter),
      ),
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
  const fields = [
    pair(
      pick("From", "from", old.between[0], zonesOf(site)),
      pick("To", "to", old.between[1], zonesOf(site)),
      pick("Kind", "kind", old.kind, captioned(toolbox.ways)),
      pick("Opened by", "key", old.key, tasksOf(site, "No key")),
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
  const others = { ...site, tasks: swapped(site.tasks, old) };
  const earlier = old.after ?? [];
  const ofTheCheck = el(
    "fieldset",
    { class: "stack" },
    pair(
      number("Difficulty", "difficulty", old.difficulty, DIFFICULTY),
      input("Language", "language", old.language, { ...OPTIONAL, help: "Empty for the site's." }),
      pick("Skill", "skill", old.skill, [["", "The usual"], ...Object.entries(toolbox.skills)]),
      pick("If it fails", "mishap", old.mishap, [["", "The usual"], ...captioned(toolbox.mishaps)]),
    ),
    pick("No check is needed after", "key", old.key, tasksOf(others, "Nothing")),
  );
  const action = pick("Check", "action", old.action, [
    ["", "None"],
    ...Object.entries(toolbox.actions),
  ]);
  const showCheck = () => {
    ofTheCheck.hidden = ofTheCheck.disabled = !action.querySelector("select")?.value;
  };
  action.addEventListener("change", showCheck);
  showCheck();
  const befores = [...earlier, ""].map((id, index) =>
    pick(index ? "And after" : "Only after", "after", id, tasksOf(others, "Nothing")),
  );
  const fields = [
    input("What is to be done", "name", old.name),
    pair(pick("Where", "zone", old.zone, zonesOf(site)), action),
    ofTheCheck,
    ...befores,
    pair(
      input("A load to carry", "load", old.load, { ...OPTIONAL, placeholder: "the pay chest" }),
      number("Figures to move it", "bearers", old.bearers ?? 1, { min: 1 }),
    ),
    input("What is said when it is done", "done", old.done, OPTIONAL),
    pair(tick("It is the goal", "goal", old.goal), tick("It is loud", "loud", old.loud)),
  ];
  askEntry("A task", old, fields, {
    save(entered) {
      const after = befores.map((one) => one.querySelector("select")?.value ?? "").filter(Boolean);
      const now = {
        ...entered,
        ...(!entered.action && NO_CHECK),
        ...(!entered.load && { bearers: 1 }),
        after,
      };
      draft.change({ tasks: swapped(site.tasks, old, now) });
    },
    remove: site.tasks.includes(old) && (() => draft.change(withoutTasks(site, [old]))),
  });
}

/** @param {SiteEditor} editor @param {SentryEntry} old */
export function editSentry({ draft, toolbox }, old) {
  const { sentries } = draft.value;
  const help = "A zone's letter for each turn, like C D D C. One letter is a post.";
  const asWritten = Object.keys(old.skills ?? {}).map((key) => [key, key]);
  const names = { ...Object.fromEntries(asWritten), ...toolbox.skills };
  const levels = Object.entries(names).map(([key, name]) =>
    number(name, key, old.skills?.[key], OPTIONAL),
  );
  const fields = [
    input("Name", "name", old.name),
    input("Round", "walk", old.round.join(" "), { help }),
    pair(
      pick("Quality", "quality", old.quality ?? "average", captioned(toolbox.qualities)),
      pick("Sleeps", "sleeps", old["sleeps-until"], [
        ["", "No"],
        ["wary", "Until they are wary"],
        ["raised", "Until the alarm"],
      ]),
    ),
    tick("Carrying him off wins the raid", "goal", old.goal),
    tick("Only when the guard is doubled", "reserve", old.reserve),
    el("details", {}, el("summary", {}, "Skills"), pair(levels)),
  ];
  const asked = { name: "", walk: "", reserve: false, quality: "", sleeps: "", goal: false };
  askEntry("A sentry", { ...old.skills, ...asked }, fields, {
    save({ name, walk, reserve, quality, sleeps, goal, ...skills }) {
      const held = Object.fromEntries(Object.entries(skills).filter(([, level]) => level));
      const now = /** @type {SentryEntry} */ ({
        name,
        round: lettersIn(walk),
        skills: held,
        reserve,
        quality,
        "sleeps-until": sleeps,
        goal,
      });
      draft.change({ sentries: swapped(sentries, old, now) });
    },
    remove: sentries.includes(old) && (() => draft.change({ sentries: swapped(sentries, old) })),
  });
}
