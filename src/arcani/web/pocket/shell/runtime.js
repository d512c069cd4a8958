/**
 * Starting Python with Arcani loaded. That is slow, so it is done once for each version, and
 * Python's memory is then saved on the device. A later start only reads it back.
 */

import { readMemory, savedMemory, streamOf } from "./memory.js";
import { NAME, ROOT } from "./root.js";

const RUNTIME = new URL("runtime/", ROOT);
const SITE = "/site";

/** @typedef {any} Pyodide */
/** @typedef {{ id: string, compiled: string }} Build `compiled` is the path of Pydantic's core. */

/** @type {Promise<Build>} */
const thisBuild = fetch(new URL("build.json", RUNTIME)).then((answer) => answer.json());
// The service worker clears away whatever has no current mark after its `?`.
const keys = thisBuild.then(({ id }) =>
  ["memory", "header", "files"].map((part) => `${RUNTIME}${part}?${id}`),
);

/**
 * Start Python, from saved memory if there is any. Its globals are `bridge` and `app`.
 * @param {(words: string, share: number) => void} progress
 * @returns {Promise<Pyodide>}
 */
export async function startPython(progress) {
  const cache = await caches.open(NAME);
  const [memory, header, files] = await Promise.all((await keys).map((key) => cache.match(key)));
  if (memory && header && files) {
    try {
      const [python, bundle] = await Promise.all([resume(memory, header), files.arrayBuffer()]);
      return unpackFiles(new Uint8Array(bundle), python);
    } catch (error) {
      console.warn("The saved memory is of no use, so it is made again.", error);
    }
  }
  return startAfresh(cache, progress);
}

/** Delete the saved memory to make room. Gives whether there was any. */
export async function forgetMemory() {
  const cache = await caches.open(NAME);
  return (await Promise.all((await keys).map((key) => cache.delete(key)))).includes(true);
}

/**
 * @param {Response} memory
 * @param {Response} header
 */
function resume(memory, header) {
  return load({ _loadSnapshot: header.arrayBuffer() }, (module) => readMemory(memory, module));
}

/**
 * @param {Cache} cache
 * @param {(words: string, share: number) => void} progress
 */
async function startAfresh(cache, progress) {
  const step = (/** @type {string} */ words, /** @type {number} */ share) =>
    progress(`Setting up, just this once: ${words}…`, share);
  step("starting Python", 0.05);
  const python = await load({ _makeSnapshot: true });

  step("unpacking", 0.25);
  const bundle = await decompressBundle(python);
  unpackFiles(bundle, python);

  step("loading the libraries", 0.35);
  python.runPython(`import sys; sys.path.append("${SITE}"); import fastapi, sqlalchemy`);
  step("reading the rules", 0.55);
  python.runPython("from arcani.web.pocket import bridge");
  step("trying the dice", 0.75);
  python.runPython("app = bridge.prepare()");

  const parts = [...savedMemory(python), new Response(streamOf(bundle))];
  // With no room for them, every start is as slow as this one.
  const kept = (await keys).map((key, n) => cache.put(key, parts[n]));
  await Promise.all(kept).catch(forgetMemory);
  return python;
}

/**
 * Load Pyodide. Pydantic's core is linked before Python starts, since saved memory works only if
 * compiled code lies at the same address as before.
 * @param {object} options
 * @param {(module: any) => Promise<void>} [fill] Writes to its memory before Python starts.
 * @returns {Promise<Pyodide>}
 */
async function load(options, fill) {
  const compiled = `${SITE}/${(await thisBuild).compiled}`;
  const [{ loadPyodide }, { default: create }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(`${RUNTIME}${name}`)),
  );
  const createPyodideModule = async (/** @type {any} */ settings) => {
    const locateFile = (/** @type {string} */ path) =>
      RUNTIME + (path === compiled ? "pydantic-core.wasm" : path);
    const module = await create(
      Object.assign(settings, { dynamicLibraries: [compiled], locateFile }),
    );
    await fill?.(module);
    return module;
  };
  return loadPyodide({ indexURL: RUNTIME.href, createPyodideModule, ...options });
}

/**
 * Decompress the bundle, which comes as four bytes of its length and then in xz.
 * @param {Pyodide} python
 */
async function decompressBundle(python) {
  const packed = await (await fetch(new URL("arcani.bin", RUNTIME))).arrayBuffer();
  const bundle = new Uint8Array(new DataView(packed).getUint32(0));
  // With `canOwn` each array is the file itself, so nothing is copied.
  python.FS.writeFile("/tmp/packed", new Uint8Array(packed, 4), { canOwn: true });
  python.FS.writeFile("/tmp/bundle", bundle, { canOwn: true });
  python.runPython(`
    import lzma, shutil
    with lzma.open("/tmp/packed") as packed, open("/tmp/bundle", "r+b") as bundle:
        shutil.copyfileobj(packed, bundle)`);
  for (const name of ["packed", "bundle"]) python.FS.unlink(`/tmp/${name}`);
  return bundle;
}

/**
 * Write the bundle's files to Python's file system, which saved memory does not include.
 * @param {Uint8Array} bundle A line of JSON with each file's size by its path, and then the files.
 * @param {Pyodide} python
 */
function unpackFiles(bundle, python) {
  let at = bundle.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  const folders = Object.keys(sizes).map((path) => path.replace(/[^/]*$/, ""));
  for (const folder of new Set(folders)) python.FS.mkdirTree(`${SITE}/${folder}`);
  for (const [path, size] of Object.entries(sizes)) {
    python.FS.writeFile(`${SITE}/${path}`, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
  return python;
}
