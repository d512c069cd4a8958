/** The kingdom's deals on the order sheet: those that are made, and a dialog for each kind. */

import { el, fill } from "../../../static/dom.js";
import { drafted } from "../../../static/drafts.js";
import { ask, button, field, toast } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { gold } from "../map/board.js";
import { raidBinds } from "./raid.js";
import { oneLine, subjectInWords } from "./words.js";

/** @import { OpenDeal } from "#routes" */
/** @import { Order, Seat } from "./seat.js" */

const DOSSIER_LENGTH = document.querySelector("meta[name=dossier-length]")?.getAttribute("content");

/**
 * What each is called, what it asks for, and how it reads once made.
 * @returns {Record<string, { title: string, asks: string, told: (aim: string, sum: string, text: string) => string }>}
 */
const wordings = () => ({
  give: {
    title: `Give ${theme.gold}`,
    asks: "To",
    told: (aim, sum) => `Give ${sum} ${theme.gold} to ${aim}`,
  },
  share: { title: "Share sightings", asks: "With", told: (aim) => `Share sightings with ${aim}` },
  bounty: {
    title: "Offer a bounty",
    asks: "On",
    told: (aim, sum) => `${sum} ${theme.gold} on ${aim}`,
  },
  frame: {
    title: `Frame ${theme.a_kingdom}`,
    asks: "Leave clues to",
    told: (aim) => `Frame ${aim}`,
  },
  plant: {
    title: "Plant a false dossier",
    asks: "About",
    told: (aim, _, text) => `Plant on ${aim}: ${text}`,
  },
  unplant: {
    title: "Take back a false dossier",
    asks: "About",
    told: (aim) => `Take back the false dossier on ${aim}`,
  },
  release: { title: "Release a prisoner", asks: "Whom", told: (aim) => `Release ${aim}` },
  raid: {
    title: "Play a raid",
    asks: "Whose mission",
    told: (aim) => `Play ${aim}'s mission as a raid`,
  },
  vote: { title: "Vote to end", asks: "End it", told: (aim) => `Vote to end it ${named(aim)}` },
  concede: { title: "Concede", asks: "", told: () => "Concede as this turn ends" },
});

/** @param {string} choice */
function named(choice) {
  if (choice === "standings") return "on the standings";
  return choice === "draw" ? "as a draw" : subjectInWords(choice);
}

/** @param {Pick<Order, "order" | "fee">} deal */
function parts({ order, fee }) {
  const [verb, ...rest] = order.split(" ");
  const words = (fee ? rest.slice(0, -1) : rest).join(" ");
  const [aim, text = ""] = verb === "plant" ? words.split(/: *(.*)/) : [words];
  return { verb, aim, text };
}

/** @param {Pick<Order, "order" | "fee">} deal */
function inWords(deal) {
  const { verb, aim, text } = parts(deal);
  return (
    wordings()[verb]?.told(verb === "vote" ? aim : named(aim), gold(deal.fee), text) ?? deal.order
  );
}

/** @param {Seat} seat */
export function dealsMade(seat) {
  const { deals } = seat;
  const line = (/** @type {Order} */ deal) => {
    const others = deals.filter((one) => one !== deal).map(({ order }) => order);
    const words = inWords(deal);
    const cancel = () => seat.setDeals(`cancelling “${words}”`, others);
    return el(
      "li",
      { class: "row spread given" },
      el(
        "span",
        {},
        el("b", {}, words),
        deal.fault && el("em", { class: "unwell" }, ` ${deal.fault}`),
        deal.unsent && el("em", {}, " · not sent yet"),
      ),
      !(raidBinds(seat) && parts(deal).verb === "raid") &&
        button("Cancel", cancel, { class: "quiet", "aria-label": `Cancel: ${words}` }),
    );
  };
  return deals.length ? [el("ul", { class: "bare", "aria-label": "Deals" }, deals.map(line))] : [];
}

/** @param {Seat} seat */
export function dealsOnOffer(seat) {
  const open = seat.board.deals.filter(({ verb }) => !(verb === "raid" && raidBinds(seat)));
  const buttons = open.map((deal) =>
    button(wordings()[deal.verb].title, () => offer(seat, deal), { "data-key": deal.verb }),
  );
  if (!buttons.length) return [];
  const about = "They use up nobody's order, and take effect as the turn resolves.";
  return [
    el("h2", {}, "Deals"),
    el("p", { class: "muted small" }, about),
    el("div", { class: "row" }, buttons),
  ];
}

/**
 * The button for a deal on one subject, if that deal can be made.
 * @param {Seat} seat
 * @param {string} verb
 * @param {string} choice
 */
export function dealButton(seat, verb, choice, caption = wordings()[verb].title) {
  const deal = seat.board.deals.find((one) => one.verb === verb && one.choices.includes(choice));
  // A new deal would drop those on a typed sheet that is still unread.
  if (!deal || seat.sheet.unread) return undefined;
  return button(caption, () => offer(seat, { ...deal, choices: [choice] }));
}

/**
 * @param {Seat} seat
 * @param {OpenDeal} kind
 */
function offer(seat, { verb, about, choices, least_gold: least }) {
  const { seen, deals } = seat;
  const { title, asks } = wordings()[verb];
  const options = choices.map((value) => el("option", { value }, named(value)));
  const aim = el("select", { name: "aim", required: true }, options);
  const sum = el("input", { type: "number", name: "gold", required: true, min: least ?? 0 });
  const planting = verb === "plant";
  const text = el("textarea", { name: "text", required: true, rows: 4, maxlength: DOSSIER_LENGTH });
  // A kingdom has one vote, frame and raid, and one deal of any other kind on each subject.
  const once = ["vote", "frame", "raid", "concede"].includes(verb);
  const replaced = () =>
    deals.find((one) => parts(one).verb === verb && (once || parts(one).aim === aim.value));
  const instead = el("p", { class: "notice small", role: "status" });
  const warn = () => {
    const old = replaced();
    const planted = planting && seat.board.planted.find((one) => one.about === aim.value);
    const words = old ? inWords(old) : planted && `“${planted.text}”`;
    fill(instead, words && `In place of: ${words}`);
  };
  aim.addEventListener("change", warn);
  warn();
  const save = async () => {
    const fee = least ? sum.valueAsNumber : 0;
    const what = planting ? `${aim.value}: “${oneLine(text.value)}”` : aim.value;
    const order = [verb, what, fee].filter(Boolean).join(" ");
    const others = deals.filter((one) => one !== replaced());
    const words = inWords({ order, fee });
    const saved = await seat.setDeals(words, [...others.map((one) => one.order), order], seen);
    toast(
      `${planting ? "The false dossier" : words}: ${saved ? "saved" : "kept, and will be sent"}.`,
    );
  };
  const purse = `You have ${gold(seat.sheet.left)} ${theme.gold} left after your fees.`;
  drafted(
    `${verb} ${seen.opening.turn} ${choices.length > 1 ? "" : choices}`,
    ask(
      title,
      title,
      save,
      el("p", {}, about),
      choices.length > 0 && field(asks, aim),
      instead,
      planting && field("What it says", text, "Write it as the referee would. A spy cannot tell."),
      least !== null && field(theme.Gold, sum, `At least ${gold(least)}. ${purse}`),
    ),
  );
}
