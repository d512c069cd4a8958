/** The host's list of rosters. */

import { api, watch } from "../../static/api.js";
import { askToBringIn } from "../../static/bringing.js";
import { byId, el, fill } from "../../static/dom.js";
import { drafted } from "../../static/drafts.js";
import { readable } from "../../static/files.js";
import { outbox, send, unsent } from "../../static/outbox.js";
import { showLink } from "../../static/share.js";
import { goTo, POCKET } from "../../static/site.js";
import { ask, button, steadyButton, toast } from "../../static/ui.js";
import { fileField, numberField, textField } from "./fields.js";
import { counted, fold } from "./parts.js";
import { pointsQuestion } from "./points.js";

/** @import { RosterListed } from "#routes" */

const DELETE = "DELETE /api/rosters";

/** @type {RosterListed[] | undefined} */
let listed;

function draw() {
  if (!listed) return;
  const going = unsent(DELETE).map(({ given }) => given.name);
  const rosters = listed.filter(({ name }) => !going.includes(name));
  fill(byId("rosters"), rosters.length ? rosters.map(card) : el("p", {}, "There are none yet."));
}

/** @param {RosterListed} roster */
function card({ name, figures, has_link, has_opponent_link }) {
  /**
   * @param {string} caption
   * @param {() => unknown} action
   * @param {string} [style]
   */
  const tool = (caption, action, style) =>
    steadyButton(`${caption} ${name}`, caption, action, { class: style });
  const linked = POCKET ? "" : has_link ? "Its link is out." : "No link yet.";
  const held = `${counted(figures, "figure")}. ${linked}`;
  const links = [
    tool("Player's link", () => handOut(name, false, has_link), has_link ? "" : "primary"),
    tool("Opponent's link", () => handOut(name, true, has_opponent_link)),
  ];
  return el(
    "section",
    { class: "card stack", "aria-label": name },
    el("h2", {}, name),
    el("p", { class: "muted" }, held),
    el(
      "div",
      { class: "row" },
      POCKET ? tool("Open", () => open(name), "primary") : links,
      tool("Delete", () => remove(name, figures), "quiet"),
    ),
  );
}

/** @param {string} name */
async function open(name) {
  const { rosters } = await api("GET /api/pocket");
  goTo(rosters.find((roster) => roster.name === name)?.link ?? "/");
}

/**
 * @param {string} name
 * @param {boolean} opponent
 * @param {boolean} replaces
 */
async function handOut(name, opponent, replaces) {
  const issue = async () => {
    const { link } = await api("POST /api/rosters/links", { body: { name, opponent } });
    await showLink(link, opponent ? `${name}, for an opponent` : name);
  };
  const too = opponent ? "" : " So will any opponent's link.";
  const warning = el("p", {}, `The link that is out now will stop working at once.${too}`);
  if (replaces) ask("Replace the link?", "Replace it", issue, warning);
  else await issue();
}

/**
 * @param {string} name
 * @param {number} figures
 */
function remove(name, figures) {
  const gone = () => send(`Delete ${name}`, DELETE, { name, figures });
  const warning = el("p", {}, "Its figures, log and links go with it. This cannot be undone.");
  ask(`Delete ${name}?`, "Delete it", gone, warning);
}

function create() {
  const points = pointsQuestion();
  const upload = async (/** @type {FormData} */ data) => {
    for (const [name, value] of [...data]) {
      if (!(value instanceof File ? value.name : value)) data.delete(name);
    }
    const { name, imported } = await api("POST /api/rosters", { body: await readable(data) });
    toast(`Started ${name}. ${imported}`);
  };
  const dialog = ask(
    "New roster",
    "Create",
    (data) => upload(data).catch(points.ask),
    textField("Name", "name", { required: true }),
    fileField("Figures", "figures", { help: "A CSV, xlsx or ods file, if the player has one." }),
    points.element,
    fold()(
      "Languages, points and house rules",
      textField("Own language", "language", { help: "Left empty, it is Albion." }),
      textField("Local languages", "local", { help: "With commas. Else Catalucia's." }),
      numberField("Starting points", "points", { required: false }),
      fileField("House rules", "rules", { help: "A TOML file. The roster keeps its own copy." }),
    ),
  );
  drafted("new roster", dialog);
}

function bringIn() {
  const upload = async (/** @type {FormData} */ body) => {
    const { name, text } = await api("POST /api/rosters/whole", { body });
    toast(`${name}: ${text}`);
  };
  const name = textField("Name", "name", { help: "Give another to keep both." });
  askToBringIn("Bring in a whole roster", "The file that its page saved", upload, name);
}

fill(
  byId("tools"),
  button("New roster", create, { class: "primary" }),
  button("Bring in a whole roster", bringIn),
);
outbox.addEventListener("change", draw);
outbox.addEventListener("saved", (event) => {
  const { route, given } = /** @type {CustomEvent} */ (event).detail.change;
  if (route === DELETE) listed = listed?.filter(({ name }) => name !== given.name);
});
watch("GET /api/rosters", {}, (answer) => {
  listed = answer;
  draw();
});
