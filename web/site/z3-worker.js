// Runs scripts in z3, each in a new context. An empty message interrupts the one that is running.
/* global initZ3 */

/** @type {any} */
let z3;
let context = 0;
let interrupter = 0;

const giveUp = () => postMessage({ failed: true });

/** z3 forgets an interruption when its next command starts, so it is repeated. @param {string} script */
async function run(script) {
  if (!script) return void (interrupter ||= context && setInterval(() => z3._Z3_interrupt(context), 20));
  z3._Z3_global_param_reset_all();
  const settings = z3._Z3_mk_config();
  context = z3._Z3_mk_context(settings);
  z3._set_noop_error_handler(context);
  const text = z3._malloc(4 * script.length + 1); // it must outlast this call, as z3 reads it on another thread
  const bytes = new TextEncoder().encode(`${script}\0`);
  z3.HEAPU8.set(bytes, text);
  const answer = await z3.async_call(() => z3._async_Z3_eval_smtlib2_string(context, text));
  clearInterval(interrupter);
  z3._free(text);
  z3._Z3_del_context(context);
  z3._Z3_del_config(settings);
  [context, interrupter] = [0, 0];
  postMessage({ answer });
}

async function load() {
  const script = new URL("z3/z3-built.js", location.href).href;
  importScripts(script);
  z3 = await initZ3({ mainScriptUrlOrBlob: script, locateFile: (/** @type {string} */ name) => `z3/${name}`, onAbort: giveUp, print() {}, printErr() {} });
  onmessage = ({ data }) => run(data).catch(giveUp);
  postMessage({});
}

load().catch(giveUp);
