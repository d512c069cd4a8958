/** Drags on the editor's map: a brush, a piece, or the picture. Any other drag pans the map. */

import { byId, svg } from "../../static/dom.js";
import { toast } from "../../static/ui.js";
import { theme } from "../../static/wording.js";
import { bases, fullName, painted, whereIs, withLegion, withPlace } from "./scenario.js";

/** @import { Backdrop } from "#routes" */
/** @import { Point } from "../../campaigns/static/map/grid.js" */
/** @import { Editor } from "./editor.js" */

/** @typedef {{ move: (point: Point) => void, drop: (point: Point) => void }} Drag */

const LEAST_LEVER = 60;
const STROKE_STEP = 15;

/** @param {Editor} editor */
export function watchDrags(editor) {
  const under = (/** @type {PointerEvent} */ event) => editor.map.camera.under(event);
  /** @type {Drag | undefined} */
  let drag;
  const press = (/** @type {PointerEvent} */ event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    drag = begin(editor, under(event), /** @type {Element} */ (event.target));
    if (drag) editor.map.camera.letGo();
  };
  byId("map").addEventListener("pointerdown", press);
  addEventListener("pointermove", (event) => event.isPrimary && drag?.move(under(event)));
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(end, (event) => {
      if (!event.isPrimary) return;
      drag?.drop(under(event));
      drag = undefined;
    });
  }
}

/**
 * Start the drag that the current tool makes from this point, if any.
 * @param {Editor} editor
 * @param {Point} from
 * @param {Element} target
 */
function begin(editor, from, target) {
  const { tool, scenario } = editor;
  if (tool === "paint") return stroke(editor, from);
  if (tool !== "move") return scenario.picture ? align(editor, from, scenario.picture) : undefined;
  const at = target.closest("[data-at]")?.getAttribute("data-at");
  return at ? carry(editor, at, editor.map.grid.at(from), target) : undefined;
}

/**
 * Paint terrain. The stroke is shown at once, until the server has drawn the ground again.
 * @param {Editor} editor
 * @param {Point} from
 * @returns {Drag}
 */
function stroke(editor, from) {
  const { map, draft, brush, toolbox } = editor;
  /** @type {Set<string>} */
  const hexes = new Set();
  let last = from;
  const move = (/** @type {Point} */ to) => {
    const steps = Math.ceil(Math.hypot(to[0] - last[0], to[1] - last[1]) / STROKE_STEP) || 1;
    for (let step = 1; step <= steps; step++) {
      const [x, y] = last.map((start, axis) => start + ((to[axis] - start) * step) / steps);
      const at = map.grid.at([x, y]);
      if (hexes.has(at) || !(at in map.ground.terrain)) continue;
      hexes.add(at);
      const place = { transform: `translate(${map.grid.centre(at)})`, d: map.grid.shape };
      editor.strokes.append(svg("path", { ...place, fill: toolbox.terrains[brush] ?? "#aaa" }));
    }
    last = to;
  };
  move(from);
  const drop = () => {
    if (hexes.size && draft.value.map)
      draft.change({ map: painted(draft.value.map, hexes, brush) });
  };
  return { move, drop };
}

/**
 * Slide or stretch the picture. A slide pins the point where it ends, and a stretch keeps that point still.
 * @param {Editor} editor
 * @param {Point} from
 * @param {Backdrop} old
 * @returns {Drag}
 */
function align(editor, from, old) {
  const sliding = editor.tool === "slide";
  const pin = editor.pin ?? [old.x, old.y];
  const moved = (/** @type {Point} */ to) => {
    const along = (
      /** @type {0 | 1} */ axis,
      /** @type {number} */ start,
      /** @type {number} */ size,
    ) => {
      if (sliding) return [start + to[axis] - from[axis], size].map(Math.round);
      const lever = from[axis] - pin[axis];
      const scale =
        Math.abs(lever) < LEAST_LEVER ? 1 : Math.max(0.1, (to[axis] - pin[axis]) / lever);
      return [pin[axis] + (start - pin[axis]) * scale, Math.max(1, size * scale)].map(Math.round);
    };
    const [[x, width], [y, height]] = [along(0, old.x, old.width), along(1, old.y, old.height)];
    return { x, y, width, height };
  };
  return {
    move(to) {
      for (const [name, value] of Object.entries(moved(to))) {
        document.querySelector(".backdrop")?.setAttribute(name, String(value));
      }
    },
    drop(to) {
      if (sliding) editor.pin = to;
      editor.draft.change({ picture: { ...old, ...moved(to) } });
    },
  };
}

/**
 * Move a place or a stack of counters. A place or a legion takes its people along.
 * @param {Editor} editor
 * @param {string} from
 * @param {string} start The hex of the press, since a picture may reach beyond its own.
 * @param {Element} target
 * @returns {Drag}
 */
function carry(editor, from, start, target) {
  const { map, scenario, draft } = editor;
  const held = target.closest("[data-stack]")?.getAttribute("data-stack")?.split(",");
  const isHeld = (/** @type {{ kingdom: string, name: string }} */ one) =>
    held?.includes(fullName(one));
  const drop = (/** @type {Point} */ point) => {
    const at = map.grid.at(point);
    map.mark({});
    if (at === from || !(at in map.ground.terrain) || at === start) return;
    let now = scenario;
    for (const place of held ? [] : scenario.places.filter((one) => one.at === from).slice(0, 1)) {
      now = { ...now, ...withPlace(now, place, { ...place, at }) };
    }
    for (const legion of scenario.legions.filter(isHeld)) {
      now = { ...now, ...withLegion(now, legion, { ...legion, at }) };
    }
    const left = now.characters.filter((one) => isHeld(one) && whereIs(now, one) !== at);
    const [base] = left.length ? bases(now, left[0].kingdom, at) : [];
    if (left.length && !base)
      return toast(`A character stays in a place, or with an own ${theme.legion}.`, "bad");
    const characters = now.characters.map((one) => (left.includes(one) ? { ...one, base } : one));
    draft.change({ ...now, characters });
  };
  const move = (/** @type {Point} */ point) => {
    const at = map.grid.at(point);
    map.mark(at === from ? {} : { chosen: at, arrow: { from, to: at } });
  };
  return { move, drop };
}
