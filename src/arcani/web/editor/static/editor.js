/**
 * The editor of a scenario, or with a campaign's name of its running game. It holds no rule: the
 * server draws the design and finds its faults.
 */

import { campaign, campaignPage } from "../../campaigns/static/host/paths.js";
import { summary } from "../../campaigns/static/map/board.js";
import { GameMap } from "../../campaigns/static/map/map.js";
import { hideCard, openTab, showCard } from "../../campaigns/static/map/table.js";
import { api } from "../../static/api.js";
import { byId, fill, svg } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
import { withLink } from "../../static/link.js";
import { goTo } from "../../static/site.js";
import { toast } from "../../static/ui.js";
import { askBeginning } from "./beginning.js";
import { checkPanel } from "./checking.js";
import { Draft } from "./draft.js";
import { watchDrags } from "./dragging.js";
import { musterOf, whereIs } from "./edits.js";
import { editCharacter, editKingdom, editLegion, editPlace, hexCard } from "./entries.js";
import { drawPanel, gamePanel, kingdomsPanel } from "./panels.js";

/** @import { Board, Design, DesignFault, Ground, Muster, Toolbox } from "#routes" */
/** @import { Point } from "../../campaigns/static/map/grid.js" */

/** @typedef {"move" | "paint" | "slide" | "stretch"} Tool */
/** @typedef {"kingdoms" | "places" | "legions" | "characters"} Table */
/** @typedef {{ turn: number, seen: Muster }} Running The game as it stood when the draft began. */

const FORMS = {
  kingdoms: editKingdom,
  places: editPlace,
  legions: editLegion,
  characters: editCharacter,
};
const MOST_GUIDES = 12_000;

export class Editor {
  /** @type {Tool} */
  tool = "move";
  brush = "sea";
  /** @type {Point | undefined} What a stretch of the picture keeps still. */
  pin;
  /** @type {DesignFault[]} */
  faults = [];
  wet = svg("g");
  #marks = svg("g");
  /** @type {string | undefined} */
  #open;
  /** @type {Design | undefined} The one that the map and the faults are of. */
  #shown;
  #homeNext = true;
  #typed = false;

  /**
   * @param {Toolbox} toolbox
   * @param {Draft<Design>} draft
   * @param {Running | undefined} running
   * @param {{ ground: Ground, board: Board }} first
   */
  constructor(toolbox, draft, running, { ground, board }) {
    this.toolbox = toolbox;
    this.draft = draft;
    this.running = running;
    this.board = board;
    this.map = new GameMap(ground);
    this.map.over.append(this.wet, this.#marks);
    this.map.describe = (at) => summary(this.map.ground, this.board, at);
    this.map.picked = (at) => this.#pick(at);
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
    draft.follow((design) => this.#look(design));
  }

  get design() {
    return this.draft.value;
  }

  /** @param {string} key */
  numberOf(key) {
    const { house_rules, edition } = this.design;
    return (
      house_rules[key] ?? this.toolbox.numbers.find((one) => one.key === key)?.usual[edition - 1]
    );
  }

  /**
   * In a running game a name is who someone is, and so cannot change.
   * @param {Table} table
   * @param {{ name: string, kingdom?: string }} entry
   */
  isInPlay(table, { name, kingdom }) {
    const seen = /** @type {{ name: string, kingdom?: string }[]} */ (
      this.running?.seen[table] ?? []
    );
    return seen.some((one) => one.name === name && one.kingdom === kingdom);
  }

  /** @param {Tool} tool */
  take(tool, brush = this.brush) {
    [this.tool, this.brush, this.#open] = [tool, brush, undefined];
    this.#draw();
  }

  /** @param {Design} design */
  restart(design) {
    [this.#homeNext, this.pin] = [true, undefined];
    this.draft.change(design);
    this.take(design.picture && !design.kingdoms.length ? "slide" : "move");
  }

  /** @param {DesignFault} fault */
  hexOf(fault) {
    const entry = this.#entryOf(fault);
    return entry && this.#shown && whereIs(this.#shown, entry);
  }

  /** @param {DesignFault} fault */
  showFault(fault) {
    const [entry, at] = [this.#entryOf(fault), this.hexOf(fault)];
    if (at) this.map.approach(at);
    if (entry) FORMS[/** @type {Table} */ (fault.table)](this, /** @type {never} */ (entry));
    else
      openTab({ kingdoms: "kingdoms", characters: "kingdoms", map: "draw" }[fault.table] ?? "game");
  }

  /** @param {DesignFault} fault */
  #entryOf({ table, index }) {
    if (index === null || !(table in FORMS)) return undefined;
    return this.#shown?.[/** @type {Table} */ (table)][index];
  }

  /** @param {string} at */
  #pick(at) {
    const { design, brush, tool } = this;
    if (tool === "move") this.#open = at;
    else if (tool === "paint" && design.terrain[at] !== brush) {
      this.draft.change({ terrain: { ...design.terrain, [at]: brush } });
    }
    this.#draw();
  }

  /** @param {Design} design */
  async #look(design) {
    const before = this.#shown;
    const parts = /** @type {const} */ (["terrain", "layout", "impassable", "picture"]);
    const stale = before && parts.some((part) => before[part] !== design[part]);
    const drying = [...this.wet.children];
    const { ground, board, faults } = await look(design, this.running, Boolean(stale));
    [this.#shown, this.board, this.faults] = [design, board, faults];
    if (ground) this.map.lay(ground);
    for (const paint of drying) paint.remove();
    this.map.show(board);
    if (this.#homeNext) this.map.goHome();
    this.#homeNext = false;
    // A form that is being typed in is left alone.
    if (!byId("game").querySelector("input:focus")) fill(byId("game"), ...gamePanel(this));
    this.#draw();
  }

  #draw() {
    const { design, faults, map, tool } = this;
    const mend = faults.length && design.kingdoms.length ? `${faults.length} to mend` : "";
    const what = this.running ? `Editing turn ${this.running.turn}` : "A draft on this device";
    byId("stage").className = tool;
    fill(byId("heading"), campaign || design.name);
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
        Object.keys(design.terrain)
          .slice(0, MOST_GUIDES)
          .map((at) => hex(at, "guide")),
      aligning &&
        this.pin &&
        svg("circle", { class: "pinned", cx: this.pin[0], cy: this.pin[1], r: 8 }),
      faults.flatMap((fault) => this.hexOf(fault) ?? []).map((at) => hex(at, "fault")),
    );
    map.mark({ chosen: this.#open });
    if (this.#open) showCard(hexCard(this, this.#open), { close: () => this.take("move") });
    else hideCard();
  }
}

/**
 * @param {Design} design
 * @param {Running | undefined} running
 * @param {boolean} ground
 */
function look(design, running, ground) {
  if (!running) return api("POST /api/host/editor/look", { body: { design, ground } });
  const body = { design, ground, seen: running.seen };
  return api("POST /api/host/campaigns/{campaign}/secrets/design/look", { campaign, body });
}

/** @returns {Promise<[Design, Running]>} */
async function runningGame() {
  const route = "GET /api/host/campaigns/{campaign}/secrets/design";
  const { turn, design } = await api(route, { campaign }).catch((refusal) => {
    // The Full map asks before it lifts the veil.
    if (refusal.status === 409) goTo(campaignPage(campaign, "secrets"), { instead: true });
    throw refusal;
  });
  const [kept, running] = [recall(DRAFT), recall(`${DRAFT} from`)];
  if (kept && running?.turn === turn) return [kept, running];
  if (kept) toast(`Your draft was for turn ${running?.turn}, so the editor starts afresh.`);
  const fresh = { turn, seen: musterOf(design) };
  keep(`${DRAFT} from`, fresh);
  return [design, fresh];
}

/**
 * @param {Toolbox} toolbox
 * @returns {Promise<Design>}
 */
function firstDesign(toolbox) {
  return new Promise((begun) => {
    let made = false;
    const asking = askBeginning(toolbox, (design) => {
      made = true;
      begun(design);
    });
    asking.addEventListener("close", () => made || goTo(withLink("/host")));
  });
}

const DRAFT = `design ${campaign}`;

async function open() {
  const toolbox = await api("GET /api/host/editor/toolbox");
  if (campaign) byId("leave").setAttribute("href", campaignPage(campaign, "secrets"));
  const [design, running] = campaign
    ? await runningGame()
    : [recall(DRAFT) ?? (await firstDesign(toolbox))];
  const draft = new Draft(DRAFT, design);
  const { ground, board } = await look(design, running, true);
  const editor = new Editor(toolbox, draft, running, {
    ground: /** @type {Ground} */ (ground),
    board,
  });
  editor.take(design.picture && !design.kingdoms.length ? "slide" : "move");
}

open().catch((refusal) => toast(refusal.message, "bad"));
