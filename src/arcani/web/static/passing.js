/** One device that is passed round. What it shows in secret must not outlast its holder's turn. */

const otherTabs = new BroadcastChannel("arcani passing");

/** Tell this device's other tabs that it has changed hands. */
export function announcePass() {
  otherTabs.postMessage("passed");
}

/** @param {(event: Event) => unknown} act Called when another tab says that the device has changed hands. */
export function whenPassed(act) {
  otherTabs.addEventListener("message", act);
}

/** @param {(event: Event) => unknown} act Called when the page goes out of sight, and anyone may return to it. */
export function whenOutOfSight(act) {
  document.addEventListener("visibilitychange", (event) => document.hidden && act(event));
  addEventListener("pagehide", act);
}
