/** Starting from the victim: who could strike at a foreigner, and how. */

import { el } from "../../../static/dom.js";
import { theme } from "../../../static/wording.js";
import { entry, menu, portrait, styleOf } from "../map/board.js";
import { inBrief, share } from "./odds.js";
import { inWords } from "./words.js";

/** @import { Option, Options, Piece } from "#routes" */
/** @import { Seat } from "./seat.js" */

/**
 * @param {Piece} target
 * @param {Seat} seat
 * @param {Options} options
 * @param {(way: { actor: Piece, option: Option }) => unknown} choose
 */
export function waysAt(target, { board, characters }, options, choose) {
  const ways = [];
  for (const actor of characters) {
    for (const option of options.characters[actor.name] ?? []) {
      const aim = option.shape === "character" && option.aims.find(({ aim }) => aim === target.id);
      if (aim) ways.push({ actor, option, chances: aim.chances });
    }
  }
  ways.sort((a, b) => share(b.chances.success ?? "0") - share(a.chances.success ?? "0"));
  const list = menu(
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
  if (!list)
    return el(
      "p",
      { class: "muted" },
      `None of your ${theme.agents} can reach that far this turn.`,
    );
  const href = `/calculator/seat?quarry=${encodeURIComponent(target.id)}`;
  return [
    list,
    el(
      "a",
      { class: "button", href, "data-keeps-link": true, target: "_blank" },
      "Plan it over several turns",
    ),
  ];
}
