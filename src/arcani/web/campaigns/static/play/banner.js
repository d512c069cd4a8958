/** The head of the player's page: the campaign, how its turn stands, the purse and Ready. */

import { byId, el, fill } from "../../../static/dom.js";
import { POCKET } from "../../../static/site.js";
import { deadlineInWords } from "../../../static/time.js";
import { ask, steadyButton } from "../../../static/ui.js";
import { theme } from "../../../static/wording.js";
import { arms, gold } from "../map/board.js";
import { battleAwaits } from "./battles.js";

/** @import { Seat } from "./seat.js" */

/** @param {Seat} seat */
export function drawBanner(seat) {
  const { board, status, sheet, ready } = seat;
  const standing = [status.kingdom, `Turn ${status.turn}`, progress(seat)];
  const marks = { id: "ready", "aria-pressed": ready };
  document.title = `${status.kingdom}, turn ${status.turn} · ${board.title}`;
  fill(byId("own-arms"), arms(board, status.kingdom));
  fill(byId("heading"), board.title);
  fill(byId("subheading"), standing.filter(Boolean).join(" · "));
  fill(byId("deadline"), !POCKET && status.deadline && deadlineInWords(status.deadline));
  byId("purse").hidden = !board.switches.treasuries;
  fill(byId("purse"), el("b", {}, gold(sheet.left)), el("small", {}, ` ${theme.gold} left`));
  fill(byId("readiness"), seat.playing && steadyButton("ready", "Ready", () => flip(seat), marks));
}

/** @param {Seat} seat */
function flip(seat) {
  const { seen, ready, sheet } = seat;
  if (ready || sheet.orders.length || sheet.unread) return seat.setReady(!ready);
  const warning = `Everyone will rest on turn ${seen.opening.turn}, which may resolve at once.`;
  const rest = () => seat.setReady(true, seen);
  return ask("Ready with no orders?", "Let them rest", rest, el("p", {}, warning));
}

/** @param {Seat} seat */
function progress(seat) {
  const { kingdom, kingdoms, over } = seat.status;
  const awaited = Object.keys(kingdoms).filter((k) => kingdoms[k] === "awaited" && k !== kingdom);
  if (over) return "the game is over";
  if (battleAwaits(seat)) return "a battle awaits";
  if (kingdoms[kingdom] === "computer") return "a bot plays unless you do";
  if (!seat.ready) return "";
  if (!seat.status.ready) return "sending Ready";
  if (!awaited.length) return seat.board.for_one ? "resolving" : "awaiting the host";
  return `awaiting ${awaited.length > 2 ? `${awaited.length} ${theme.kingdoms}` : awaited.join(" and ")}`;
}
