/** What is being drawn. It is kept on this device, and each change can be undone. */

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
   * @param {string} name What it is kept under.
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
   * Put these parts in the place of its own. What they leave alone is shared with earlier steps.
   * @param {Partial<Value>} parts
   */
  change(parts) {
    this.#past = [...this.#past.slice(-MOST_UNDONE), this.value];
    this.#undone = [];
    this.#become({ ...this.value, ...parts });
  }

  buttons() {
    return [
      button("Undo", () => this.#step(false), { disabled: !this.#past.length, "data-key": "undo" }),
      button("Redo", () => this.#step(true), {
        disabled: !this.#undone.length,
        "data-key": "redo",
      }),
    ];
  }

  /**
   * Have `look` see each value that stays long enough, one at a time, until the server answers.
   * @param {(value: Value) => Promise<unknown>} look
   */
  follow(look) {
    /** @type {Value | undefined} */
    let seen;
    let busy = false;
    const catchUp = async () => {
      if (busy || seen === this.value) return;
      [busy, seen] = [true, this.value];
      try {
        await look(seen);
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
    this.#become(value);
  }

  /** @param {Value} value */
  #become(value) {
    this.value = value;
    if (!keep(this.name, value))
      toast("This device cannot keep the draft. Save it before you leave.");
    this.dispatchEvent(new Event("change"));
  }
}
