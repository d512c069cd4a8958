/** Typing or pasting a whole order sheet. One that is refused later comes back to the box. */

import { ApiError } from "../../../static/api.js";
import { el } from "../../../static/dom.js";
import { drafted, endDraft } from "../../../static/drafts.js";
import { discard, refused, supersede, unsent } from "../../../static/outbox.js";
import { ask, button, field, inform, toast } from "../../../static/ui.js";
import { ORDERS } from "./seat.js";
import { linesOf, wordsIn, wordsOf } from "./words.js";

/** @import { Change } from "../../../static/outbox.js" */
/** @import { OrdersChange, Seat } from "./seat.js" */

const DRAFT = "sheet";
const TYPED = "the typed orders";
const HELP = "One order a line, as in “Wulfram: poison Edeco”. These replace all your orders.";

/** @param {Seat} seat */
export function typeButton(seat) {
  return button("Type or paste", () => typeOrders(seat), { class: "quiet", "data-key": "type" });
}

/**
 * Say that a typed sheet was refused, that only the server can tell what is on it, or what it dropped.
 * @param {Seat} seat
 */
export function typedNotice(seat) {
  const sheet = unsavedSheet(seat);
  if (!sheet) return droppedNotice(seat);
  const words = sheet.refusal
    ? `Your typed orders for turn ${sheet.given.body.turn} were not applied.`
    : "Your typed orders will be read when they are sent. They replace all earlier orders.";
  const open = button(sheet.refusal ? "Mend them" : "Show them", () => typeOrders(seat));
  const tone = sheet.refusal ? "bad" : "";
  return el("div", { class: `notice row spread ${tone}` }, el("span", {}, words), open);
}

/** @param {Seat} seat */
function droppedNotice(seat) {
  const items = seat.dropped.map((line) => el("li", {}, line));
  if (!items.length) return;
  const words = el("div", {}, "Your typed orders dropped these:", el("ul", {}, items));
  const close = button("OK", () => seat.forgetDropped());
  return el("div", { class: "notice row spread", role: "status" }, words, close);
}

/**
 * The latest typed sheet, if it was refused or is still unread.
 * @param {Seat} seat
 */
function unsavedSheet(seat) {
  const waiting = unsent(ORDERS).filter(({ given }) => seat.isOpen(given.body));
  const last = [...refused(ORDERS), ...waiting].findLast(({ what }) => what === TYPED);
  const { text, seen } = /** @type {OrdersChange} */ (last?.given.body ?? {});
  return last && (last.refusal || !wordsIn(text, seen)) ? last : undefined;
}

/** @param {Seat} seat */
function typeOrders(seat) {
  let { seen } = seat;
  const unsaved = unsavedSheet(seat);
  const plain = { name: "sheet", rows: 9, spellcheck: "false", autocapitalize: "off" };
  const box = el(
    "textarea",
    plain,
    unsaved?.given.body.text ?? linesOf(wordsOf(seat.sheet.orders)),
  );
  const save = async () => {
    const before = [...refused(ORDERS), ...unsent(ORDERS)].filter(({ what }) => what === TYPED);
    try {
      const saved = await seat.replace(TYPED, box.value, seen, true);
      before.forEach(supersede);
      toast(saved ? "Saved." : "Kept, and will be sent.");
    } catch (error) {
      // The player has been told, so saving again is meant for the sheet as it stands.
      const clash = error instanceof ApiError && error.status === 409 && seat.isOpen(seen.opening);
      if (clash) seen = seat.seen;
      throw error;
    }
  };
  const shown = ask(
    `Orders for turn ${seen.opening.turn}`,
    "Save orders",
    save,
    unsaved && aboutUnsaved(seat, unsaved, () => shown.close()),
    field("Orders", box, HELP),
  );
  // A refused sheet has a Discard button of its own, which throws away its mending too.
  drafted(DRAFT, shown, { occasion: JSON.stringify(seen.opening), discardable: !unsaved?.refusal });
}

/**
 * Say why a sheet is back in the box, and which later orders saving it would drop.
 * @param {Seat} seat
 * @param {Change<typeof ORDERS>} sheet
 * @param {() => void} close
 */
function aboutUnsaved(seat, sheet, close) {
  const { body } = sheet.given;
  const later = Object.entries(seat.seen.words).filter(
    ([name, words]) => !(sheet.refusal && seat.isOpen(body) && words === body.seen?.[name]),
  );
  const since = linesOf(Object.fromEntries(later));
  const drop = () => {
    discard(sheet);
    endDraft(DRAFT);
    close();
  };
  return [
    sheet.refusal &&
      el(
        "div",
        { class: "notice row spread" },
        el("span", { class: "small" }, `This sheet was not applied. ${sheet.refusal}`),
        button("Discard it", drop),
      ),
    since && el("p", { class: "notice small" }, `Given since, and not on this sheet:\n${since}`),
  ];
}

/** @param {string[]} lines Those of a saved sheet that were not taken for orders. */
export function showPassedOver(lines) {
  if (!lines.length) return;
  const words = "These lines were not taken for orders, and nothing will come of them:";
  const items = lines.map((line) => el("li", {}, line));
  inform("Saved, with lines passed over", el("p", {}, words), el("ul", {}, items));
}
