/**
 * The one page that a web host serves. Python takes a while to start, so it lives here, and the
 * app's own pages come and go in a frame.
 */

import { saveFile } from "../../static/saving.js";
import { button } from "./bar.js";
import { noteChange } from "./care.js";
import { cover, uncover } from "./cover.js";
import { isWork } from "./drafts.js";
import { install } from "./installing.js";
import { Python } from "./python.js";
import { remind } from "./reminder.js";
import { ROOT } from "./root.js";
import { Storage } from "./storage.js";

const TOO_OLD =
  "This browser cannot run Arcani with no server. Update it, or open this address in another: " +
  "Chrome, Edge, Firefox or Safari. Some private windows, and the browsers inside chat apps, cannot.";
const NOT_SECURE =
  "Browsers allow a page to work with no signal only if its address begins with https. " +
  "Open this address with https, or ask whoever put it here.";

const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
const done = /** @type {HTMLProgressElement} */ (document.getElementById("done"));
const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));

/** Whether the frame's next page comes from the address bar, and not from a tap. */
let fromAddress = true;

/** What a page in the frame may ask of this one. */
export class Shell {
  /** Goes in front of a page's root-relative address. */
  root = ROOT.href.slice(0, -1);
  cover = cover;

  /** @param {Python} python */
  constructor(python) {
    this.fetch = python.fetch.bind(python);
  }

  /**
   * Take in a new page, and return whether a tap in this tab led to it.
   * @param {Performance} performance The page's own.
   */
  arrive(performance) {
    const [{ type }] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const tapped = !fromAddress && type === "navigate";
    fromAddress = false;
    uncover();
    return tapped;
  }

  /**
   * The address that opens a page afresh, which a web host can serve too.
   * @param {string} path Root-relative.
   */
  addressOf(path) {
    const [page, fragment] = path.split("#");
    const query = page === "/" ? "" : `?at=${encodeURIComponent(page).replaceAll("%2F", "/")}`;
    return `${ROOT}${query}${fragment ? `#${fragment}` : ""}`;
  }

  /**
   * Show the frame, and take its address and title so that a reload comes back to it.
   * @param {string} path
   * @param {string} title
   */
  mirror(path, title) {
    if (location.href !== this.addressOf(path))
      history.replaceState(null, "", this.addressOf(path));
    document.title = frame.title = title;
    document.body.classList.add("open");
  }
}

/**
 * @param {string} words
 * @param {number} [share] From 0 to 1.
 */
function progress(words, share) {
  stage.textContent = words;
  if (share === undefined) done.removeAttribute("value");
  else done.value = share;
}

/** @param {Error} error */
async function fail({ message }) {
  frame.remove();
  document.body.classList.remove("open");
  stage.textContent = message;
  stage.className = "notice bad";
  const ways = document.createElement("p");
  ways.className = "row";
  ways.append(button("Try again", () => location.reload()));
  done.replaceWith(ways);
  const stored = await new Storage().load().catch(() => undefined);
  if (!stored?.length) return;
  const file = new File([stored], "arcani.db");
  ways.append(button("Save what this device holds", () => saveFile(file)));
}

/**
 * The service worker hands over each page and picture that the frame asks for.
 * @param {Python} python
 * @param {MessageEvent} event
 */
async function answerForTheFrame(python, { data: address, ports: [port] }) {
  port.postMessage(await python.answer("GET", address, [["Accept", "text/html"]]));
}

function firstPage() {
  const at = new URLSearchParams(location.search).get("at") ?? "";
  return `${at.startsWith("/") ? at : "/"}${location.hash}`;
}

function showFirstPage() {
  fromAddress = true;
  frame.contentWindow?.location.replace(ROOT + firstPage().slice(1));
}

async function open() {
  if (!isSecureContext) throw new Error(NOT_SECURE);
  const able = navigator.serviceWorker && "WebAssembly" in window && "toSorted" in Array.prototype;
  if (!able) throw new Error(TOO_OLD);
  await install(progress);

  const python = new Python({ progress, saved: changed, fail });
  navigator.serviceWorker.onmessage = (event) => answerForTheFrame(python, event);
  Object.assign(window, { shell: new Shell(python) });
  await python.started;

  showFirstPage();
  frame.addEventListener("load", () => frame.contentWindow?.focus());
  remind(frame);
  // The frame's pages write their drafts, and note a backup, in localStorage.
  addEventListener("storage", ({ key }) => (isWork(key) ? changed() : remind(frame)));
}

function changed() {
  noteChange();
  remind(frame);
}

// The browser's own Print would show only as much of the frame as fits the screen.
addEventListener("beforeprint", () => {
  frame.style.height = `${frame.contentDocument?.documentElement.scrollHeight}px`;
});
addEventListener("afterprint", () => frame.style.removeProperty("height"));
// Another address was typed or followed that differs only after the #, which loads nothing.
addEventListener("hashchange", showFirstPage);

open().catch(fail);
