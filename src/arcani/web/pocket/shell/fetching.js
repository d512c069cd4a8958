/** The files of one version, in the browser's cache. The page and the service worker both use it. */

/** @typedef {Record<string, { digest: string, size: number, type: string }>} Listed By path. */

const AT_ONCE = 6;
const BUFFER_BYTES = 1 << 18;

export class FileStore {
  /**
   * @param {URL} root
   * @param {string} name The cache's.
   * @param {Listed} listed
   */
  constructor(root, name, listed) {
    this.root = root;
    this.name = name;
    this.listed = listed;
  }

  /** @param {string} path */
  keyOf(path) {
    return `${this.root}${path}?${this.listed[path].digest}`;
  }

  /** The paths that are not in the cache. */
  async missing() {
    const kept = new Set((await (await caches.open(this.name)).keys()).map(({ url }) => url));
    return Object.keys(this.listed).filter((path) => !kept.has(this.keyOf(path)));
  }

  /** @param {(share: number) => void} progress */
  async fetchMissing(progress = () => {}) {
    const sizeOf = (/** @type {string} */ path) => this.listed[path].size;
    const paths = (await this.missing()).sort((one, other) => sizeOf(other) - sizeOf(one));
    const total = paths.reduce((sum, path) => sum + sizeOf(path), 0);
    let got = 0;
    const count = (/** @type {number} */ bytes) => {
      got += bytes;
      progress(got / total);
    };
    const left = paths.values();
    const fetchSome = async () => {
      for (const path of left) await this.#fetch(path, count);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, fetchSome));
  }

  /**
   * Return a file, which is fetched again if it has been cleared.
   * @param {string} path
   */
  async file(path) {
    const cache = await caches.open(this.name);
    return (await cache.match(this.keyOf(path))) ?? this.#fetch(path, () => {});
  }

  /**
   * Download a file, check its digest and cache it, unless another tab or worker has done so first.
   * @param {string} path
   * @param {(bytes: number) => void} count
   * @returns {Promise<Response>}
   */
  async #fetch(path, count) {
    const [key, { digest, size, type }] = [this.keyOf(path), this.listed[path]];
    return navigator.locks.request(key, async () => {
      const cache = await caches.open(this.name);
      const kept = await cache.match(key);
      if (kept) {
        count(size);
        return kept;
      }
      const content = new Uint8Array(size);
      await readInto(content, await fetch(key, { cache: "no-store" }), count);
      if ((await digestOf(content)) !== digest) throw new Error(`${path} is not this version's.`);
      const response = () => new Response(content, { headers: { "Content-Type": type } });
      await cache.put(key, response());
      return (await cache.match(key)) ?? response();
    });
  }
}

/**
 * Read a body into place, and return its length. It throws if the body does not fit.
 * @param {Uint8Array} place
 * @param {Response} response
 * @param {(bytes: number) => void} count
 */
export async function readInto(place, { body }, count = () => {}) {
  const next = readerOf(/** @type {ReadableStream} */ (body));
  let at = 0;
  for (let piece = await next(); piece?.length; piece = await next()) {
    place.set(piece, at);
    at += piece.length;
    count(piece.length);
  }
  return at;
}

/**
 * Read a stream through one buffer if the browser can, since an idle worker never frees old ones.
 * @param {ReadableStream} stream
 * @returns {() => Promise<Uint8Array | undefined>}
 */
function readerOf(stream) {
  try {
    const reader = stream.getReader({ mode: "byob" });
    /** @type {Uint8Array<ArrayBuffer> | undefined} */
    let piece = new Uint8Array(BUFFER_BYTES);
    return async () => {
      piece = piece && (await reader.read(new Uint8Array(piece.buffer))).value;
      return piece;
    };
  } catch {
    const reader = stream.getReader();
    return async () => (await reader.read()).value;
  }
}

/** @param {BufferSource} content */
async function digestOf(content) {
  const found = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(found, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
