/**
 * The editor of a scenario, or with a campaign's name of its running game. It holds no rule: the
 * server draws the draft and finds its faults.
 */

import { campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { summary } from "../../campaigns/static/map/board.js";
import { GameMap } from "../../campaigns/static/map/map.js";
import { hideCard, openTab, showCard } from "../../campaigns/static/map/table.js";
import { api } from "../../static/api.js";
import { byId, el, fill, svg } from "../../static/dom.js";
import { outbox } from "../../static/outbox.js";
import { persistently } from "../../static/retry.js";
import { theme } from "../../static/wording.js";
import { checkPanel } from "./checking.js";
import { differ } from "./differences.js";
import { watchDrags } from "./dragging.js";
import {
  editableHexCard,
  editCharacter,
  editKingdom,
  editLegion,
  editPiece,
  editPlace,
} from "./entries.js";
import { followRules, gamePanel } from "./game-panel.js";
import { openDraft } from "./opening.js";
import { drawPanel, kingdomsPanel } from "./panels.js";
import { asBody, painted, whereIs } from "./scenario.js";

/** @import { Board, EntryFault, Ground, Toolbox } from "#routes" */
/** @import { Point } from "../../campaigns/static/map/grid.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Running } from "./entries.js" */
/** @import { Entries, Scenario, Tables } from "./scenario.js" */

/** @typedef {"move" | "paint" | "slide" | "stretch"} Tool */

const FORMS = {
  kingdoms: editKingdom,
  places: editPlace,
  legions: editLegion,
  characters: editCharacter,
};
/** @type {Record<string, string>} Where to mend a fault in each table. */
const TABS = { kingdoms: "kingdoms", characters: "kingdoms", dossiers: "kingdoms", map: "draw" };
const MOST_GUIDES = 12_000;

export class Editor {
  /** @type {Tool} */
  tool = "move";
  brush = "sea";
  /** @type {Point | undefined} The point that stays still when the picture is stretched. */
  pin;
  /** @type {EntryFault[]} */
  faults = [];
  /** Terrain that has been painted, and that the server has not drawn yet. */
  strokes = svg("g");
  #marks = svg("g");
  /** @type {string | undefined} The hex whose card is open. */
  #open;
  /** @type {Scenario | undefined} The draft that the map and the faults show. */
  #shown;
  #homeNext = true;
  #typed = false;

  /**
   * @param {Toolbox} toolbox
   * @param {Draft<Scenario>} draft
   * @param {Running | undefined} running
   * @param {{ ground: Ground, board: Board }} first
   */
  constructor(toolbox, draft, running, { ground, board }) {
    this.toolbox = toolbox;
    this.draft = draft;
    this.running = running;
    this.board = board;
    this.map = new GameMap(ground);
    this.map.over.append(this.strokes, this.#marks);
    this.map.describe = (at) => summary(this.map.ground, this.board, at);
    this.map.picked = (at, who) => this.#pick(at, who);
    watchDrags(this);
    byId("game").addEventListener(
      "change",
      () => {
        this.#typed = true;
      },
      { capture: true },
    );
    draft.addEventListener("change", () => {
      if (!this.#typed) fill(byId("game"), ...gamePanel(this));
      this.#typed = false;
      this.#draw();
    });
    outbox.addEventListener("change", () => fill(byId("check"), ...checkPanel(this)));
    if (running) followRules(toolbox, () => this.#refresh(this.scenario));
    draft.follow((scenario) => this.#refresh(scenario));
  }

  get scenario() {
    return this.draft.value;
  }

  /** @param {Partial<Entries>} parts */
  change(parts) {
    this.draft.change(parts);
  }

  /**
   * Choose a tool, and close any card.
   * @param {Tool} tool
   */
  take(tool, brush = this.brush) {
    [this.tool, this.brush, this.#open] = [tool, brush, undefined];
    this.#draw();
  }

  /** @param {Scenario} scenario */
  restart(scenario) {
    [this.#homeNext, this.pin] = [true, undefined];
    this.draft.change(scenario);
    this.begin();
  }

  /** Choose the first tool: a new picture must be lined up with the grid. */
  begin() {
    const { scenario } = this;
    this.take(scenario.picture && !scenario.kingdoms.length ? "slide" : "move");
  }

  /** @param {EntryFault} fault */
  hexOf(fault) {
    const entry = this.#entryOf(fault);
    return entry && this.#shown?.map && whereIs(this.#shown, entry);
  }

  /** @param {EntryFault} fault */
  showFault(fault) {
    const [entry, at] = [this.#entryOf(fault), this.hexOf(fault)];
    if (at) this.map.approach(at);
    if (entry) FORMS[/** @type {keyof Tables} */ (fault.table)](this, /** @type {never} */ (entry));
    else openTab(TABS[fault.table] ?? "game");
  }

  /** @param {EntryFault} fault */
  #entryOf({ table, index }) {
    if (index === null || !(table in FORMS)) return undefined;
    return this.#shown?.[/** @type {keyof Tables} */ (table)][index];
  }

  /**
   * @param {string} at
   * @param {string} [who]
   */
  #pick(at, who) {
    const { scenario, brush, tool, board } = this;
    const piece = board.listed && board.present.find(({ id }) => id === who);
    if (piece) editPiece(this, piece);
    else if (tool === "move") this.#open = at;
    else if (tool === "paint" && scenario.map && this.map.ground.terrain[at] !== brush) {
      this.draft.change({ map: painted(scenario.map, new Set([at]), brush) });
    }
    this.#draw();
  }

  /** @param {Scenario} scenario */
  async #refresh(scenario) {
    const before = this.#shown;
    const stale = before && (before.map !== scenario.map || before.picture !== scenario.picture);
    const drawn = [...this.strokes.children];
    const { ground, board, faults } = await preview(scenario, this.running, Boolean(stale)).catch(
      (refusal) => {
        // A draft that cannot even be drawn could not be opened again after a reload.
        if (refusal.status === 422 && scenario === this.scenario) this.draft.undo();
        throw refusal;
      },
    );
    // A list's places move up when one goes, so the open card would show another.
    if (board.listed && board.places.length < this.board.places.length) this.#open = undefined;
    [this.#shown, this.board, this.faults] = [scenario, board, faults];
    if (ground) this.map.lay(ground);
    for (const paint of drawn) paint.remove();
    this.map.show(board);
    fill(byId("tab-kingdoms"), theme.Kingdoms);
    fill(byId("tab-draw"), board.listed ? "Add" : "Draw");
    if (this.#homeNext) this.map.goHome();
    this.#homeNext = false;
    // A form that is being typed in is left alone.
    if (!byId("game").querySelector("input:focus")) fill(byId("game"), ...gamePanel(this));
    this.#draw();
  }

  #draw() {
    const { scenario, faults, map, tool, running } = this;
    const mend = faults.length && scenario.kingdoms.length ? `${faults.length} to mend` : "";
    const what = running ? standing(running, scenario) : "A draft on this device";
    byId("stage").className = tool;
    fill(byId("heading"), campaign || scenario.name);
    fill(byId("subheading"), [what, mend].filter(Boolean).join(" · "));
    fill(byId("history"), this.draft.buttons());
    byId("tab-check").classList.toggle("unread", Boolean(mend));
    fill(byId("draw"), ...drawPanel(this));
    fill(byId("kingdoms"), ...kingdomsPanel(this));
    fill(byId("check"), ...checkPanel(this));
    const hex = (/** @type {string} */ at, /** @type {string} */ kind) =>
      svg("path", {
        class: kind,
        d: map.grid.shape,
        transform: `translate(${map.grid.centre(at)})`,
      });
    const aligning = tool === "slide" || tool === "stretch";
    fill(
      this.#marks,
      aligning &&
        Object.keys(map.ground.terrain)
          .slice(0, MOST_GUIDES)
          .map((at) => hex(at, "guide")),
      aligning &&
        this.pin &&
        svg("circle", { class: "pinned", cx: this.pin[0], cy: this.pin[1], r: 8 }),
      faults.flatMap((fault) => this.hexOf(fault) || []).map((at) => hex(at, "fault")),
    );
    map.mark({ chosen: this.#open });
    if (this.#open && this.#open in map.ground.terrain) this.#showCard(this.#open);
    else hideCard();
  }

  /** @param {string} at */
  #showCard(at) {
    const card = editableHexCard(this, at);
    const notices = this.faults
      .filter((fault) => this.hexOf(fault) === at)
      .map(({ message }) => el("p", { class: "notice bad" }, message));
    const body = el("div", { class: "stack" }, notices, card.body);
    showCard({ ...card, body }, { close: () => this.take("move") });
  }
}

/**
 * @param {Running} running
 * @param {Scenario} scenario
 */
function standing({ turn, seen }, scenario) {
  return differ(seen, scenario) ? `Draft, turn ${turn}` : `Editing turn ${turn}`;
}

/**
 * Have the server draw a draft and find its faults.
 * @param {Scenario} scenario
 * @param {Running | undefined} running
 * @param {boolean} ground Whether to draw the terrain too.
 */
function preview(scenario, running, ground) {
  const body = { ...asBody(scenario), ground };
  if (!running) return api("POST /api/host/editor/preview", { body });
  const route = "POST /api/host/campaigns/{campaign}/secrets/scenario/preview";
  return api(route, { campaign, body: { ...body, seen: running.seen } });
}

async function open() {
  const toolbox = await persistently(() => api("GET /api/host/editor/toolbox"));
  if (campaign) byId("leave").setAttribute("href", campaignPage(campaign, "secrets"));
  const { draft, running } = await openDraft(toolbox, byId("elsewhen"));
  const { ground, board } = await persistently(() => preview(draft.value, running, true));
  new Editor(toolbox, draft, running, { ground: /** @type {Ground} */ (ground), board }).begin();
}

open().catch((refusal) => {
  fill(byId("subheading"), "The editor could not open");
  fill(byId("draw"), el("p", { class: "notice bad", role: "alert" }, refusal.message));
});
