/** Where hexes lie on the drawing. A hex is 60 across its corners and 52 across its sides. */

/** @typedef {[number, number]} Point */

export class Grid {
  /** @param {string} layout Such as `even-q`. */
  constructor(layout) {
    this.flatTopped = layout.endsWith("q");
    this.even = layout.startsWith("even") ? 1 : 0;
    /** @type {Point[]} */
    const corners = [
      [30, 0],
      [15, 26],
      [-15, 26],
      [-30, 0],
      [-15, -26],
      [15, -26],
    ];
    this.shape = `M${corners.map((corner) => this.#oriented(corner)).join(" ")}z`;
  }

  /** @param {string} label */
  centre(label) {
    return this.#centre(this.#oriented(numbers(label)));
  }

  /**
   * The label of the hex that holds a point, whether or not the map has it.
   * @param {Point} point
   */
  at(point) {
    const [x, y] = this.#oriented(point);
    const near = [Math.floor(x / 45), Math.ceil(x / 45)].map((across) => {
      const along = Math.round((y - this.#shift(across)) / 52);
      const off = Math.hypot(x - 45 * across, y - 52 * along - this.#shift(across));
      return { off, label: labelOf(this.#oriented([across, along])) };
    });
    return (near[0].off < near[1].off ? near[0] : near[1]).label;
  }

  /** @param {Point} numbered */
  #centre([across, along]) {
    return this.#oriented([45 * across, 52 * along + this.#shift(across)]);
  }

  /** @param {number} across */
  #shift(across) {
    return 26 * across - 52 * Math.floor((across + this.even) / 2);
  }

  /**
   * Swap x and y if the hexes have pointed tops, so that all can be treated as flat-topped.
   * @param {Point} point
   * @returns {Point}
   */
  #oriented([x, y]) {
    return this.flatTopped ? [x, y] : [y, x];
  }
}

/**
 * The hex so many columns and rows away.
 * @param {string} label
 * @param {Point} by
 */
export function stepped(label, by) {
  const [column, row] = numbers(label);
  return labelOf([column + by[0], row + by[1]]);
}

/**
 * @param {string} label
 * @returns {Point}
 */
export function numbers(label) {
  const [column, row] = label.includes(".")
    ? label.split(".")
    : [label.slice(0, 2), label.slice(2)];
  return [Number(column), Number(row)];
}

/** @param {Point} numbered */
export function labelOf(numbered) {
  const parts = numbered.map((number) => String(number).padStart(2, "0"));
  return parts.join(Math.max(...numbered) > 99 ? "." : "");
}
