/**
 * Keeps the files on the device, and answers in a server's place.
 *
 * The build puts `BUILD` above this. Each file is kept under its digest, and a version looks only
 * for its own. So an update that breaks off changes nothing, and fetches only what is new.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope);
const NAME = `arcani ${ROOT.pathname}`;
const FILES = new Map(Object.entries(BUILD.files));
const AT_ONCE = 6;
const PATIENCE_MS = 120_000;

worker.addEventListener("install", (event) => event.waitUntil(fetchAll()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOldFiles()));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data === "update" ? worker.skipWaiting() : worker.clients.claim()),
);
worker.addEventListener("fetch", (event) => {
  const response = answer(event.request);
  if (response) event.respondWith(response);
});

/** @param {string} path */
function keyOf(path) {
  return `${ROOT}${path}?${FILES.get(path)?.digest}`;
}

async function fetchAll() {
  const news = new BroadcastChannel(`${NAME} download`);
  const total = [...FILES.values()].reduce((sum, { size }) => sum + size, 0);
  let [got, told] = [0, 0];
  const count = (/** @type {number} */ bytes) => {
    got += bytes;
    if (got - told < total / 100) return;
    told = got;
    news.postMessage(got / total);
  };
  const largestFirst = [...FILES].sort(([, one], [, other]) => other.size - one.size);
  const left = largestFirst.values();
  const fetchSome = async () => {
    for (const [path] of left) await file(path, count);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetchSome));
}

/**
 * Return a file from the cache, or else download it, check its digest and cache it.
 * @param {string} path
 * @param {(bytes: number) => void} count
 */
async function file(path, count = () => {}) {
  const { digest, size, type } = BUILD.files[path];
  const cache = await caches.open(NAME);
  const kept = await cache.match(keyOf(path));
  if (kept) {
    count(size);
    return kept;
  }
  const reader = (await fetch(keyOf(path), { cache: "no-store" })).body?.getReader();
  const pieces = [];
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    pieces.push(read.value);
    count(read.value.length);
  }
  const content = new Blob(pieces);
  const found = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  if (Array.from(found, (byte) => byte.toString(16).padStart(2, "0")).join("") !== digest) {
    throw new Error(`${path} is not this version's.`);
  }
  const response = new Response(content, { headers: { "Content-Type": type } });
  await cache.put(keyOf(path), response.clone());
  return response;
}

async function deleteOldFiles() {
  const cache = await caches.open(NAME);
  const ours = new Set([...FILES.keys()].map(keyOf));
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
  if (origin !== ROOT.origin) return;
  // The app's pages name their scripts from the site's root, and those requests come here too.
  const within = pathname.startsWith(ROOT.pathname) ? [pathname.slice(ROOT.pathname.length)] : [];
  const paths = [...within, pathname.slice(1)];
  const kept = paths.find((path) => FILES.has(path));
  if (kept) return file(kept);
  if (destination === "iframe") return fromPython(`/${paths[0]}${search}`);
  if (pathname.startsWith("/pictures/") && destination === "image") return fromPython(pathname);
  if (destination !== "document") return;
  if (!paths[0]) return file("index.html");
  const page = `/${paths[0]}`;
  if (!BUILD.pages.includes(page)) return;
  return Response.redirect(`${ROOT}?${new URLSearchParams({ at: page + search })}${hash}`);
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
