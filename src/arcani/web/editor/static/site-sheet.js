/** The table on which a site's zones are laid out and joined. The server draws what is on it. */

import { fill, parsed, svg } from "../../static/dom.js";
import { swapped } from "./controls.js";
import { editWay, editZone } from "./site-entries.js";

/** @import { SiteSketch, WayEntry, ZoneEntry } from "#routes" */
/** @import { SiteEditor, Site } from "./site-entries.js" */

/** @typedef {[x: number, y: number]} Spot In hundredths of the table. */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
  .flatMap((one) => [one, one + one])
  .sort((a, b) => a.length - b.length);
// These are in hundredths of the table's width.
const HANDLE = 3.6;
const SLIP = 2;
const SMALLEST = 6;
const MILLIMETRES = { cm: 10, in: 25.4 };

/**
 * @param {Site} site
 * @param {number} x
 * @param {number} y
 */
export function newZone({ zones }, x, y) {
  const letter = LETTERS.find((one) => !zones.some((zone) => zone.letter === one)) ?? "";
  const first = !zones.length;
  return /** @type {ZoneEntry} */ ({
    letter,
    name: "",
    x,
    y,
    dark: true,
    entry: first,
    exit: first,
  });
}

/** @param {string[]} between */
export const newWay = (between) => /** @type {WayEntry} */ ({ between, kind: "open" });

/** A tap adds or edits a zone. A drag moves one, joins two, or from a corner gives one its size. */
export class SiteTable {
  element = svg("svg", { "aria-hidden": true });
  /** @type {SiteSketch | undefined} The last that the server could draw. */
  sketch;
  #editor;
  #drawn = svg("g");
  #handles = svg("g");
  #dragged = svg("path", { class: "dragged" });

  /** @param {SiteEditor} editor */
  constructor(editor) {
    this.#editor = editor;
    fill(this.element, this.#drawn, this.#handles, this.#dragged);
    this.element.onpointerdown = (press) => this.#press(press);
  }

  /** How deep the table is for its width. */
  get shape() {
    return this.sketch ? this.sketch.table.depth / this.sketch.table.width : 1;
  }

  /**
   * @param {SiteSketch | null} [sketch] In place of the last.
   * @param {ZoneEntry[]} [faulty]
   */
  draw(sketch, faulty = []) {
    const before = this.sketch;
    this.sketch = sketch ?? before;
    if (sketch && sketch.plan.svg !== before?.plan.svg) {
      this.#drawn.setAttribute("transform", `scale(${100 / sketch.plan.box[2]})`);
      fill(this.#drawn, parsed(sketch.plan.svg));
    }
    this.element.setAttribute("viewBox", `-2 -2 104 ${100 * this.shape + 4}`);
    const handles = this.#editor.draft.value.zones.map((zone) => [
      svg(
        "g",
        {
          class: faulty.includes(zone) ? "zone wrong" : "zone",
          transform: `translate(${this.#onSheet([zone.x, zone.y])})`,
        },
        svg("circle", { r: HANDLE, cy: 1.5 }),
        svg("text", { y: 3 }, zone.letter),
      ),
      svg("path", { class: "grip", d: `M${this.#onSheet(this.#edges(zone)[1])}h-5l5-5z` }),
    ]);
    fill(this.#handles, handles);
  }

  /** @param {Spot} spot */
  #onSheet([x, y]) {
    return `${x} ${y * this.shape}`;
  }

  /** @param {PointerEvent} event @returns {Spot} */
  #under({ clientX, clientY }) {
    const toSheet = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toSheet);
    const within = (/** @type {number} */ place) => Math.min(100, Math.max(0, place));
    return [within(x), within(y / this.shape)];
  }

  /** @param {Spot} one @param {Spot} other */
  #apart(one, other) {
    return Math.hypot(one[0] - other[0], (one[1] - other[1]) * this.shape);
  }

  /** @param {ZoneEntry} zone @returns {[Spot, Spot]} Its top left and its bottom right. */
  #edges({ letter, x, y }) {
    const plan = this.sketch?.plan;
    const [middle, corner] = [plan?.centres[letter], plan?.corners[letter]];
    /** @type {(place: (axis: 0 | 1) => number) => Spot} */
    const spot = (place) => [place(0), place(1)];
    if (!(plan && middle && corner)) {
      return [spot((n) => [x, y][n] - SMALLEST), spot((n) => [x, y][n] + SMALLEST)];
    }
    const sides = plan.box.slice(2);
    return [
      spot((n) => (100 * (2 * middle[n] - corner[n])) / sides[n]),
      spot((n) => (100 * corner[n]) / sides[n]),
    ];
  }

  /** @param {Spot} spot */
  #zoneAt(spot) {
    const { zones } = this.#editor.draft.value;
    const covers = (/** @type {ZoneEntry} */ zone) => {
      const [first, last] = this.#edges(zone);
      return spot.every((place, axis) => first[axis] <= place && place <= last[axis]);
    };
    return zones.find(({ x, y }) => this.#apart([x, y], spot) <= HANDLE) ?? zones.findLast(covers);
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const { element } = this;
    const from = this.#under(press);
    const stretched = this.#editor.draft.value.zones.find(
      (zone) => this.#apart(this.#edges(zone)[1], [from[0] + 1, from[1] + 1]) <= HANDLE + 1,
    );
    const held = stretched ?? this.#zoneAt(from);
    element.setPointerCapture(press.pointerId);
    element.onpointermove = (event) => {
      if (!held) return;
      const to = this.#under(event);
      const [[left, top], [right, bottom]] = this.#edges(held);
      const [across, down] = [to[0] - from[0], to[1] - from[1]];
      const [x, y] = stretched ? [left, top] : [left + across, top + down];
      const box = `M${this.#onSheet([x, y])}H${right + across}V${(bottom + down) * this.shape}H${x}z`;
      this.#dragged.setAttribute("d", box);
    };
    element.onpointerup = element.onpointercancel = (event) => {
      element.onpointermove = element.onpointerup = element.onpointercancel = null;
      this.#dragged.removeAttribute("d");
      if (event.type === "pointercancel") return;
      const to = this.#under(event);
      if (this.#apart(from, to) < SLIP) this.#tap(held, to);
      else if (stretched) this.#stretch(stretched, from, to);
      else if (held) this.#drop(held, from, to);
    };
  }

  /** @param {ZoneEntry | undefined} zone @param {Spot} spot */
  #tap(zone, [x, y]) {
    const opened = zone ?? newZone(this.#editor.draft.value, Math.round(x), Math.round(y));
    // A dialog that opened as the finger lifted would get the click that follows.
    setTimeout(editZone, 50, this.#editor, opened);
  }

  /** @param {ZoneEntry} zone @param {Spot} from @param {Spot} to */
  #drop(zone, from, to) {
    const onto = this.#zoneAt(to);
    if (onto && onto !== zone) {
      setTimeout(editWay, 50, this.#editor, newWay([zone.letter, onto.letter]));
    } else this.#put(zone, [zone.x + to[0] - from[0], zone.y + to[1] - from[1]], zone.size);
  }

  /** @param {ZoneEntry} zone @param {Spot} from @param {Spot} to */
  #stretch(zone, from, to) {
    if (!this.sketch) return;
    const { width, depth, unit } = this.sketch.table;
    const [first, last] = this.#edges(zone);
    const spans = [0, 1].map((n) => Math.max(last[n] + to[n] - from[n] - first[n], SMALLEST));
    const sides = [width, depth].map((side, n) =>
      Math.max(3, Math.round((side * spans[n]) / 100 / MILLIMETRES[unit])),
    );
    const size = `${sides.join(" x ")} ${unit}`;
    this.#put(zone, [first[0] + spans[0] / 2, first[1] + spans[1] / 2], size);
  }

  /** @param {ZoneEntry} zone @param {Spot} middle @param {string | undefined} size */
  #put(zone, middle, size) {
    const { draft } = this.#editor;
    const [x, y] = middle.map((place) => Math.round(Math.min(100, Math.max(0, place))));
    draft.change({ zones: swapped(draft.value.zones, zone, { ...zone, x, y, size }) });
  }
}
