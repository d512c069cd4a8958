/** A photograph of the club's own table. Only its pixels leave the phone, and not where it was. */

import { ApiError, api } from "../../static/api.js";
import { el, fill, svg } from "../../static/dom.js";
import { ask, button, field } from "../../static/ui.js";
import { isConvex, straightened } from "./straightening.js";

/** @import { SiteEditor } from "./site-entries.js" */
/** @import { Corner } from "./straightening.js" */

// The longer side in pixels, of the photograph as it is worked on and of the picture that is kept.
const WORKED_ON = 2000;
const KEPT = 1400;
const JPEG_QUALITY = 0.8;
const STEP = 0.01;
/** @type {Record<string, Corner>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Draw a picture on a new canvas, no larger than is worked on, and perhaps turned to the right.
 * @param {ImageBitmap | HTMLCanvasElement} picture
 * @param {boolean} turned
 */
function copied(picture, turned) {
  const scale = Math.min(1, WORKED_ON / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = el("canvas", turned ? { width: height, height: width } : { width, height });
  const pen = penOf(canvas);
  if (turned) pen.setTransform(0, 1, -1, 0, height, 0);
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, width, height);
  return canvas;
}

/** A photograph, with a ring to drag to each corner of the table. */
class Framing {
  element = el("div", { class: "framing" });
  /** @type {Corner[]} */
  corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    const edge = svg("polygon");
    const rings = CORNER_NAMES.map((name) =>
      el("button", { type: "button", "aria-label": `${name} corner` }),
    );
    /** @type {(index: number, corner: number[]) => void} */
    const put = (index, corner) => {
      const [x, y] = corner.map((share) => Math.min(1, Math.max(0, share)));
      this.corners[index] = [x, y];
      Object.assign(rings[index].style, { left: `${100 * x}%`, top: `${100 * y}%` });
      edge.setAttribute("points", this.corners.join(" "));
    };
    rings.forEach((ring, index) => {
      put(index, this.corners[index]);
      ring.onpointerdown = ({ pointerId }) => ring.setPointerCapture(pointerId);
      ring.onpointermove = ({ pointerId, clientX, clientY }) => {
        if (!ring.hasPointerCapture(pointerId)) return;
        const { x, y, width, height } = canvas.getBoundingClientRect();
        put(index, [(clientX - x) / width, (clientY - y) / height]);
      };
      ring.onkeydown = (event) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        const [[x, y], [across, down]] = [this.corners[index], ARROWS[event.key]];
        put(index, [x + STEP * across, y + STEP * down]);
      };
    });
    const frame = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true };
    fill(this.element, canvas, svg("svg", frame, edge), rings);
  }

  /**
   * The table alone, from above, as a JPEG.
   * @param {number} shape How deep the table is for its width.
   * @returns {Promise<Blob>}
   */
  picture(shape) {
    if (!isConvex(this.corners)) throw new ApiError(400, "Put one ring on each corner, in turn.");
    const [width, height] = [1, shape].map((side) => Math.ceil((KEPT * side) / Math.max(1, shape)));
    const pixels = penOf(this.canvas).getImageData(0, 0, this.canvas.width, this.canvas.height);
    const kept = el("canvas", { width, height });
    penOf(kept).putImageData(straightened(pixels, this.corners, width, height), 0, 0);
    return new Promise((done) =>
      kept.toBlob((blob) => done(blob ?? new Blob()), "image/jpeg", JPEG_QUALITY),
    );
  }
}

/**
 * Ask for a photograph and the table's corners in it, and put it under the site's zones.
 * @param {SiteEditor} editor
 * @param {number} shape How deep the table is for its width.
 */
export function askForPhotograph({ draft }, shape) {
  /** @type {Framing | undefined} */
  let framing;
  const shown = el("div", { class: "stack" });
  const frame = (/** @type {HTMLCanvasElement} */ canvas) => {
    framing = new Framing(canvas);
    fill(
      shown,
      el("p", {}, `Drag a ring to each corner of the table, which is ${draft.value.table}.`),
      framing.element,
      button("Turn it", () => frame(copied(canvas, true))),
    );
  };
  const unreadable = "This device cannot show that file. Choose a JPEG or PNG.";
  const file = el("input", { type: "file", accept: "image/*", required: true });
  let opening = Promise.resolve();
  file.onchange = () => {
    framing = undefined;
    // The browser turns a photograph upright as it decodes it.
    opening = createImageBitmap(file.files?.[0] ?? new Blob()).then(
      (bitmap) => frame(copied(bitmap, false)),
      () => void fill(shown, el("p", { class: "notice bad" }, unreadable)),
    );
  };
  const use = async () => {
    await opening;
    if (!framing) throw new ApiError(400, "Choose another picture.");
    const body = new FormData();
    body.append("file", await framing.picture(shape), "table.jpg");
    draft.change({ picture: (await api("POST /api/host/editor/site-picture", { body })).digest });
  };
  const remove = () => {
    asking.close();
    draft.change({ picture: "" });
  };
  const help = "Take it from as high as you can, with all four corners in view and no figures.";
  /** @type {HTMLDialogElement} */
  const asking = ask(
    "Your own table",
    "Use it",
    use,
    field("A photograph", file, help),
    shown,
    draft.value.picture &&
      el("div", {}, button("Remove the photograph", remove, { class: "danger" })),
  );
}
