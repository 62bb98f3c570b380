// z3's own WebAssembly package. It answers one script at a time, in a worker that is started when it is first wanted.

/** @type {Worker | undefined} */
let z3;
/** @type {Promise<boolean> | undefined} */
let loading;
/** The first is being answered. @type {{asker: Worker, script: string, shared: SharedArrayBuffer}[]} */
let questions = [];

export const z3IsLoaded = () => Boolean(z3);

/** It needs shared memory, and 2 GB of addresses. If it fails, the next request tries again. @returns {Promise<boolean>} */
export function loadZ3() {
  if (!crossOriginIsolated) return Promise.resolve(false);
  return (loading ??= new Promise((resolve) => {
    const worker = new Worker("z3-worker.js");
    const giveUp = () => {
      worker.terminate();
      [z3, loading] = [undefined, undefined];
      for (const { shared } of questions.splice(0)) reply(shared, undefined);
      resolve(false);
    };
    worker.onerror = (event) => (event.preventDefault(), giveUp());
    worker.onmessage = ({ data }) => {
      if (data.failed) return giveUp();
      if (z3) reply(questions.shift()?.shared, data.answer);
      z3 = worker;
      resolve(true);
      if (questions.length) z3.postMessage(questions[0].script);
    };
  }));
}

/** Wakes the asker; worker.js has the layout. @param {SharedArrayBuffer | undefined} shared @param {string | undefined} answer */
function reply(shared, answer) {
  if (!shared) return;
  const bytes = new TextEncoder().encode(answer);
  const fits = answer !== undefined && 4 + bytes.length < shared.byteLength;
  const head = new Int32Array(shared, 0, 1);
  if (fits) new Uint8Array(shared, 4).set(bytes);
  Atomics.store(head, 0, fits ? bytes.length + 1 : -1);
  Atomics.notify(head, 0);
}

/** The asker waits no longer. @param {Worker} asker */
export function stopZ3(asker) {
  if (questions[0]?.asker === asker) z3?.postMessage("");
  questions = questions.filter((question, place) => !place || question.asker !== asker);
}

/** @param {Worker} asker @param {{script: string, shared: SharedArrayBuffer}} question */
export function askZ3(asker, { script, shared }) {
  if (!z3) return reply(shared, undefined);
  if (questions.push({ asker, script, shared }) === 1) z3.postMessage(script);
}
