/**
 * Saving Python's memory and reading it back, a piece at a time. Pyodide's own snapshot is a header
 * and a copy of the whole memory, and a phone has no room for copies. So Pyodide gets only the header.
 *
 * Pyodide marks its snapshots as experimental, so try the pocket's tests on any new version of it.
 */

import { readInto } from "./fetching.js";

const PIECE = 1 << 20;
const SIZES = "Arcani-Sizes";

/**
 * Return the memory and its header. Python must not run until both have been read.
 * @param {any} python
 */
export function savedMemory(python) {
  const module = python._module;
  const memory = module.HEAP8;
  module.HEAP8 = new Int8Array();
  const header = python.makeMemorySnapshot();
  module.HEAP8 = memory;

  const used = module._sbrk(0); // nothing has been written above this
  const headers = { [SIZES]: JSON.stringify({ size: memory.length, used }) };
  return [
    new Response(streamOf(module.HEAPU8.subarray(0, used)), { headers }),
    new Response(header),
  ];
}

/**
 * Stream bytes from where they lie. Given them whole, a Response would first copy them.
 * @param {Uint8Array} bytes
 */
export function streamOf(bytes) {
  return new ReadableStream({
    start(stream) {
      for (let at = 0; at < bytes.length; at += PIECE)
        stream.enqueue(bytes.subarray(at, at + PIECE));
      stream.close();
    },
  });
}

/**
 * Write saved memory into a Pyodide that has not started yet.
 * @param {Response} saved
 * @param {any} module
 */
export async function readMemory(saved, module) {
  const { size, used } = JSON.parse(saved.headers.get(SIZES) ?? "");
  module.growMemory(size);
  if ((await readInto(module.HEAPU8, saved)) !== used) throw new Error("The memory is cut short.");
}
