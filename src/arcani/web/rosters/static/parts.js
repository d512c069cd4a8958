/** Pieces that several screens show. */

import { el } from "../../static/dom.js";
import { button } from "../../static/ui.js";

/** @import { Child } from "../../static/dom.js" */
/** @import { ActionOdds, FigureView, PurchaseView } from "#routes" */

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} word */
export const titled = (word) => word[0].toUpperCase() + word.slice(1).replaceAll("-", " ");

/** @param {FigureView} figure */
export const about = ({ grade, race, weapon }) => [grade, race, weapon].filter(Boolean).join(" · ");

/** @param {FigureView} figure */
export const skillList = ({ skills }) =>
  skills.map(({ name, level }) => `${name}\u00a0${level}`).join(", ");

/**
 * A figure's profile, with each heading over its text.
 * @param {FigureView} figure
 */
export function profileList({ profile }) {
  const columns = Object.entries(profile).map(([heading, text]) =>
    el("div", {}, el("dt", {}, heading), el("dd", {}, text)),
  );
  return columns.length > 0 && el("dl", { class: "profile" }, columns);
}

/**
 * @param {string} day Such as `2026-10-21`.
 * @param {"full" | "medium"} dateStyle
 */
export function dated(day, dateStyle) {
  const noon = new Date(`${day}T12:00`); // a bare date is midnight in Greenwich, and may be yesterday
  return el("time", { datetime: day }, noon.toLocaleDateString("en-GB", { dateStyle }));
}

export const loading = () => el("p", { class: "muted" }, "One moment…");

export const uncounted = () =>
  el("p", { class: "muted small uncounted" }, "These odds leave out what is not sent yet.");

export const GONE = {
  title: "This figure has gone",
  body: el("p", {}, "He was deleted, or adding him was undone. The Log can tell which."),
};

/** @param {string} origin */
export const unofficial = (origin) => ["house", "club"].includes(origin);

/** @param {string} origin */
export const originTag = (origin) => el("span", { class: `tag ${origin}` }, origin);

/**
 * A tag for odds that rest on a number which was not published.
 * @param {ActionOdds} odds
 */
export const unpublished = ({ origin }) => unofficial(origin) && originTag(origin);

/** @param {FigureView} figure */
export function marks(figure) {
  const unspent = figure.in_play && figure.points > 0;
  return el(
    "span",
    { class: "marks" },
    figure.condition.map((mark) => el("span", { class: "tag bad" }, mark)),
    unspent && el("span", { class: "tag good" }, counted(figure.points, "point")),
  );
}

/**
 * A figure as one wide button.
 * @param {FigureView} figure
 * @param {() => unknown} open
 * @param {Child} [aside]
 */
export function figureButton(figure, open, aside) {
  const lines = [
    el("span", { class: "row spread" }, el("strong", {}, figure.name), marks(figure)),
    about(figure) && el("span", { class: "muted small" }, about(figure)),
    el("span", { class: "small" }, skillList(figure) || "No skills"),
  ];
  const attributes = { class: `figure ${figure.wounds}`, "data-key": `figure ${figure.id}` };
  return button([el("span", { class: "lines" }, lines), el("span", {}, aside)], open, attributes);
}

/**
 * What a level would do. Actions that gain alike share a line.
 * @param {PurchaseView} purchase
 */
export function gainLines({ gains }) {
  /** @type {Map<string, string[]>} */
  const alike = new Map();
  for (const { action, before, after } of gains) {
    const change = `${before}\u00a0→\u00a0${after}`;
    alike.set(change, [...(alike.get(change) ?? []), action]);
  }
  return [...alike].map(([change, actions]) =>
    el("span", { class: "small" }, `${actions.join(", ")} `, el("b", { class: "gain" }, change)),
  );
}

/**
 * One of a row of buttons that stay pressed.
 * @param {Child} caption
 * @param {boolean} pressed
 * @param {() => unknown} press
 * @param {string} key
 */
export const toggle = (caption, pressed, press, key) =>
  button(caption, press, { "aria-pressed": pressed, "data-key": key });

/**
 * A `details` that remembers whether it was open when its screen is drawn again.
 * @param {boolean} [open]
 */
export function fold(open = false) {
  let shown = open;
  const remember = (/** @type {{ target: HTMLDetailsElement }} */ { target }) => {
    shown = target.open;
  };
  return (/** @type {string} */ caption, /** @type {Child[]} */ ...children) =>
    el(
      "details",
      { open: shown, ontoggle: remember },
      el("summary", { "data-key": caption }, caption),
      el("div", { class: "stack" }, ...children),
    );
}
