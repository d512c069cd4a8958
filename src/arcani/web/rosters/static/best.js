/** Who is best for this? */

import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { button } from "../../static/ui.js";
import { checkScreen } from "./check.js";
import { firstAttempt, options } from "./options.js";
import { figureButton, fold, unpublished } from "./parts.js";
import { go, redraw } from "./screens.js";
import { roster } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { ActionTried, ActionView } from "#routes" */

/** @returns {Screen} */
export function bestScreen() {
  return () => {
    const actions = roster.rules.actions.map((action) =>
      button(action.name, () => go(rankingScreen(action)), { "data-key": action.key }),
    );
    return {
      title: "Who is best for this?",
      body: el("div", { class: "halves at-hand" }, actions),
    };
  };
}

/**
 * @param {ActionView} action
 * @returns {Screen}
 */
function rankingScreen(action) {
  const changing = fold(action.spoken);
  let attempt = firstAttempt(action, roster.rules.language);
  const choose = (/** @type {Partial<ActionTried>} */ changes) => {
    attempt = { ...attempt, ...changes };
    return redraw();
  };
  return async () => {
    const ranking = await api("GET /api/rosters/mine/best", attempt);
    const { needed, allowed } = options(attempt, roster.figures, choose);
    const rows = ranking.map(({ figure, odds }) =>
      figureButton(
        figure,
        () => go(checkScreen(figure, odds.attempt)),
        el("span", { class: "lines number" }, [
          el("b", { class: "needs" }, odds.chance),
          el("span", { class: "small" }, odds.needs),
          unpublished(odds),
        ]),
      ),
    );
    const body = [
      needed,
      allowed.length > 0 && changing("Change the terms", allowed),
      rows.length ? el("div", { class: "figures" }, rows) : el("p", {}, "Nobody may try this."),
    ];
    return { above: "Best for", title: action.name, body };
  };
}
