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
worker.addEventListener("activate", (event) => event.waitUntil(clearAway()));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data === "update" ? worker.skipWaiting() : worker.clients.claim()),
);
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(`${ROOT.origin}/`)) event.respondWith(answer(event.request));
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
  const left = FILES.keys();
  const fetchSome = async () => {
    for (const path of left) await file(path, count);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetchSome));
}

/**
 * From the device, or else from the web host if it has just this version of it.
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

async function clearAway() {
  const cache = await caches.open(NAME);
  const ours = new Set([...FILES.keys()].map(keyOf));
  for (const { url } of await cache.keys()) {
    if (!ours.has(url) && !url.endsWith(`?${BUILD.id}`)) await cache.delete(url);
  }
}

/** @param {Request} request */
function answer(request) {
  const { pathname, search, hash } = new URL(request.url);
  // The app's pages name their scripts from the site's root, and those requests come here too.
  const outside = FILES.has(pathname.slice(1)) || !pathname.startsWith(ROOT.pathname);
  const within = pathname.slice(ROOT.pathname.length);
  const path = outside && !FILES.has(within) ? pathname.slice(1) : within;
  if (FILES.has(path)) return file(path);
  if (request.destination !== "document") return fromPython(`/${path}${search}`);
  if (!path) return file("index.html");
  return Response.redirect(`${ROOT}?${new URLSearchParams({ at: `/${path}${search}` })}${hash}`);
}

/**
 * Any open tab can answer, since all read the same storage. One out of sight may be asleep.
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
