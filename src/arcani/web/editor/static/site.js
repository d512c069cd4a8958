/** The editor of a raid's site. The server checks it, draws its plan and finds the best way in. */

import { showSheet } from "../../raids/static/sheet.js";
import { ApiError, api, requestKey } from "../../static/api.js";
import { byId, el, fill } from "../../static/dom.js";
import { download } from "../../static/download.js";
import { readable } from "../../static/files.js";
import { recall } from "../../static/kept.js";
import { persistently } from "../../static/retry.js";
import { ask, button, toast } from "../../static/ui.js";
import { faultList, input, select } from "./controls.js";
import { Draft } from "./draft.js";
import {
  editFeature,
  editSentry,
  editSite,
  editTable,
  editTask,
  editWay,
  editZone,
} from "./site-entries.js";
import { askForPhotograph } from "./site-photograph.js";
import { newWay, newZone, SiteTable } from "./site-sheet.js";

/** @import { EntryFault, SentryEntry, TaskEntry } from "#routes" */
/** @import { Child } from "../../static/dom.js" */
/** @import { Option } from "./controls.js" */
/** @import { SiteEditor, Site } from "./site-entries.js" */

/** @type {Site} */
const BLANK = {
  ...{ name: "A site", about: "", language: "Ferach", dawn: 12, escape: true, mission: "" },
  ...{ briefings: { raiders: "", sentries: "" }, zones: [], ways: [], tasks: [], sentries: [] },
  ...{ table: "3 x 3 ft", features: [], picture: "", "earliest-dawn": null },
};
const FORMS = {
  zones: editZone,
  ways: editWay,
  tasks: editTask,
  sentries: editSentry,
  features: editFeature,
};
const SAMPLE_SKILL = 2;
const SAMPLES = [
  { figures: 1, who: `A lone figure with every skill at ${SAMPLE_SKILL}, playing his best, has` },
  { figures: 3, who: "A party of three such figures has" },
];

/** The latest search for the best way in. Each waits for the last, as the server does one at once. */
let solving = Promise.resolve();

/**
 * A draft as the routes take it. Its `picture` names a stored one, where the file has the data.
 * @param {Site} draft
 */
const asBody = ({ picture, ...site }) => ({ site, picture });

/** @param {SiteEditor} editor @param {SiteTable} table */
function drawLists(editor, table) {
  const site = editor.draft.value;
  const [first, second] = site.zones.map(({ letter }) => letter);
  /** @type {<Entry>(title: string, entries: Entry[], words: (one: Entry) => string, edit: (editor: SiteEditor, one: Entry) => void, adding: string, fresh: Entry | false) => Child[]} */
  const list = (title, entries, words, edit, adding, fresh) => [
    el(
      "div",
      { class: "row spread" },
      el("h2", {}, title),
      fresh && button(adding, () => edit(editor, fresh), { "data-key": adding }),
    ),
    el(
      "ul",
      { class: "bare" },
      entries.map((one) =>
        el(
          "li",
          {},
          button(words(one), () => edit(editor, one), { class: "quiet" }),
        ),
      ),
    ),
  ];
  const task = /** @type {TaskEntry} */ ({
    id: `task-${requestKey().slice(0, 5)}`,
    name: "",
    zone: first,
    goal: ![...site.tasks, ...site.sentries].some(({ goal }) => goal),
  });
  const sentry = /** @type {SentryEntry} */ ({ name: "", round: [first] });
  const next = 10 + ((site.zones.length * 27) % 81);
  fill(
    byId("lists"),
    el(
      "div",
      { class: "row spread" },
      el("h2", {}, site.name),
      button("Name and briefings", () => editSite(editor)),
    ),
    ...list(
      "Zones",
      site.zones,
      (one) => `${one.letter}: ${one.name}`,
      editZone,
      "Add a zone",
      newZone(site, next, 10 + 20 * Math.min(4, Math.floor(site.zones.length / 3))),
    ),
    ...list(
      "Ways",
      site.ways,
      (one) => `${one.between.join(" to ")}: ${one.kind}`,
      editWay,
      "Add a way",
      Boolean(second) && newWay([first, second]),
    ),
    ...list(
      "Tasks",
      site.tasks,
      (one) => `${one.zone}: ${one.name}${one.goal ? " (the goal)" : ""}`,
      editTask,
      "Add a task",
      Boolean(first) && task,
    ),
    ...list(
      "Sentries",
      site.sentries,
      (one) => `${one.name}: ${one.round.join(" ")}${one.goal ? " (the goal)" : ""}`,
      editSentry,
      "Add a sentry",
      Boolean(first) && sentry,
    ),
    ...list(
      "Other scenery",
      site.features,
      (one) => `${one.scenery}, ${one.size}`,
      editFeature,
      "Add scenery",
      { scenery: "water", size: "", x: 50, y: 50 },
    ),
  );
  fill(
    byId("actions"),
    editor.draft.buttons(),
    button("Start from…", () => startFrom(editor)),
  );
  fill(
    byId("table"),
    button(`Table: ${site.table}`, () => editTable(editor), { "data-key": "table" }),
    button("Photograph…", () => askForPhotograph(editor, table.shape), { "data-key": "picture" }),
  );
  table.draw();
}

/** @param {SiteEditor} editor */
function startFrom({ draft, toolbox }) {
  const options = /** @type {Option[]} */ ([["", "A blank sheet"], ...toolbox.sites]);
  const submit = async (/** @type {FormData} */ body) => {
    const given = body.get("bundled") || /** @type {File} */ (body.get("file")).name;
    draft.change(
      given
        ? await api("POST /api/host/editor/site-beginning", { body: await readable(body) })
        : BLANK,
    );
  };
  const file = input("Or a site that you saved", "file", null, { type: "file", required: false });
  ask("Start from", "Begin", submit, select("A site", "bundled", "", options), file);
}

/**
 * Draw the site, and show its faults or else the best way in.
 * @param {SiteEditor} editor
 * @param {SiteTable} table
 * @param {Site} site
 */
async function check(editor, table, site) {
  const body = asBody(site);
  const { sketch, faults } = await api("POST /api/host/editor/site-preview", { body });
  if (site !== editor.draft.value) return;
  const faulty = faults.flatMap((one) =>
    one.table === "zones" && one.index !== null ? site.zones[one.index] : [],
  );
  table.draw(sketch, faulty);
  const lacking = [
    !site.zones.length && "a zone",
    !site.tasks.length && !site.sentries.length && "a task as its goal, or a sentry to carry off",
    !site.sentries.length && "a sentry",
  ].find(Boolean);
  if (sketch && lacking)
    return fill(byId("result"), el("p", { class: "notice" }, `Next, give the site ${lacking}.`));
  if (faults.length) return showFaults(editor, faults);
  const odds = el("div", { class: "stack" });
  // The draft may have changed since, while the best way in was being found.
  const save = () =>
    download("POST /api/host/editor/site-file", { body: asBody(editor.draft.value) });
  const sheet = async () =>
    showSheet(await api("POST /api/host/editor/site-sheet", { body: asBody(editor.draft.value) }));
  fill(
    byId("result"),
    el(
      "div",
      { class: "row spread" },
      el("h2", {}, "It can be played"),
      button("Save the site", save, { class: "primary" }),
    ),
    el("p", { class: "muted small" }, "To play it, choose the saved file on the Raids page."),
    el("div", {}, button("Plan and briefings", sheet)),
    odds,
  );
  showChances(editor, site, odds);
}

/**
 * Show each sample's chance as it is found. That takes seconds, so the drawing does not wait for it.
 * @param {SiteEditor} editor
 * @param {Site} site
 * @param {HTMLElement} odds
 */
function showChances(editor, site, odds) {
  const looking = el("p", { class: "muted" }, "Looking for the best way in…");
  fill(odds, looking);
  const solve = async () => {
    for (const sample of SAMPLES) {
      const found = await persistently(
        async () => site === editor.draft.value && bestChance(site, sample),
      );
      if (!found) return;
      looking.before(found);
    }
    looking.remove();
  };
  solving = solving.then(solve, solve);
}

/**
 * @param {SiteEditor} editor
 * @param {EntryFault[]} faults
 */
function showFaults(editor, faults) {
  const site = editor.draft.value;
  const show = (/** @type {EntryFault} */ { table, index }) => {
    const kind = /** @type {keyof typeof FORMS} */ (table);
    if (table === "table") editTable(editor);
    else if (!(table in FORMS)) editSite(editor);
    else if (site[kind][index ?? 0])
      FORMS[kind](editor, /** @type {never} */ (site[kind][index ?? 0]));
  };
  fill(byId("result"), el("h2", {}, "To mend"), faultList(faults, show));
}

/** @param {Site} site @param {{ figures: number, who: string }} sample */
async function bestChance(site, { figures, who }) {
  try {
    const { success, estimate, route } = await api("POST /api/host/editor/site-odds", {
      body: { ...asBody(site), skill: SAMPLE_SKILL, figures },
    });
    const steps = route.map((step) => el("li", {}, step));
    return el(
      "div",
      {},
      el("p", {}, `${who} a chance of ${estimate ? "about " : ""}`, el("b", {}, success), "."),
      steps.length > 0 &&
        el("details", {}, el("summary", {}, "The best route"), el("ol", {}, steps)),
    );
  } catch (refusal) {
    // It is asked again once the network is back.
    if (!(refusal instanceof ApiError) || refusal.passing) throw refusal;
    return el("p", { class: "notice" }, refusal.message);
  }
}

async function open() {
  const toolbox = await persistently(() => api("GET /api/host/editor/site-toolbox"));
  /** @type {SiteEditor} */
  const editor = { toolbox, draft: new Draft("site", { ...BLANK, ...recall("site") }) };
  const table = new SiteTable(editor);
  fill(byId("sheet"), table.element);
  editor.draft.announce(byId("left"));
  editor.draft.addEventListener("change", () => drawLists(editor, table));
  drawLists(editor, table);
  editor.draft.follow((site) => check(editor, table, site));
}

open().catch((refusal) => toast(refusal.message, "bad"));
