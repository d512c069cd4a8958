/** Starting from the target: who could strike at a foreigner or a place, and how. */

import { el } from "../../../static/dom.js";
import { theme } from "../../../static/wording.js";
import { entry, menu, portrait, styleOf } from "../map/board.js";
import { inBrief, share } from "./odds.js";
import { idOf, inWords } from "./words.js";

/** @import { Option, Options, Piece } from "#routes" */
/** @import { Seat } from "./seat.js" */
/** @import { Subject } from "./words.js" */

/** @typedef {(way: { actor: Piece, option: Option }) => unknown} Choose */

/**
 * The menu of the orders that can name a subject, if there are any. The likeliest come first.
 * @param {Subject} target
 * @param {Seat} seat
 * @param {Options} options
 * @param {Choose} choose
 */
export function waysAt(target, { board, characters }, options, choose) {
  const shapes = ["character", "subject", ...(board.listed ? ["hex", "base"] : [])];
  const ways = [];
  for (const actor of characters) {
    for (const option of options.characters[actor.name] ?? []) {
      const open = !option.obstacle && shapes.includes(option.shape);
      const aim = open && option.aims.find(({ aim }) => aim === idOf(target));
      if (aim) ways.push({ actor, option, chances: aim.chances });
    }
  }
  ways.sort((a, b) => share(b.chances.success ?? "0") - share(a.chances.success ?? "0"));
  return menu(
    ways,
    ({ actor, option, chances }) =>
      entry(
        portrait(board, actor),
        `${actor.name}: ${inWords(option.verb)}`,
        styleOf(actor),
        inBrief(chances),
      ),
    choose,
  );
}

/**
 * The ways at a foreign character, and on a map the link to the planner.
 * @param {Piece} target
 * @param {Seat} seat
 * @param {Options} options
 * @param {Choose} choose
 */
export function waysAtCharacter(target, seat, options, choose) {
  const { listed } = seat.board;
  const list = waysAt(target, seat, options, choose);
  const reach = listed ? "act" : "reach that far";
  if (!list) {
    return el("p", { class: "muted" }, `None of your ${theme.agents} can ${reach} this turn.`);
  }
  const href = `/calculator/seat?quarry=${encodeURIComponent(target.id)}`;
  const marks = { class: "button", href, "data-keeps-link": true, target: "_blank" };
  return [list, !listed && el("a", marks, "Plan it over several turns")];
}
