/** Getting the files onto the device, and changing to a newer version once all of it is there. */

import { offer } from "./bar.js";
import { FileStore } from "./fetching.js";
import { NAME, ROOT } from "./root.js";

const BROKEN_OFF =
  "Arcani could not be fetched whole. Check the signal and that the device has some room, " +
  "and try again. It goes on from where it stopped.";
const HOUR_MS = 3_600_000;

/**
 * Install the service worker, and resolve once it answers for this page.
 * @param {(words: string, share: number) => void} progress
 */
export async function install(progress) {
  const workers = navigator.serviceWorker;
  const known = await workers.getRegistration(ROOT);
  if (known?.active && known.scope === ROOT.href) {
    await takeOver(known.active);
    return watchForUpdates(known);
  }

  progress("Fetching Arcani: 0%", 0);
  const registration = await fetchLatest((share) =>
    progress(`Fetching Arcani: ${Math.floor(share * 100)}%`, share),
  )
    .then(() => workers.register(new URL("service-worker.js", ROOT)))
    .catch(() => null);
  const worker = registration?.installing ?? registration?.waiting ?? registration?.active;
  if (!registration || !worker || !(await reaches(worker, "activated")))
    throw new Error(BROKEN_OFF);
  await takeOver(worker);
  watchForUpdates(registration);
}

/**
 * Fetch whatever the device lacks of the web host's version. The page does this, since Firefox
 * stops a service worker after a minute, which on a weak signal is not enough for one large file.
 * @param {(share: number) => void} [progress]
 */
async function fetchLatest(progress) {
  const listed = await fetch(new URL("files.json", ROOT), { cache: "no-store" });
  await new FileStore(ROOT, NAME, await listed.json()).fetchMissing(progress);
}

/**
 * Have the worker control this page, as is needed on a first visit and after a forced reload.
 * @param {ServiceWorker} worker
 */
function takeOver(worker) {
  if (navigator.serviceWorker.controller?.scriptURL === worker.scriptURL) return;
  return new Promise((done) => {
    navigator.serviceWorker.addEventListener("controllerchange", done, { once: true });
    worker.postMessage("take over");
  });
}

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdates(registration) {
  // The old version's files are gone by then, in every tab.
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  const offerWhenWhole = async () => {
    const worker = registration.installing;
    if (!worker || !(await reaches(worker, "installed"))) return;
    offer("A new version of Arcani is ready.", "Use it", () => worker.postMessage("update"));
  };
  registration.waiting?.postMessage("update");
  registration.addEventListener("updatefound", offerWhenWhole);
  offerWhenWhole();
  const look = () => update(registration).catch(() => {}); // there may be no signal
  look();
  setInterval(look, HOUR_MS);
}

/** @param {ServiceWorkerRegistration} registration */
async function update(registration) {
  await registration.update();
  if (!registration.installing) return;
  await fetchLatest();
  await registration.update(); // in case the browser has stopped the new worker meanwhile
}

/**
 * Wait for the worker to reach that state. Gives false if it fails first.
 * @param {ServiceWorker} worker
 * @param {ServiceWorkerState} state
 * @returns {Promise<boolean>}
 */
function reaches(worker, state) {
  return new Promise((done) => {
    const look = () => [state, "redundant"].includes(worker.state) && done(worker.state === state);
    worker.addEventListener("statechange", look);
    look();
  });
}
