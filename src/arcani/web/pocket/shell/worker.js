/** Runs Arcani, away from the page so that a bot's thinking freezes nothing. */

import { NAME } from "./root.js";
import { forgetMemory, startPython } from "./runtime.js";
import { Storage } from "./storage.js";

const otherTabs = new BroadcastChannel(NAME);

class SharedStorage extends Storage {
  /** @param {Uint8Array} image */
  async save(image) {
    let outcome = await super.save(image);
    if (outcome === "full" && (await forgetMemory())) outcome = "overtaken"; // so it is tried again
    if (outcome === "saved") {
      otherTabs.postMessage("saved");
      postMessage({ is: "saved" });
    }
    return outcome;
  }
}

/** @param {unknown} cause */
function fail(cause) {
  postMessage({ is: "failure", words: String(cause) });
}

async function serve() {
  const python = await startPython((words, share) => postMessage({ is: "progress", words, share }));
  const bridge = python.runPython("lambda storage: bridge.Bridge(app, storage)")(
    new SharedStorage(),
  );
  const catchUp = async () => {
    const trouble = await bridge.catch_up();
    if (trouble) fail(trouble);
    return !trouble;
  };
  if (!(await catchUp())) return;
  otherTabs.onmessage = catchUp;

  self.onmessage = async ({ data: { is, number, method, address, headers, body } }) => {
    if (is === "hang-up") return bridge.hang_up(number);
    try {
      const answer = await bridge.answer(number, method, address, headers, body);
      postMessage({ is: "answer", number, answer });
    } catch (error) {
      console.error(error);
      postMessage({ is: "answer", number });
    }
  };
  postMessage({ is: "started" });
}

serve().catch((error) => {
  fail(`Arcani could not start in this browser. ${error}`);
  return forgetMemory(); // in case that is the cause
});
