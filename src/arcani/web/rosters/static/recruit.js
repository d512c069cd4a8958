/** Creating figures. The server says after each tap what else is legal, and why the rest is not. */

import { api } from "../../static/api.js";
import { el, fill } from "../../static/dom.js";
import { attempt, button, field, form } from "../../static/ui.js";
import { descriptionFields, nameInput, numberInput, submit } from "./editing.js";
import { counted, fold, gainLines } from "./parts.js";
import { home, tell } from "./screens.js";
import { once, roster } from "./state.js";

/** @import { Screen } from "./screens.js" */
/** @import { PurchaseView } from "#routes" */
/** @typedef {Record<string, number>} Skills */

/** @returns {Screen} */
export function recruitScreen() {
  const send = once("POST /api/rosters/mine/figures");
  const { rules } = roster;
  const points = numberInput("points", rules.starting_points, 0);
  const own = el("input", { name: "language", value: rules.language, required: true });
  const another = el("input", { autocomplete: "off" });
  const purse = el("p", { class: "purse", role: "status" });
  const [plain, tongues] = [0, 1].map(() => el("ul", { class: "bare offers" }));
  /** @type {{ skills: Skills, languages: string[] }} */
  let chosen = { skills: {}, languages: [] };

  /** @param {Partial<typeof chosen>} changes */
  async function preview(changes) {
    const wanted = { ...chosen, ...changes };
    const body = { ...wanted, points: points.valueAsNumber, language: own.value };
    const { points: left, purchases } = await api("POST /api/rosters/mine/preview", { body });
    chosen = wanted;
    const shared = sharedReason(purchases);
    const row = (/** @type {PurchaseView} */ purchase) => stepper(purchase, shared, setLevel);
    fill(purse, shared ?? `${counted(left, "point")} to spend now, or to keep.`);
    fill(plain, purchases.filter(({ skill }) => !skill.includes(":")).map(row));
    fill(tongues, purchases.filter(({ skill }) => skill.includes(":")).map(row));
  }

  /**
   * @param {string} skill
   * @param {number} level
   */
  function setLevel(skill, level) {
    const levels = Object.entries({ ...chosen.skills, [skill]: level });
    return preview({ skills: Object.fromEntries(levels.filter(([, each]) => each > 0)) });
  }

  async function offerAnother() {
    await preview({ languages: [...chosen.languages, another.value] });
    another.value = "";
  }

  const review = attempt(() => preview({}));
  points.addEventListener("change", review);
  own.addEventListener("change", review);
  // Enter here means this language, not the whole form.
  const onEnter = attempt(offerAnother);
  another.addEventListener("keydown", (event) => event.key === "Enter" && onEnter(event));

  const usual = `The roster's usual is ${rules.starting_points} (${rules.starting_points_origin}).`;
  const name = nameInput();
  const add = (/** @type {FormData} */ data) =>
    tell(send({ ...Object.fromEntries(data), name: name.value, skills: chosen.skills }), home);
  const body = form(
    add,
    el("div", { class: "naming" }, [
      field("Name", name),
      field("How many", numberInput("count", 1, 1)),
    ]),
    fold()("Race, weapon, grade and notes", descriptionFields()),
    fold()("Starting points and own language", [
      field("Points", points, usual),
      field("Own language", own),
    ]),
    purse,
    plain,
    fold()("Speak and Read", tongues, [
      el("div", { class: "beside" }, field("Another language", another), [
        button("Offer it", offerAnother),
      ]),
    ]),
    submit("Add to the roster"),
  );
  return async () => {
    await preview({});
    return { title: "New figures", body, still: true };
  };
}

/**
 * A reason that forbids several purchases alike is given once.
 * @param {PurchaseView[]} purchases
 */
function sharedReason(purchases) {
  const reasons = purchases.map(({ forbidden }) => forbidden);
  return reasons.find((reason, index) => reason && reasons.indexOf(reason) < index) ?? null;
}

/**
 * @param {PurchaseView} purchase
 * @param {string | null} shared
 * @param {(skill: string, level: number) => unknown} setLevel
 */
function stepper(purchase, shared, setLevel) {
  const { skill, name, level: next, forbidden } = purchase;
  /**
   * @param {string} sign
   * @param {string} label
   * @param {number} level
   * @param {boolean} disabled
   */
  const step = (sign, label, level, disabled) =>
    button(sign, () => setLevel(skill, level), {
      "aria-label": label,
      "data-key": label,
      disabled,
    });
  const why = forbidden !== shared && forbidden;
  const lines = [
    el("strong", {}, name),
    why ? el("span", { class: "muted small" }, why) : gainLines(purchase),
  ];
  return el(
    "li",
    { class: "beside" },
    el("span", { class: "lines" }, lines),
    el("span", { class: "stepper" }, [
      step("−", `Less ${name}`, next - 2, next === 1),
      el("b", {}, next - 1),
      step("+", `More ${name}`, next, Boolean(forbidden)),
    ]),
  );
}
