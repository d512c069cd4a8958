/** The document that is being edited. It is kept on this device, and each change can be undone. */

import { ApiError } from "../../static/api.js";
import { keep } from "../../static/kept.js";
import { button, toast } from "../../static/ui.js";

const MOST_UNDONE = 100;
const RETRY_MS = 2_000;

/** @template {object} Value */
export class Draft extends EventTarget {
  /** @type {Value[]} */
  #past = [];
  /** @type {Value[]} */
  #undone = [];

  /**
   * @param {string} name Its key in the device's storage.
   * @param {Value} value
   */
  constructor(name, value) {
    super();
    this.name = name;
    this.value = value;
    keep(name, value);
    addEventListener("keydown", (event) => {
      const typing = /** @type {Element} */ (event.target).closest("input, textarea, dialog");
      if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      this.#step(event.shiftKey);
    });
  }

  /**
   * Replace some top-level keys, as one step that can be undone.
   * @param {Partial<Value>} parts
   */
  change(parts) {
    this.#past = [...this.#past.slice(-MOST_UNDONE), this.value];
    this.#undone = [];
    this.#set({ ...this.value, ...parts });
  }

  undo() {
    this.#step(false);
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
      [busy, seen] = [true, this.value];
      try {
        await check(seen);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.passing) seen = await new Promise((rested) => setTimeout(rested, RETRY_MS));
        else toast(error.message, "bad");
      } finally {
        busy = false;
      }
      catchUp();
    };
    this.addEventListener("change", catchUp);
    catchUp();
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
    this.value = value;
    if (!keep(this.name, value))
      toast("This device cannot keep the draft. Save it before you leave.");
    this.dispatchEvent(new Event("change"));
  }
}
