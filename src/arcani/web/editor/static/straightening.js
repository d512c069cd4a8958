/** Turning a photograph of a table, taken at a slant, into a view from straight above. */

/** @typedef {[x: number, y: number]} Corner In shares of the photograph's width and height. */

/**
 * The projection that takes a unit square to four corners, clockwise from the top left.
 * @param {Corner[]} corners
 * @returns {(across: number, down: number) => Corner}
 */
function projection([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  return (across, down) => {
    const distance = g * across + h * down + 1;
    return [
      ((x1 - x0 + g * x1) * across + (x3 - x0 + h * x3) * down + x0) / distance,
      ((y1 - y0 + g * y1) * across + (y3 - y0 + h * y3) * down + y0) / distance,
    ];
  };
}

/**
 * Whether four corners run clockwise round a shape with no dent, as a table's do.
 * @param {Corner[]} corners
 */
export function isConvex(corners) {
  return corners.every(([x, y], n) => {
    const [[x1, y1], [x2, y2]] = [corners[(n + 1) % 4], corners[(n + 2) % 4]];
    return (x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1) > 0;
  });
}

/**
 * Stretch the part of a photograph that is between the corners over a picture of that size.
 * @param {ImageData} photograph
 * @param {Corner[]} corners
 * @param {number} width
 * @param {number} height
 */
export function straightened(photograph, corners, width, height) {
  const picture = new ImageData(width, height);
  const [from, to] = [photograph, picture].map(({ data }) => new Uint32Array(data.buffer));
  const project = projection(corners);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [x, y] = project((column + 0.5) / width, (row + 0.5) / height);
      const line = Math.floor(y * photograph.height) * photograph.width;
      to[row * width + column] = from[line + Math.floor(x * photograph.width)];
    }
  }
  return picture;
}
