/** Choosing the kingdom's shield. */

import { api } from "../../../static/api.js";
import { el, parsed, svg } from "../../../static/dom.js";
import { outbox, send } from "../../../static/outbox.js";
import { button, dialog } from "../../../static/ui.js";

/** @import { Shield } from "#routes" */

const ROUTE = "PUT /api/campaigns/seat/shield";

export async function chooseShield() {
  const shields = await api("GET /api/campaigns/seat/shields");
  const option = (/** @type {Shield} */ { art, about, bearer }, /** @type {number} */ shield) => {
    const choose = async () => {
      await send("your shield", ROUTE, {
        body: { shield },
      });
      shown.close();
    };
    const picture = svg("svg", { viewBox: "-7 -8.5 14 18", "aria-hidden": true }, parsed(art));
    const label = bearer ? `${about}, borne by ${bearer}` : about;
    return button(picture, choose, {
      "aria-label": label,
      title: label,
      disabled: Boolean(bearer),
    });
  };
  const shown = dialog(
    "Your shield",
    el("div", { class: "shields" }, shields.map(option)),
    button("Cancel", () => shown.close()),
  );
}

outbox.addEventListener("saved", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.change.route === ROUTE) location.reload();
});
