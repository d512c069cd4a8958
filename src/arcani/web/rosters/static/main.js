/** The roster's page: its figures, and the tabs that lead to the rest. */

import { watch } from "../../static/api.js";
import { el, fill } from "../../static/dom.js";
import { withLink } from "../../static/link.js";
import { goTo } from "../../static/site.js";
import { button } from "../../static/ui.js";
import { bestScreen } from "./best.js";
import { showQuestions } from "./blind.js";
import { figureScreen } from "./figure.js";
import { afterScreen } from "./finish.js";
import { logScreen } from "./log.js";
import { moreScreen } from "./more.js";
import { figureButton, fold } from "./parts.js";
import { recruitScreen } from "./recruit.js";
import { current, draw, go, start } from "./screens.js";
import { adopt, news, roster } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { FigureView } from "#routes" */

const WORTH_A_SEARCH = 12;
const TABS = {
  Figures: figuresScreen,
  Best: bestScreen,
  Finish: afterScreen,
  Log: logScreen,
  More: moreScreen,
};

/**
 * @param {string} tab
 * @param {Screen} screen
 * @returns {Screen}
 */
function tabbed(tab, screen) {
  return () => {
    const bar = Object.entries(TABS).map(([name, open]) =>
      button(name, () => start(tabbed(name, open())), {
        "aria-current": name === tab,
        "data-key": name,
      }),
    );
    return { ...screen(), bar };
  };
}

/** @returns {Screen} */
function figuresScreen() {
  const folded = fold();
  const lists = el("div", { class: "stack" });
  const search = el("input", {
    type: "search",
    placeholder: "Find a figure",
    "aria-label": "Find a figure",
    "data-key": "search",
    oninput: list,
  });

  function list() {
    const wanted = search.value.trim().toLowerCase();
    const found = roster.figures.filter(({ name }) => name.toLowerCase().includes(wanted));
    const [serving, gone] = [true, false].map((is) => found.filter((one) => one.in_play === is));
    fill(lists, cards(serving), gone.length > 0 && folded("Dead and retired", cards(gone)));
  }

  return () => {
    list();
    const { name, figures } = roster;
    const add = button("Add figures", () => go(recruitScreen()), {
      class: !figures.length && "primary large",
      "data-key": "add",
    });
    const raids = { class: "button", href: withLink("/raids") };
    const body = [
      (figures.length > WORTH_A_SEARCH || search.value) && search,
      figures.length ? lists : el("p", { class: "muted" }, "Nobody has joined yet."),
      add,
      figures.length > 0 && el("a", raids, "Play a raid"),
    ];
    return { title: name, body };
  };
}

/** @param {FigureView[]} figures */
function cards(figures) {
  const open = (/** @type {FigureView} */ { id, retired }) =>
    go(figureScreen(id, retired ? "Card" : "Act"));
  return el(
    "div",
    { class: "figures" },
    figures.map((figure) => figureButton(figure, () => open(figure))),
  );
}

news.addEventListener("change", () => {
  document.title = `${roster.name} · Arcani`;
  if (current()) draw();
  else start(tabbed("Figures", figuresScreen()));
  showQuestions();
});
watch("GET /api/rosters/mine", {}, (given) => {
  // Earlier releases led an opponent's link to this page.
  if (given?.read_only) goTo(withLink("/opponent"), { instead: true });
  else adopt(given);
});
