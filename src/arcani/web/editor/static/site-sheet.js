/** The sheet on which a site's zones are laid out and joined. */

import { svg } from "../../static/dom.js";
import { swapped } from "./controls.js";
import { editWay, editZone } from "./site-entries.js";

/** @import { WayEntry, ZoneEntry } from "#routes" */
/** @import { SiteEditor, Site } from "./site-entries.js" */

const RADIUS = 6;
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
  .flatMap((one) => [one, one + one])
  .sort((a, b) => a.length - b.length);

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

/**
 * Draw the zones and ways. A tap adds or edits a zone, and a drag moves one or joins two.
 * @param {SiteEditor} editor
 * @param {ZoneEntry[]} faulty
 */
export function drawSheet(editor, faulty) {
  const site = editor.draft.value;
  const zones = new Map(
    site.zones.map((zone) => [zone, drawZone(site, zone, faulty.includes(zone))]),
  );
  const box = { viewBox: "-12 -9 124 124", "aria-hidden": true };
  const drawing = svg(
    "svg",
    box,
    site.ways.map((way) => drawWay(site, way)),
    [...zones.values()],
  );
  const under = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      drawing.getScreenCTM()?.inverse(),
    );
    return [x, y].map((place) => Math.round(Math.min(100, Math.max(0, place))));
  };
  const zoneAt = (/** @type {number[]} */ [x, y]) =>
    site.zones.find((zone) => Math.hypot(zone.x - x, zone.y - y) <= RADIUS);

  drawing.onpointerdown = (press) => {
    const held = zoneAt(under(press));
    drawing.setPointerCapture(press.pointerId);
    drawing.onpointermove = (event) =>
      held && zones.get(held)?.setAttribute("transform", `translate(${under(event)})`);
    // A dialog that opened as the finger lifted would get the click that follows.
    drawing.onpointerup = (event) => {
      const [x, y] = under(event);
      const onto = zoneAt([x, y]);
      drawing.onpointermove = drawing.onpointerup = null;
      if (held) zones.get(held)?.setAttribute("transform", `translate(${held.x} ${held.y})`);
      if (held && !onto)
        editor.draft.change({ zones: swapped(site.zones, held, { ...held, x, y }) });
      else if (held && onto && onto !== held)
        setTimeout(editWay, 50, editor, newWay([held.letter, onto.letter]));
      else setTimeout(editZone, 50, editor, onto ?? newZone(site, x, y));
    };
  };
  return drawing;
}

/**
 * @param {Site} site
 * @param {ZoneEntry} zone
 * @param {boolean} wrong
 */
function drawZone({ tasks, sentries }, { letter, name, x, y, dark, entry, exit }, wrong) {
  const notes = [
    entry && "in",
    exit && "out",
    tasks.some(({ zone, goal }) => goal && zone === letter) && "goal",
    sentries.some(({ round }) => round[0] === letter) && "post",
  ];
  return svg(
    "g",
    {
      class: ["zone", dark && "dark", wrong && "wrong"].filter(Boolean).join(" "),
      transform: `translate(${x} ${y})`,
    },
    svg("circle", { r: RADIUS }),
    svg("text", { class: "letter", y: 1.7 }, letter),
    svg("text", { y: 9.5 }, name),
    svg("text", { y: 12.7, "font-style": "italic" }, notes.filter(Boolean).join(", ")),
  );
}

/**
 * @param {Site} site
 * @param {WayEntry} way
 */
function drawWay({ zones }, { between, kind }) {
  const [a, b] = between.map((letter) =>
    zones.find((zone) => zone.letter === letter.toUpperCase()),
  );
  if (!a || !b) return null;
  const barred = kind !== "open";
  return svg(
    "g",
    {},
    svg("path", { class: barred ? "way barred" : "way", d: `M${a.x} ${a.y}L${b.x} ${b.y}` }),
    barred && svg("text", { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 - 1 }, kind),
  );
}
