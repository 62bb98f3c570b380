// The library, which answers one request at a time.
import start from "./nimber.js";

/** @type {any} */
let library;
let [withZ3, wantedZ3] = [false, false];

/** The library waits for z3, which is in another worker. The answer is its length and one, or -1, and then its bytes. @param {string} script @param {number} milliseconds @param {number} room */
function askZ3(script, milliseconds, room) {
  wantedZ3 = !withZ3;
  if (!withZ3) return undefined;
  const shared = new SharedArrayBuffer(4 + room);
  const head = new Int32Array(shared, 0, 1);
  postMessage({ script, shared });
  if (Atomics.wait(head, 0, 0, Math.max(milliseconds, 0)) === "timed-out") {
    postMessage({ late: true });
    return null;
  }
  return head[0] < 0 ? "" : new TextDecoder().decode(new Uint8Array(shared, 4, head[0] - 1).slice());
}

/** @param {WebAssembly.Module} module */
function load(module) {
  return start({ askZ3, onProgress: (/** @type {string} */ json) => postMessage({ progress: json }), printErr() {},
    instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) => done(new WebAssembly.Instance(module, imports), module) });
}

// GMP ends the program if it finds no memory, and the browser if it finds no stack. Either only ends this worker.
onmessage = async ({ data }) => {
  try {
    library ??= await load(data.module);
    [withZ3, wantedZ3] = [data.withZ3, false];
    const texts = [data.language, data.route, data.body].map((text) => library.stringToNewUTF8(text));
    const written = texts.every(Boolean) ? library._site_reply(...texts) : 0;
    if (!written) throw new RangeError("memory");
    const reply = library.UTF8ToString(written);
    for (const block of [...texts, written]) library._free(block);
    postMessage({ reply, wantedZ3, bytes: library.HEAPU8.length });
  } catch (error) {
    console.warn(error);
    postMessage({ exhausted: /stack|recursion/.test(String(error)) ? "stack" : "memory" });
  }
};
