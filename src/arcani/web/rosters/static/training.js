/** Choosing a figure's first skills. A tap counts at once; the server adds what each level gains. */

import { api } from "../../static/api.js";
import { el, fill } from "../../static/dom.js";
import { attempt, button } from "../../static/ui.js";
import { inputOf, numberField, textField } from "./fields.js";
import { touched } from "./forms.js";
import { counted, fold, gainLines, loading } from "./parts.js";
import { draw } from "./screens.js";
import { lookUp, roster } from "./state.js";

/** @import { PurchaseView } from "#routes" */
/** @typedef {Record<string, number>} Skills */

/**
 * Build the part of a form in which skills are chosen. Call `update` whenever it is drawn.
 * @param {{ skills: Skills, points: number, language: string }} first
 * @param {string} help On his points.
 */
export function training(first, help) {
  const { level_cost: cost, top_level: top } = roster.rules;
  const start = [
    numberField("Points", "points", { value: first.points, help }),
    textField("Own language", "language", { value: first.language, required: true }),
  ];
  const anotherField = textField("Another language", "another");
  const [points, own, another] = [...start, anotherField].map(inputOf);
  const purse = el("p", { class: "purse", role: "status" });
  const [plain, tongues] = [0, 1].map(() => el("ul", { class: "bare offers" }));
  const chosen = { skills: first.skills, languages: /** @type {string[]} */ ([]) };
  /** @type {PurchaseView[]} */
  let offers = [];

  /** Return the chosen levels, without any in what is now his own language. */
  function skills() {
    const language = own.value.trim().toLowerCase();
    const held = Object.entries(chosen.skills).filter(
      ([skill, level]) => level > 0 && skill.split(":")[1]?.toLowerCase() !== language,
    );
    return Object.fromEntries(held);
  }

  const spent = () => Object.values(skills()).reduce((sum, level) => sum + level * cost, 0);
  const trained = () => ({ skills: skills(), points: points.valueAsNumber, language: own.value });
  const asked = () => ({ ...trained(), points: spent(), languages: chosen.languages });

  function update() {
    const { answer, refusal } = lookUp("POST /api/rosters/mine/preview", { body: asked() });
    offers = answer?.purchases ?? offers;
    const left = (points.valueAsNumber || 0) - spent();
    const rows = (/** @type {boolean} */ spoken) =>
      offers.filter(({ skill }) => skill.includes(":") === spoken).map((one) => row(one, left));
    fill(purse, refusal ?? pointsLeft(left));
    fill(plain, offers.length || refusal ? rows(false) : el("li", {}, loading()));
    fill(tongues, rows(true));
  }

  /**
   * @param {PurchaseView} offer
   * @param {number} left
   */
  function row(offer, left) {
    const { skill, name } = offer;
    const level = skills()[skill] ?? 0;
    const step = (/** @type {string} */ sign, /** @type {string} */ label, by = 1) => {
      const barred = by > 0 ? level >= top || left < cost : level === 0;
      const press = () => {
        chosen.skills = { ...chosen.skills, [skill]: level + by };
        touched(purse);
        draw();
      };
      return button(sign, press, { "aria-label": label, "data-key": label, disabled: barred });
    };
    const gains = level < top ? gainLines(offer) : el("span", { class: "small" }, "The highest.");
    const stale = offer.level !== level + 1;
    return el(
      "li",
      { class: "beside" },
      el("span", { class: stale ? "lines stale" : "lines" }, el("strong", {}, name), gains),
      el("span", { class: "stepper" }, [
        step("−", `Less ${name}`, -1),
        el("b", {}, level),
        step("+", `More ${name}`),
      ]),
    );
  }

  async function offerAnother() {
    const languages = [...chosen.languages, another.value];
    await api("POST /api/rosters/mine/preview", { body: { ...asked(), languages } }); // or refuses
    chosen.languages = languages;
    another.value = "";
    touched(another);
    draw();
  }

  // Not on `change`, which comes as a tap takes the focus, and would take its button away.
  for (const input of [points, own]) input.addEventListener("input", draw);
  const onEnter = attempt(offerAnother);
  another.addEventListener("keydown", (event) => event.key === "Enter" && onEnter(event));

  const fields = [
    fold()("Starting points and own language", start),
    purse,
    plain,
    el("h2", {}, "Languages"),
    el(
      "p",
      { class: "muted small" },
      "Read can be taken only now. So can Speak, unless it is local.",
    ),
    tongues,
    el("div", { class: "beside" }, anotherField, button("Offer it", offerAnother)),
  ];
  return { fields, chosen, update, trained };
}

/** @param {number} left */
function pointsLeft(left) {
  if (left < 0) return `That is ${counted(-left, "point")} too many.`;
  return left ? `${counted(left, "point")} to spend now, or to keep.` : "Every point is spent.";
}
