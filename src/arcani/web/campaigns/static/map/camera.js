/**
 * Pan, zoom and pinch. While it moves the drawing is only transformed, which costs the same on any
 * map; it is drawn afresh at its new size once it comes to rest.
 */

/** @import { Point } from "./grid.js" */
/** @typedef {[x: number, y: number, width: number, height: number]} Box */

const CLOSEST = 3;
const TAP_SLOP = 8;
const REST_MS = 160;
const PIECES_READABLE_AT = 1.15;
const PIECES_GROW_UP_TO = 1.65;

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  /** @type {() => Point} How much of the window's left side and of its top is hidden. */
  covered = () => [0, 0];
  #drawnAt = 0;
  #resting = 0;
  #travel = 0;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {number[]} */
  #idle = [];

  /**
   * @param {HTMLElement} window_ What the drawing is seen through.
   * @param {HTMLElement} stage What holds the drawing.
   * @param {Box} box The drawing's own extent.
   * @param {(point: Point, target: Element) => void} tapped
   */
  constructor(window_, stage, box, tapped) {
    this.window = window_;
    this.stage = stage;
    this.box = box;
    window_.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#fingers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    window_.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    window_.addEventListener("click", (event) => {
      if (this.#travel > TAP_SLOP || !(event.target instanceof Element)) return;
      tapped(this.under(event), event.target);
    });
    new ResizeObserver(() => this.#move()).observe(window_);
  }

  /**
   * The point of the drawing under the pointer.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  under(event) {
    const [x, y] = this.#inWindow(event);
    return [this.box[0] + (x - this.x) / this.scale, this.box[1] + (y - this.y) / this.scale];
  }

  /**
   * @param {number} factor
   * @param {Point} [about] The point of the window that stays put.
   */
  zoom(factor, about = [this.window.clientWidth / 2, this.window.clientHeight / 2]) {
    const scale = Math.min(CLOSEST, Math.max(this.#furthest, this.scale * factor));
    this.x = about[0] - ((about[0] - this.x) * scale) / this.scale;
    this.y = about[1] - ((about[1] - this.y) * scale) / this.scale;
    this.scale = scale;
    this.#move();
  }

  /**
   * Bring these points into the middle, at `scale` or as near it as shows them all.
   * @param {Point[]} points
   * @param {number} scale
   */
  frame(points, scale) {
    const [aside, above] = this.covered();
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [left, right] = [Math.min(...xs) - 45, Math.max(...xs) + 45];
    const [top, bottom] = [Math.min(...ys) - 45, Math.max(...ys) + 45];
    const [width, height] = [this.window.clientWidth - aside, this.window.clientHeight - above];
    const fitting = Math.min(scale, width / (right - left), height / (bottom - top));
    this.scale = Math.max(this.#furthest, fitting);
    this.x = aside + width / 2 - ((left + right) / 2 - this.box[0]) * this.scale;
    this.y = above + height / 2 - ((top + bottom) / 2 - this.box[1]) * this.scale;
    this.#redraw();
  }

  /** The press that has just begun is for something else than moving the map. */
  letGo() {
    this.#idle = [...this.#fingers.keys()];
  }

  /** @param {Point} point */
  sees([x, y]) {
    const [aside, above] = this.covered();
    const left = this.x + (x - this.box[0]) * this.scale - aside;
    const top = this.y + (y - this.box[1]) * this.scale - above;
    const { clientWidth, clientHeight } = this.window;
    return Math.min(left, top, clientWidth - aside - left, clientHeight - above - top) > 24;
  }

  get #furthest() {
    const { clientWidth, clientHeight } = this.window;
    return Math.min(0.8, (clientWidth || 1) / this.box[2], (clientHeight || 1) / this.box[3]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    if (!this.#fingers.size) this.#idle = [];
    this.#travel = this.#fingers.size ? Infinity : 0;
    this.#fingers.set(event.pointerId, this.#inWindow(event));
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#fingers.get(event.pointerId);
    if (!from) return;
    const to = this.#inWindow(event);
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    this.#fingers.set(event.pointerId, to);
    this.#travel += apart(from, to);
    if (this.#idle.includes(event.pointerId)) return;
    this.x += (to[0] - from[0]) / this.#fingers.size;
    this.y += (to[1] - from[1]) / this.#fingers.size;
    if (!other) return this.#move();
    const between = /** @type {Point} */ ([(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
    this.zoom((apart(to, other) || 1) / (apart(from, other) || 1), between);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    // A pinch on a touchpad arrives as a wheel with Ctrl held, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    this.zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 500), this.#inWindow(event));
  }

  #move() {
    const [aside, above] = this.covered();
    this.x = kept(this.x, this.box[2] * this.scale, this.window.clientWidth, aside);
    this.y = kept(this.y, this.box[3] * this.scale, this.window.clientHeight, above);
    const [x, y] = [Math.round(this.x), Math.round(this.y)];
    this.stage.style.transform = `translate(${x}px, ${y}px) scale(${this.scale / this.#drawnAt})`;
    clearTimeout(this.#resting);
    if (this.scale !== this.#drawnAt) this.#resting = setTimeout(() => this.#redraw(), REST_MS);
  }

  #redraw() {
    this.#drawnAt = this.scale;
    const growth = Math.min(PIECES_GROW_UP_TO, Math.max(1, PIECES_READABLE_AT / this.scale) ** 0.7);
    this.stage.style.setProperty("--growth", growth.toFixed(2));
    this.stage.style.width = `${this.box[2] * this.scale}px`;
    this.stage.style.height = `${this.box[3] * this.scale}px`;
    this.#move();
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #inWindow(event) {
    const { left, top } = this.window.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}

/**
 * An offset at which the drawing fills the window, or lies inside it if it is the smaller.
 * @param {number} offset
 * @param {number} drawing
 * @param {number} window_
 * @param {number} slack How far it can be pulled from under whatever covers its start.
 */
function kept(offset, drawing, window_, slack) {
  const spare = window_ - drawing;
  return Math.min(Math.max(slack, spare), Math.max(Math.min(0, spare), offset));
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function apart(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
