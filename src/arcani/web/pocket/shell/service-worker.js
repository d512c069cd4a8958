/**
 * Keeps the files on the device, and answers in a server's place.
 *
 * The build puts `BUILD` and `fetching.js` above this.
 * Each file is kept under its digest, and a version looks only
 * for its own. So an update that breaks off changes nothing, and fetches only what is new.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope);
const NAME = `arcani ${ROOT.pathname}`;
const PATIENCE_MS = 120_000;
const BY_DIGEST = /^\?[0-9a-f]{64}$/; // a page that is fetching a version's files
const CLEARED = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
  <title>Arcani</title><h1>Arcani needs a signal</h1>
  <p>This browser has cleared some of Arcani's own files, which are kept apart from your games.
  Find a signal and <a href="">try again</a>, and they will be fetched back.`;
const store = new FileStore(ROOT, NAME, BUILD.files);

// The page has usually fetched them already. This worker must not take over until all are here.
worker.addEventListener("install", (event) => event.waitUntil(store.fetchMissing()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOldFiles()));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data === "update" ? worker.skipWaiting() : worker.clients.claim()),
);
worker.addEventListener("fetch", (event) => {
  const response = answer(event.request);
  if (response) event.respondWith(response);
});

async function deleteOldFiles() {
  const cache = await caches.open(NAME);
  const ours = new Set(Object.keys(BUILD.files).map((path) => store.keyOf(path)));
  for (const { url } of await cache.keys()) {
    if (!ours.has(url) && !url.endsWith(`?${BUILD.id}`)) await cache.delete(url);
  }
}

/**
 * Answer a request. One that is not Arcani's gets nothing, and goes on to the web host.
 * @param {Request} request
 */
function answer({ url, destination }) {
  const { origin, pathname, search, hash } = new URL(url);
  if (origin !== ROOT.origin || BY_DIGEST.test(search)) return;
  // The app's pages name their scripts from the site's root, and those requests come here too.
  const within = pathname.startsWith(ROOT.pathname) ? [pathname.slice(ROOT.pathname.length)] : [];
  const paths = [...within, pathname.slice(1)];
  const kept = paths.find((path) => Object.hasOwn(BUILD.files, path));
  if (destination === "document" && ["", "index.html"].includes(paths[0])) return start();
  if (kept) return store.file(kept);
  if (destination === "iframe") return fromPython(`/${paths[0]}${search}`);
  if (pathname.startsWith("/pictures/") && destination === "image") return fromPython(pathname);
  if (destination !== "document") return;
  const page = `/${paths[0]}`;
  if (!BUILD.pages.includes(page)) return;
  return Response.redirect(`${ROOT}?${new URLSearchParams({ at: page + search })}${hash}`);
}

/**
 * Give the shell's page, if every file is still here. Otherwise step aside, so that this becomes
 * a first visit, which fetches what is missing of whichever version the web host has by now.
 */
async function start() {
  if (!(await store.missing()).length) return store.file("index.html");
  const listed = await fetch(new URL("files.json", ROOT), { cache: "no-store" }).catch(() => null);
  if (!listed?.ok) return asPage(CLEARED);
  await worker.registration.unregister();
  return asPage("<script>location.reload()</script>");
}

/** @param {string} markup */
function asPage(markup) {
  return new Response(markup, { headers: { "Content-Type": "text/html" } });
}

/**
 * Get a page from Python. Every open tab is asked, since one out of sight may be asleep.
 * @param {string} address
 */
async function fromPython(address) {
  const windows = await worker.clients.matchAll({ type: "window" });
  const tabs = windows.filter((one) => one.frameType !== "nested");
  const [status, given, body] = await new Promise((done, fail) => {
    for (const tab of tabs) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => done(data);
      tab.postMessage(address, [port2]);
    }
    setTimeout(fail, PATIENCE_MS);
  });
  const headers = new Headers(given);
  const policy = headers.get("Content-Security-Policy") ?? "";
  headers.set("Content-Security-Policy", policy.replace("ancestors 'none'", "ancestors 'self'"));
  headers.delete("X-Frame-Options");
  return new Response(body, { status, headers });
}
