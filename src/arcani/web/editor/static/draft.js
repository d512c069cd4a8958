/** The document that is being edited. It is kept on this device, and each change can be undone. */

import { ApiError } from "../../static/api.js";
import { el, fill } from "../../static/dom.js";
import { draftNotice } from "../../static/drafts.js";
import { keep, recall } from "../../static/kept.js";
import { persistently } from "../../static/retry.js";
import { ask, button, toast } from "../../static/ui.js";

const MOST_UNDONE = 100;

/** @type {(one: unknown, other: unknown) => boolean} */
const equal = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @template {object} Value */
export class Draft extends EventTarget {
  /** @type {Value[]} */
  #past = [];
  /** @type {Value[]} */
  #undone = [];

  /**
   * @param {string} name Its key in the device's storage.
   * @param {Value} value It is kept from its first change on.
   * @param {object} [origin] What it was made from, which is kept beside it.
   */
  constructor(name, value, origin) {
    super();
    this.name = name;
    this.value = value;
    this.origin = origin;
    addEventListener("keydown", (event) => {
      const typing = /** @type {Element} */ (event.target).closest("input, textarea, dialog");
      if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      this.#step(event.shiftKey);
    });
    addEventListener("storage", () => this.#adoptKept());
  }

  /**
   * Replace some top-level keys, as one step that can be undone.
   * @param {Partial<Value>} parts
   */
  change(parts) {
    this.#remember();
    this.#set({ ...this.value, ...parts });
  }

  undo() {
    this.#step(false);
  }

  /**
   * If the device has a draft from an earlier visit, say so until the next change.
   * @param {Element} holder
   * @param {Partial<Value>} [stale] That draft's changes, if they are only offered and not on show.
   */
  announce(holder, stale) {
    if (!recall(this.name)) return;
    const discard = () =>
      stale ? forget(this.name) : this.askToDiscard().addEventListener("close", show);
    const show = () => fill(holder, draftNotice(discard, stale && (() => this.change(stale))));
    show();
    this.addEventListener("change", () => fill(holder), { once: true });
  }

  /** Once the host confirms it, forget the draft and open the page afresh. */
  askToDiscard() {
    const discard = () => {
      forget(this.name);
      location.reload();
    };
    return ask("Discard the draft?", "Discard it", discard, el("p", {}, "This cannot be undone."));
  }

  /** The Undo and Redo buttons. */
  buttons() {
    return [
      button("Undo", () => this.undo(), { disabled: !this.#past.length, "data-key": "undo" }),
      button("Redo", () => this.#step(true), {
        disabled: !this.#undone.length,
        "data-key": "redo",
      }),
    ];
  }

  /**
   * Call `check` with the latest value after each change, one call at a time.
   * A call that fails for want of a network is made again.
   * @param {(value: Value) => Promise<unknown>} check
   */
  follow(check) {
    /** @type {Value | undefined} */
    let seen;
    let busy = false;
    const catchUp = async () => {
      if (busy || seen === this.value) return;
      busy = true;
      try {
        await persistently(() => {
          seen = this.value;
          return check(seen);
        });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        toast(error.message, "bad");
      } finally {
        busy = false;
      }
      catchUp();
    };
    this.addEventListener("change", catchUp);
    catchUp();
  }

  /** Take in what another window has made of this draft, or the next change here would erase it. */
  #adoptKept() {
    const kept = recall(this.name);
    const sameOrigin = equal(originOf(this.name), this.origin ?? null);
    if (!kept || !sameOrigin || equal(kept, this.value)) return;
    this.#remember();
    this.#show(kept); // storing it again could overwrite the other window's next change
  }

  /** Make the present value the one that Undo brings back. */
  #remember() {
    this.#past = [...this.#past.slice(-MOST_UNDONE), this.value];
    this.#undone = [];
  }

  /** @param {boolean} forward */
  #step(forward) {
    const [from, to] = forward ? [this.#undone, this.#past] : [this.#past, this.#undone];
    const value = from.pop();
    if (!value) return;
    to.push(this.value);
    this.#set(value);
  }

  /** @param {Value} value */
  #set(value) {
    keep(originName(this.name), this.origin ?? null);
    if (!keep(this.name, value))
      toast("This device cannot keep the draft. Save it before you leave.");
    this.#show(value);
  }

  /** @param {Value} value */
  #show(value) {
    this.value = value;
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {string} name A draft's. Return what the kept one was made from, or null. */
export function originOf(name) {
  return recall(originName(name));
}

/** @param {string} name A draft's. */
export function forget(name) {
  for (const part of [name, originName(name)]) keep(part, null);
}

/** @param {string} name */
function originName(name) {
  return `${name} from`;
}
