/** Who is best for this? */

import { el } from "../../static/dom.js";
import { button } from "../../static/ui.js";
import { checkScreen } from "./check.js";
import { firstAttempt, options } from "./options.js";
import { figureButton, fold, loading, unpublished } from "./parts.js";
import { draw, go } from "./screens.js";
import { lookUp, roster } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { ActionTried, ActionView, Ranked } from "#routes" */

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
    draw();
  };
  /** @type {Ranked[] | undefined} */
  let ranking;
  return () => {
    const { answer, refusal } = lookUp("GET /api/rosters/mine/best", attempt);
    ranking = refusal ? [] : (answer ?? ranking);
    const { needed, allowed } = options(attempt, roster.figures, choose);
    const rows = (ranking ?? []).map(({ figure, odds }) =>
      figureButton(
        figure,
        () => go(checkScreen(figure.id, odds.attempt, odds)),
        el("span", { class: "lines number" }, [
          el("b", { class: "needs" }, odds.chance),
          el("span", { class: "small" }, odds.needs),
          unpublished(odds),
        ]),
      ),
    );
    const nobody = ranking ? el("p", {}, refusal ?? "Nobody may try this.") : loading();
    const body = [
      needed,
      allowed.length > 0 && changing("Change the terms", allowed),
      rows.length
        ? el("div", { class: answer ? "figures" : "figures stale", inert: !answer }, rows)
        : nobody,
    ];
    return { above: "Best for", title: action.name, body };
  };
}
