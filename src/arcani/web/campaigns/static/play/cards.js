/** The card and the marks on the map for each step of giving an order. */

import { el } from "../../../static/dom.js";
import { button } from "../../../static/ui.js";
import { aboutPiece, gold, menu, pieceEntry, portrait } from "../map/board.js";
import { hexCard } from "../map/table.js";
import { draftName, pieceNamed, SHAPES } from "./aiming.js";
import { dealButton } from "./deals.js";
import { dossiersOn } from "./dossiers.js";
import { inBrief, inFull } from "./odds.js";
import { waysAt, waysAtCharacter } from "./quarry.js";
import { orderNote } from "./sheet.js";
import { threatsAt } from "./threats.js";
import { aimInWords, idOf, inWords, orderInWords, price, withoutKingdoms } from "./words.js";

/** @import { Aim, Board, Option, Options, Piece } from "#routes" */
/** @import { Child } from "../../../static/dom.js" */
/** @import { Marks } from "../map/map.js" */
/** @import { Card } from "../map/table.js" */
/** @import { AimStep, ConfirmStep, HexStep, Intent, PieceStep, Step } from "./command.js" */
/** @import { Page } from "./play.js" */
/** @import { Subject } from "./words.js" */

/** @typedef {Card & { marks: Marks }} Drawn */

/**
 * @param {Page} page
 * @param {Step} step
 * @returns {Drawn}
 */
export function cardOf(page, step) {
  switch (step.kind) {
    case "hex":
      return ofHex(page, step);
    case "piece":
      return ofPiece(page, step);
    case "aim":
      return ofAim(page, step);
    case "confirm":
      return ofConfirm(page, step);
  }
}

/**
 * @param {Page} page
 * @param {HexStep} step
 */
function ofHex(page, { at, failure }) {
  const { map, state, seat, command, live } = page;
  const note = (/** @type {Piece} */ one) =>
    live && seat.characters.includes(one) && orderNote(seat, one);
  const card = hexCard(map.ground, state.shown, at, (one) => command.choose(one), note);
  const place = state.shown.places.find((one) => one.at === at);
  const parts = place
    ? [
        dossiersOn(page.known, place.name),
        card.body,
        threatsAt(state.shown, at),
        choicesAbout(page, place, failure),
      ]
    : [card.body];
  return { ...card, body: parts.flat(3), marks: { chosen: at } };
}

/**
 * @param {Page} page
 * @param {PieceStep} step
 */
function ofPiece(page, { piece, failure }) {
  const board = page.state.shown;
  const parts = [
    dossiersOn(page.known, piece.id),
    !(page.live && piece.rank) && followers(page, piece),
    choicesAbout(page, piece, failure),
  ];
  return {
    image: portrait(board, piece),
    title: piece.name,
    detail: aboutPiece(board, piece),
    body: parts.flat(3),
    marks: { chosen: piece.at },
  };
}

/**
 * @param {Page} page
 * @param {Piece} piece
 */
function followers({ state: { shown }, command }, piece) {
  return menu(
    shown.present.filter((one) => one.base === piece.name && one.at === piece.at),
    (one) => pieceEntry(shown, one),
    (one) => command.choose(one),
  );
}

/**
 * The orders and the deals that a subject's card offers.
 * @param {Page} page
 * @param {Subject} subject
 * @param {Error} [failure] Why the orders could not be fetched.
 * @returns {Child[]}
 */
function choicesAbout(page, subject, failure) {
  const { seat, live } = page;
  if (!live) return [];
  const deals = ["bounty", "plant", "unplant"].map((verb) => dealButton(seat, verb, idOf(subject)));
  return [seat.choices.offers(subject) && ordersAbout(page, subject, failure), deals];
}

/**
 * @param {Page} page
 * @param {Subject} subject
 * @param {Error} [failure]
 * @returns {Child}
 */
function ordersAbout(page, subject, failure) {
  const { seat, command } = page;
  const options = seat.choices.about(subject);
  if (!options) return el("p", { class: "muted" }, failure?.message ?? "One moment…");
  const begin = (/** @type {{ actor: Piece, option: Option }} */ { actor, option }) =>
    command.begin(actor, option, idOf(subject));
  if (!("id" in subject && subject.rank)) {
    const ways = waysAt(subject, seat, options, begin);
    return ways && [el("h3", {}, "Send someone"), ways];
  }
  if (subject.kingdom === seat.board.kingdom) return verbs(page, subject, options);
  return waysAtCharacter(subject, seat, options, begin);
}

/**
 * @param {Page} page
 * @param {Piece} actor
 * @param {Options} options
 */
function verbs({ seat, command }, actor, options) {
  const given = seat.orderOf(actor.name);
  const purse = seat.sheet.left + (given?.fee ?? 0);
  const verb = (/** @type {Option} */ option) =>
    button(
      [
        el("b", {}, inWords(option.verb)),
        " ",
        el("small", {}, price(seat.board, option.fee)),
        " ",
        el(
          "small",
          { class: "does", id: `does-${option.verb}`, "aria-hidden": true },
          option.obstacle ?? option.about,
        ),
      ],
      () => command.begin(actor, option),
      {
        class: option.obstacle || option.fee > purse ? "verb barred" : "verb",
        "aria-describedby": `does-${option.verb}`,
        "data-key": option.verb,
      },
    );
  const cancel = button("Cancel order", () => seat.give(actor.name, ""), { class: "quiet" });
  // Where there are dossiers, fetching one is an agent's everyday work.
  const open = (options.characters[actor.name] ?? []).toSorted(
    (a, b) => Number(b.shape === "subject") - Number(a.shape === "subject"),
  );
  return [
    given &&
      el("div", { class: "notice row spread given" }, el("span", {}, orderInWords(given)), cancel),
    open.length
      ? el("div", { class: "verbs" }, open.map(verb))
      : el("p", {}, "Too ill to take an order this turn."),
  ];
}

/**
 * @param {Page} page
 * @param {AimStep} step
 * @returns {Drawn}
 */
function ofAim({ seat, command }, { intent, within }) {
  const { actor, option, area } = intent;
  const { listed } = seat.board;
  const shape = SHAPES[option.shape];
  const aims = option.aims.filter((aim) => !within || aim.at === within);
  const prompt = (listed && shape?.listed) || shape?.prompt;
  const onCards = listed && !option.obstacle && shape.onMap;
  const choose = (/** @type {string} */ aim) => command.confirm(intent, aim);
  const control = option.obstacle
    ? el("p", { class: "notice" }, option.obstacle)
    : shape.body({ board: seat.board, option, aims, draft: draftName(intent), choose });
  return {
    title: titleOf(intent),
    detail: option.obstacle ? "Not this turn" : within ? `In hex ${within}` : prompt,
    body: [el("p", { class: "deed small" }, option.about), control].flat(2),
    low: Boolean(area || onCards) && !within && option.shape !== "wards",
    marks: onCards
      ? marksOnCards(seat.board, aims)
      : {
          outline: area?.outline,
          targets: option.shape === "hex" ? [] : aims.map(({ at }) => at),
          chosen: within ?? actor.at,
        },
  };
}

/**
 * Mark the pieces and the places that can be pressed on a bare list of places.
 * @param {Board} board
 * @param {Aim[]} aims
 * @returns {Marks}
 */
function marksOnCards(board, aims) {
  return {
    named: aims.flatMap(({ aim }) => pieceNamed(board, aim)?.id ?? []),
    targets: aims.filter(({ aim }) => !pieceNamed(board, aim)).map(({ at }) => at),
  };
}

/**
 * @param {Page} page
 * @param {ConfirmStep} step
 * @returns {Drawn}
 */
function ofConfirm(page, step) {
  const { intent, aim, read, failure } = step;
  const { actor, option, area } = intent;
  const heading = {
    title: titleOf(intent),
    detail: SHAPES[option.shape]?.onMap ? withoutKingdoms(aim) : aim,
  };
  if (!page.seat.isOpen(intent.opening)) return { ...heading, ...overtaken(page, intent) };

  const named = option.aims.find((one) => aim.split(", ").includes(one.aim));
  const to = read?.to ?? named?.at;
  const marks = {
    outline: area?.outline,
    chosen: to ?? actor.at,
    arrow: to ? { from: actor.at, to } : undefined,
  };
  const given = page.seat.orderOf(actor.name);
  const left = page.seat.sheet.left + (given?.fee ?? 0) - option.fee;
  const { board } = page.seat;
  const refusal = refusalOf(board, step, left);
  if (refusal) return { ...heading, marks, body: alert(refusal) };

  const brief = failure && named && el("p", {}, inBrief(named.chances));
  const cost = board.switches.treasuries && [
    el("b", {}, price(board, option.fee)),
    el("small", {}, ` leaves ${gold(left)}`),
  ];
  const give = button(step.sending ? "Sending…" : "Give the order", () => page.command.give(step), {
    class: "primary",
    disabled: step.sending,
    "data-key": "give",
  });
  return {
    ...heading,
    marks,
    body: [
      given &&
        !given.unsent &&
        el("p", { class: "notice small" }, `In place of: ${orderInWords(given)}`),
      el("p", { class: "deed" }, option.about, " ", el("b", {}, aimInWords(board, intent, aim))),
      ...(read?.odds ? inFull(read.odds) : [brief]),
    ],
    foot: [
      step.refusal && alert(step.refusal),
      el("div", { class: "row spread" }, el("span", {}, cost), give),
    ],
  };
}

/**
 * @param {Board} board
 * @param {ConfirmStep} step
 * @param {number} left
 */
function refusalOf(board, { intent: { option }, failure }, left) {
  if (failure && !failure.passing) {
    return failure.problems.map(({ message }) => message).join("\n") || failure.message;
  }
  const short = option.fee > 0 && left < 0;
  return (
    short && `This costs ${price(board, option.fee)}, and you have ${gold(option.fee + left)} left.`
  );
}

/**
 * @param {Page} page
 * @param {Intent} intent
 */
function overtaken({ seat, command }, { actor, opening }) {
  const now = seat.status.over ? "the game is over" : `turn ${seat.status.turn} is open`;
  const since = opening.rewinds === seat.status.rewinds ? now : "the host has rewound the game";
  const same = seat.playing && seat.characters.find(({ id }) => id === actor.id);
  return {
    body: alert(`This order was not given. It was for turn ${opening.turn}, and ${since}.`),
    foot: same && button("Begin it again", () => command.lookAt(same)),
    marks: {},
  };
}

/** @param {Intent} intent */
function titleOf({ actor, option }) {
  return `${actor.name}: ${inWords(option.verb)}`;
}

/** @param {string} words */
function alert(words) {
  return el("p", { class: "notice bad", role: "alert" }, words);
}
