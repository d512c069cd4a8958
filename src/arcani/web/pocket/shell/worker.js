/** Runs Arcani, away from the page so that a bot's thinking freezes nothing. */

import { NAME } from "./root.js";
import { forgetMemory, startPython } from "./runtime.js";

const otherTabs = new BroadcastChannel(NAME);

/** The page's `Storage`, which must not run in a worker. Python makes one call at a time. */
class SharedStorage {
  /** @type {(reply: { result?: unknown, error?: string }) => void} Takes the page's reply. */
  hear = () => {};

  load() {
    return this.#ask({ is: "load" });
  }

  /** @param {Uint8Array} image */
  async save(image) {
    let outcome = await this.#ask({ is: "save", image }, [image.buffer]);
    if (outcome === "full" && (await forgetMemory())) outcome = "overtaken"; // so it is tried again
    if (outcome === "saved") {
      otherTabs.postMessage("saved");
      postMessage({ is: "saved" });
    }
    return outcome;
  }

  /**
   * @param {object} message
   * @param {Transferable[]} transfer
   */
  #ask(message, transfer = []) {
    return new Promise((done, fail) => {
      this.hear = ({ result, error }) => (error ? fail(new Error(error)) : done(result));
      postMessage(message, { transfer });
    });
  }
}

/** @param {unknown} cause */
function fail(cause) {
  postMessage({ is: "failure", words: String(cause) });
}

/**
 * @param {any} bridge
 * @param {Record<string, unknown>} request
 */
async function answerRequest(bridge, { number, method, address, headers, body }) {
  try {
    const answer = await bridge.answer(number, method, address, headers, body);
    postMessage({ is: "answer", number, answer });
  } catch (error) {
    console.error(error);
    postMessage({ is: "answer", number });
  }
}

async function serve() {
  const python = await startPython((words, share) => postMessage({ is: "progress", words, share }));
  const storage = new SharedStorage();
  const bridge = python.runPython("lambda storage: bridge.Bridge(app, storage)")(storage);
  self.onmessage = ({ data }) => {
    if (data.is === "storage") storage.hear(data);
    else if (data.is === "hang-up") bridge.hang_up(data.number);
    else answerRequest(bridge, data);
  };

  const catchUp = async () => {
    const trouble = await bridge.catch_up();
    if (trouble) fail(trouble);
    return !trouble;
  };
  if (!(await catchUp())) return;
  otherTabs.onmessage = catchUp;
  postMessage({ is: "started" });
}

serve().catch((error) => {
  fail(`Arcani could not start in this browser. ${error}`);
  return forgetMemory(); // in case that is the cause
});
