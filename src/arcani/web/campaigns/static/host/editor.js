/** Edits on the Full map. Each names only what changes, and the turn that the host saw. */

import { el } from "../../../static/dom.js";
import { drafted } from "../../../static/kept.js";
import { send } from "../../../static/outbox.js";
import { field, form, toast } from "../../../static/ui.js";
import { capitalised, gold } from "../map/board.js";
import { askWithDraft } from "./changes.js";
import { campaign } from "./paths.js";

/** @import { DeadCharacter, FullBoard, Piece } from "#routes" */

const HEALTH = ["good", "weary", "exhausted", "light", "serious", "critical", "dead"];
/** @type {Record<string, string>} */
const HELP = { at: "A hex, like 0503.", base: "A place, or a legion of his kingdom." };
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
    const what = `${name}: ${changed.map((pair) => pair.join(" ")).join(", ")}`;
    const values = { name, kingdom, ...Object.fromEntries(changed) };
    await editOne(what, rank ? "characters" : "legions", values, turn);
    done();
  };
  const fields = Object.entries(shown).map(([key, value]) =>
    field(capitalised(key), control(key, value), HELP[key]),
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

/** @param {FullBoard} board */
export function editTreasury({ gold: treasuries, turn }) {
  const kingdoms = Object.entries(treasuries).map(([name, held]) => [name, `${gold(held)} gold`]);
  const kingdom = picker("kingdom", kingdoms);
  const sum = el("input", { name: "gold", type: "number", min: 0, required: true });
  const submit = () => {
    const values = { name: kingdom.value, gold: sum.valueAsNumber };
    return editOne(`${values.name}: ${gold(values.gold)} gold`, "kingdoms", values, turn);
  };
  const fields = [field("Kingdom", kingdom), field("Gold", sum, "All that it is to have.")];
  askWithDraft("Set a treasury", "Make the change", submit, fields);
}

/** @param {FullBoard} board */
export function editOwner({ places, gold: treasuries, turn }) {
  const held = places.map(({ name, owner }) => [name, owner ?? "neutral"]);
  const owners = [...Object.keys(treasuries), "neutral"].map((name) => [name]);
  const [place, owner] = [picker("place", held), picker("owner", owners)];
  const submit = () => {
    const values = { name: place.value, owner: owner.value };
    return editOne(`${values.name}: owner ${values.owner}`, "places", values, turn);
  };
  const fields = [field("Place", place), field("New owner", owner)];
  askWithDraft("Give a place", "Make the change", submit, fields);
}

/**
 * @param {string} name
 * @param {string[][]} choices Each is a value, and perhaps a note on it.
 */
function picker(name, choices) {
  const options = choices.map(([value, note]) =>
    el("option", { value }, note ? `${value} (${note})` : value),
  );
  return el("select", { name, required: true }, el("option", { value: "" }, "Choose"), options);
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
 * The host never sees the text that is written here, so a refusal names no line of it.
 * @param {string} what
 * @param {string} table
 * @param {Record<string, unknown>} values
 * @param {number} turn
 */
function editOne(what, table, values, turn) {
  const lines = Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  return edit(what, [`[[${table}]]`, ...lines].join("\n"), turn).catch((refusal) => {
    refusal.message = refusal.message.replace(/^line \d+: /gm, "");
    throw refusal;
  });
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
