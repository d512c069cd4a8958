/** Showing an invitation to one side of a raid. It stays the same until it is used or replaced. */

import { api } from "../../static/api.js";
import { el } from "../../static/dom.js";
import { keep, recall } from "../../static/kept.js";
import { shareCard } from "../../static/share.js";
import { button, dialog } from "../../static/ui.js";

/** Kept for an invitation's own page, so that its giver does not use it up. */
export const MADE_HERE = "made here";

/**
 * @param {string} name The raid's.
 * @param {"raiders" | "sentries"} side
 * @param {boolean} [afresh] End the invitation that was shown before.
 */
export async function invite(name, side, afresh = false) {
  const kept = `invitation ${side} ${name}`;
  const before = afresh ? "" : (recall(kept) ?? "");
  const body = { name, holder: side, shown: before };
  const { link } = await api("POST /api/raids/links", { body });
  keep(kept, link);
  keep(MADE_HERE, true, link.split("#")[1]);
  const caption = `${name}: an invitation for the ${side}`;
  const once =
    "This invitation works once. Whoever accepts it gets a link of his own, " +
    `which ends any earlier link for the ${side}.`;
  const replace = async () => {
    await invite(name, side, true);
    shown.close();
  };
  const shown = dialog(
    caption,
    await shareCard(link, caption),
    el("p", { class: "muted small" }, once),
    el(
      "div",
      { class: "row" },
      button("Done", () => shown.close(), { class: "primary" }),
      link === before && button("End it, and make another", replace, { class: "quiet" }),
    ),
  );
}
