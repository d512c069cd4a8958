/** Edits on the Full map. Each names only what changes, and the turn that the host saw. */

import { el } from "../../../static/dom.js";
import { drafted } from "../../../static/kept.js";
import { send } from "../../../static/outbox.js";
import { field, form, toast } from "../../../static/ui.js";
import { capitalised } from "../map/board.js";
import { askWithDraft } from "./changes.js";
import { campaign } from "./paths.js";

/** @import { DeadCharacter, Piece } from "#routes" */

const HEALTH = ["good", "weary", "exhausted", "light", "serious", "critical", "dead"];
const EXAMPLE = '[[kingdoms]]\nname = "Franks"\ngold = 12000';

/**
 * A form for the usual edits, which writes the same text that a file would hold.
 * @param {Partial<Piece> & Partial<DeadCharacter>} piece
 * @param {number} turn
 * @param {() => void} done
 */
export function editForm({ name, kingdom, rank, level, health, base, at }, turn, done) {
  const shown = rank ? { health, base, ...(level ? { level } : { rank }) } : { at };
  const submit = async (/** @type {FormData} */ data) => {
    const changed = Object.entries(shown).flatMap(([key, was]) => {
      const value = typeof was === "number" ? Number(data.get(key)) : data.get(key);
      return value === was ? [] : [[key, value]];
    });
    const lines = [["name", name], ["kingdom", kingdom], ...changed].map(
      ([key, value]) => `${key} = ${JSON.stringify(value)}`,
    );
    const what = `${name}: ${changed.map((pair) => pair.join(" ")).join(", ")}`;
    await edit(what, [rank ? "[[characters]]" : "[[legions]]", ...lines].join("\n"), turn);
    done();
  };
  const fields = Object.entries(shown).map(([key, value]) =>
    field(capitalised(key), control(key, value)),
  );
  const made = form(submit, ...fields, el("button", { class: "primary" }, "Make the change"));
  return drafted(`${campaign} edit ${kingdom}/${name}`, made);
}

/**
 * @param {string} name
 * @param {string | number | undefined} value
 */
function control(name, value) {
  const state = (/** @type {string} */ one) =>
    el("option", { value: one, selected: one === value }, capitalised(one));
  if (name === "health") return el("select", { name }, HEALTH.map(state));
  const type = typeof value === "number" ? "number" : "text";
  return el("input", { name, value, type, required: true });
}

/** @param {number} turn */
export function writeEdit(turn) {
  const text = el("textarea", {
    name: "changes",
    rows: 9,
    required: true,
    spellcheck: "false",
    placeholder: EXAMPLE,
  });
  const help =
    "Kingdoms, places, legions, characters and sightings, as in a scenario. Name only what changes.";
  const submit = () => edit(`The edit ${text.value}`, text.value, turn);
  askWithDraft("Edit the world", "Make the change", submit, field("Changes", text, help));
}

/**
 * @param {string} what
 * @param {string} changes
 * @param {number} turn
 */
async function edit(what, changes, turn) {
  const made = await send(what, "POST /api/host/campaigns/{campaign}/secrets/edits", {
    campaign,
    body: { changes, turn },
  });
  if (made) toast("Changed. Whoever can see it has been told.");
}
