/**
 * The database's file in IndexedDB, as numbered blocks and a head. A change writes the blocks that
 * differ and a new head, in one transaction.
 *
 * Use this from the page, never from a worker. WebKit keeps a transaction open if its worker is
 * ended, or if its page is put aside for the Back button, and every later write then waits for it.
 * Only a page is told that it is being left, and so can abort first.
 */

import { NAME } from "./root.js";

const BLOCK = 32 * 1024;
const STORE = "database";
const HEAD = "head";

/** @typedef {{ revision: string, size: number }} Head */
/** @type {Head} */
const EMPTY = { revision: "", size: 0 };

/** @type {Set<IDBTransaction>} */
const underWay = new Set();
let timesLeft = 0;

addEventListener("pagehide", () => {
  timesLeft++;
  for (const transaction of underWay) {
    try {
      transaction.abort();
    } catch {
      // It is committing, which needs nothing more from this page.
    }
  }
});

export class Storage {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;
  /** @type {{ revision: string, image: Uint8Array } | undefined} What this tab knows is stored. */
  #known;

  /**
   * The stored file, or nothing if this tab has read or saved just that one already.
   * @returns {Promise<Uint8Array<ArrayBuffer> | undefined>}
   */
  async load() {
    const leftBefore = timesLeft;
    try {
      return await this.#read();
    } catch (error) {
      if (timesLeft === leftBefore) throw error;
      return this.load(); // leaving aborted it, and Back has brought the page here again
    }
  }

  async #read() {
    const store = (await this.#begin("readonly")).objectStore(STORE);
    /** @type {Head} */
    const { revision, size } = (await result(store.get(HEAD))) ?? EMPTY;
    if (revision === this.#known?.revision) return undefined;
    const image = new Uint8Array(size);
    const blocks = await result(store.getAll(IDBKeyRange.bound(0, Infinity)));
    for (const [number, block] of blocks.entries()) image.set(block, number * BLOCK);
    this.#known = { revision, image };
    return image;
  }

  /**
   * @param {Uint8Array} image
   * @returns {Promise<"saved" | "overtaken" | "full" | "failed">}
   */
  async save(image) {
    const [known, leftBefore] = [this.#known, timesLeft];
    this.#known = undefined;
    try {
      const transaction = await this.#begin("readwrite");
      const store = transaction.objectStore(STORE);
      const head = (await result(store.get(HEAD))) ?? EMPTY;
      if (!known || head.revision !== known.revision) return "overtaken";

      const [revision, count] = [crypto.randomUUID(), Math.ceil(image.length / BLOCK)];
      await commit(transaction, () => {
        for (let number = 0; number < count; number++) {
          const block = blockOf(image, number);
          if (!same(block, blockOf(known.image, number))) store.put(block.slice(), number);
        }
        store.delete(IDBKeyRange.bound(count, Infinity));
        store.put({ revision, size: image.length }, HEAD);
      });
      this.#known = { revision, image };
      return "saved";
    } catch (error) {
      if (timesLeft !== leftBefore) return "overtaken"; // so the change is made again after Back
      return Object(error).name === "QuotaExceededError" ? "full" : "failed";
    }
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    // Strict means on the disk, and not only handed to the system.
    const begin = (/** @type {IDBDatabase} */ one) =>
      tracked(one.transaction(STORE, mode, { durability: "strict" }));
    try {
      this.#connection ??= connect();
      return begin(await this.#connection);
    } catch {
      this.#connection = connect(); // a phone may close it while the page is in the background
      return begin(await this.#connection);
    }
  }
}

/**
 * Keep a transaction in `underWay` until it ends.
 * @param {IDBTransaction} transaction
 */
function tracked(transaction) {
  underWay.add(transaction);
  for (const end of ["complete", "abort"])
    transaction.addEventListener(end, () => underWay.delete(transaction));
  return transaction;
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return result(opening);
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function result(request) {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

/**
 * Run `write` and wait for the commit. If any of it fails, nothing is stored.
 * @param {IDBTransaction} transaction
 * @param {() => void} write
 */
function commit(transaction, write) {
  return new Promise((done, fail) => {
    transaction.oncomplete = done;
    transaction.onabort = () => fail(transaction.error);
    try {
      write();
    } catch (error) {
      fail(error);
      transaction.abort();
    }
  });
}

/**
 * @param {Uint8Array} image
 * @param {number} number
 */
function blockOf(image, number) {
  return image.subarray(number * BLOCK, (number + 1) * BLOCK);
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
function same(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}
