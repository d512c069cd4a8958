/**
 * The map on the page: the server's drawing, with what the reader has picked out laid over it.
 * For a bare list of places it shows their cards instead.
 */

import { byId, fill, parsed, svg } from "../../../static/dom.js";
import { useTheme } from "../../../static/wording.js";
import { Camera } from "./camera.js";
import { Grid, stepped } from "./grid.js";
import { PlaceCards } from "./places.js";
import { race } from "./race.js";
import { openMapTab } from "./table.js";

/** @import { Board, Ground } from "#routes" */
/** @import { Point } from "./grid.js" */

/**
 * @typedef {object} Marks
 * @property {string} [outline] The path around the hexes in range.
 * @property {string[]} [targets]
 * @property {string[]} [named] While an order is aimed, the ids of the pieces that it can name.
 * @property {string} [chosen]
 * @property {{ from: string, to: string }} [arrow]
 */

/** @type {Record<string, Point>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_STEP = 1.4;
const USUAL_SCALE = 1.25;
const SMALLEST_HOME = 0.65;
const SPECKS = 0.35;

export class GameMap {
  /** @type {(at: string, who?: string) => void} */
  picked = () => {};
  /** @type {(at: string) => string} What is in a hex, for the readout. */
  describe = (at) => at;

  /** For a page's own marks, between the ground and the pieces. */
  over = svg("g");
  places = new PlaceCards((at, who) => this.picked(at, who));

  #drawing = svg("svg", { "aria-hidden": true });
  #layers = {
    ground: svg("g"),
    fog: svg("g"),
    range: svg("g"),
    orders: svg("g"),
    pieces: svg("g"),
    arrow: svg("g"),
  };
  #lastSeen = byId("last-seen");
  #race = byId("race");
  #cursorAt = "";
  /** @type {Board | undefined} */
  #board;

  /** @param {Ground} ground */
  constructor(ground) {
    this.ground = ground;
    this.grid = new Grid(ground.layout);
    this.cursor = svg("path", { class: "cursor", d: this.grid.shape, visibility: "hidden" });
    const [window_, stage] = [byId("map"), byId("stage")];
    const { fog, range, orders, pieces, arrow } = this.#layers;
    const layers = [this.#layers.ground, this.over, fog, range, this.cursor, orders, pieces, arrow];
    fill(stage, fill(this.#drawing, layers));

    this.camera = new Camera(window_, stage, ground.box, (point, target) => {
      const who = target.closest("[data-who]")?.getAttribute("data-who");
      this.#pick(this.#meant(point, target), who ?? undefined);
    });
    this.lay(ground);
    if (ground.listed) openMapTab();
    const card = byId("card");
    const slips = /** @type {HTMLElement} */ (this.#race.parentElement);
    this.camera.covered = () => [covered(window_, card), slips.offsetHeight];
    window_.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || event.buttons) return;
      this.#point(this.#meant(this.camera.under(event), /** @type {Element} */ (event.target)));
    });
    window_.addEventListener("keydown", (event) => this.#key(event));
    byId("closer").onclick = () => this.camera.zoom(ZOOM_STEP);
    byId("further").onclick = () => this.camera.zoom(1 / ZOOM_STEP);
    byId("home").onclick = () => this.goHome();
    this.#lastSeen.onclick = () => {
      this.#lastSeen.ariaPressed = String(stage.classList.toggle("with-last-seen"));
    };
  }

  /** @param {Ground} ground */
  lay(ground) {
    const resized = String(this.camera.box) !== String(ground.box);
    [this.ground, this.grid, this.camera.box] = [ground, new Grid(ground.layout), ground.box];
    document.body.classList.toggle("listed", ground.listed);
    byId("map").inert = ground.listed;
    this.cursor.setAttribute("d", this.grid.shape);
    this.#drawing.setAttribute("viewBox", ground.box.join(" "));
    fill(this.#layers.ground, parsed(ground.svg));
    const [x, y, width, height] = ground.box;
    const corners = /** @type {Point[]} */ ([
      [x, y],
      [x + width, y + height],
    ]);
    if (resized) this.camera.frame(corners, USUAL_SCALE);
  }

  /** @param {Board} board */
  show(board) {
    useTheme(board.theme_slots);
    this.#board = board;
    this.#lastSeen.hidden = !board.kingdom;
    fill(this.#race, race(board));
    fill(this.#layers.fog, parsed(board.fog));
    fill(this.#layers.pieces, parsed(board.pieces));
    this.places.show(board);
  }

  /**
   * @param {{ at: string | null, to: string | null, kingdom?: string }[]} orders
   * @param {Board} board
   */
  showOrders(orders, board) {
    if (board.listed) return;
    const arrows = orders.map(({ at, to, kingdom }) => {
      const arrow = at && this.#arrow(at, to ?? at);
      const colour = board.kingdoms.find(({ name }) => name === kingdom)?.colour;
      if (arrow && colour) arrow.style.setProperty("--stroke", colour);
      return arrow;
    });
    fill(this.#layers.orders, arrows);
  }

  /** @param {Marks} marks */
  mark(marks) {
    if (this.ground.listed) return this.places.mark(marks);
    const { outline, targets = [], chosen, arrow } = marks;
    const [x, y, width, height] = this.ground.box;
    fill(
      this.#layers.range,
      outline && [
        svg("path", { class: "beyond", d: `M${x} ${y}h${width}v${height}h${-width}z${outline}` }),
        svg("path", { class: "range-glow", d: outline }),
        svg("path", { class: "range", d: outline }),
      ],
      [...new Set(targets)].map((at) => this.#target(at)),
      chosen &&
        svg("path", {
          class: "chosen",
          d: this.grid.shape,
          transform: `translate(${this.grid.centre(chosen)})`,
        }),
    );
    fill(this.#layers.arrow, arrow && this.#arrow(arrow.from, arrow.to, "intended"));
    if (chosen) this.#cursorAt = chosen;
  }

  /**
   * Move the map if any of these hexes is out of sight.
   * @param {string[]} hexes
   */
  reveal(hexes) {
    if (this.ground.listed) return this.places.scrollTo(hexes.at(-1));
    const points = hexes.map((at) => this.grid.centre(at));
    if (!points.every((point) => this.camera.sees(point)))
      this.camera.frame(points, this.camera.scale);
  }

  /**
   * The same for one hex, which is also brought near enough to be made out.
   * @param {string} at
   */
  approach(at) {
    if (this.ground.listed) this.places.scrollTo(at);
    else if (this.camera.scale < SPECKS) this.camera.frame([this.grid.centre(at)], SMALLEST_HOME);
    else this.reveal([at]);
  }

  /**
   * Put these hexes in the middle, as large as is comfortable.
   * @param {string[]} hexes
   */
  frame(hexes) {
    if (this.ground.listed) return this.places.scrollTo(hexes[0]);
    this.camera.frame(
      hexes.map((at) => this.grid.centre(at)),
      USUAL_SCALE,
    );
  }

  /** Frame the reader's kingdom, or its capital if that is too large, or with no kingdom the whole map. */
  goHome() {
    const { home = [], kingdom = null } = this.#board ?? {};
    this.#cursorAt = home[0];
    this.frame(home);
    if (kingdom && this.camera.scale < SMALLEST_HOME) {
      this.camera.frame([this.grid.centre(home[0])], SMALLEST_HOME);
    }
  }

  /**
   * The hex of whatever is drawn under the pointer, which may be larger than its hex.
   * @param {Point} point
   * @param {Element} target
   */
  #meant(point, target) {
    return target.closest("[data-at]")?.getAttribute("data-at") ?? this.grid.at(point);
  }

  /**
   * @param {string} at
   * @param {string} [who]
   */
  #pick(at, who) {
    if (at in this.ground.terrain) this.picked(at, who);
  }

  /** @param {string} at */
  #point(at) {
    if (!(at in this.ground.terrain) || at === this.cursor.dataset.on) return;
    this.#cursorAt = this.cursor.dataset.on = at;
    this.cursor.setAttribute("transform", `translate(${this.grid.centre(at)})`);
    this.cursor.removeAttribute("visibility");
    fill(byId("readout"), this.describe(at));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) {
      this.#point(stepped(this.#cursorAt, STEPS[event.key]));
      this.reveal([this.#cursorAt]);
    } else if (["Enter", " "].includes(event.key)) this.#pick(this.#cursorAt);
    else if (["+", "="].includes(event.key)) this.camera.zoom(ZOOM_STEP);
    else if (event.key === "-") this.camera.zoom(1 / ZOOM_STEP);
    else return;
    event.preventDefault();
  }

  /** @param {string} at */
  #target(at) {
    const ring = svg("circle", { class: "target", r: 33, "data-at": at });
    return svg("g", { transform: `translate(${this.grid.centre(at)})` }, ring);
  }

  /**
   * A bowed arrow, or a ring for an order that stays where it is.
   * @param {string} from
   * @param {string} to
   */
  #arrow(from, to, kind = "") {
    const [[x, y], [toX, toY]] = [this.grid.centre(from), this.grid.centre(to)];
    const length = Math.hypot(toX - x, toY - y);
    const [end, bow] = [length - 24, Math.min(40, length / 7)];
    const slant = (Math.atan2(bow, (end - 14) / 2) * 180) / Math.PI;
    const line = length
      ? `M14 0Q${(end + 14) / 2} ${-bow} ${end - 4} -1`
      : "M0-29a29 29 0 1 0 .01 0";
    const turned = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const tip = `translate(${end} 0) rotate(${slant})`;
    return svg(
      "g",
      { class: `arrow ${kind}`, transform: `translate(${x} ${y}) rotate(${turned})` },
      svg("path", { class: "casing", d: line }),
      svg("path", { class: length ? "shaft" : "ring", d: line }),
      length > 0 && svg("path", { class: "head", d: "M5 0l-16-7 3.5 7-3.5 7z", transform: tip }),
    );
  }
}

/**
 * How much of the map's left side the card covers, as it does on a wide screen.
 * @param {HTMLElement} window_
 * @param {HTMLElement} over
 */
function covered(window_, over) {
  const [map, card] = [window_.getBoundingClientRect(), over.getBoundingClientRect()];
  return card.width && card.top < map.bottom - 1 && card.left < map.right
    ? card.right - map.left
    : 0;
}
