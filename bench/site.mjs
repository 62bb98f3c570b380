// The static site in Chromium, beside the native program's portable kernel on one thread. SITE is its folder.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { launch, program, serveFiles } from "../web/tests/support.js";

const ROUNDS = 3;
const SQUARES = "state n; move n-k*k for k in 1..isqrt(n)";
const ROOK = "state a b; move a-k, b for k in 1..a; move a, b-k for k in 1..b; move a-k, b-2*k for k in 1..a";
const workloads = [
  ["table", { table: "grundy 0..200000" }], ["table", { table: "0.6 0..500000" }], ["table", { table: "subtract:squares 0..1000000" }],
  ["table", { table: "rule 0..300000", rule: SQUARES }], ["table", { table: "rule 0..500 0..500", rule: ROOK }], ["table", { table: "wythoff 0..700 0..700" }],
  ["solve", { position: "cram 5x7", value: true }], ["solve", { position: "queens 10x10", value: true }], ["solve", { position: "chomp 8x11", value: true }],
  ["solve", { position: "wythoff 10^9999 2*10^9999" }], ["discover", { game: "rule", rule: "state a b; move a-k, b for k in 1..a; move a, b-k for k in 1..b; move a-k, b-k for k in 1..min(a, b)" }]];

const [host, browser] = await Promise.all([serveFiles(process.env.SITE ?? resolve(import.meta.dirname, "../dist/site")), launch()]);
const page = await browser.newPage();
await page.goto(host.address);
await page.locator("#verdict").getByText("win").waitFor();

async function least(work) {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

for (const [route, fields] of workloads) {
  const subject = fields.table ?? fields.position ?? fields.game;
  const flags = [...(fields.rule ? ["--rule", fields.rule] : []), ...(fields.value ? ["--value"] : []), ...(route === "table" ? ["--format", "csv"] : []), ...(route === "discover" ? [] : ["--kernel", "portable"])];
  const native = await least(() => execFileSync(program, [route, subject, ...flags, "--threads", "1", "--memory", "512M"], { stdio: "ignore" }));
  const site = await least(() => page.evaluate(async (request) => {
    const reply = await (await import("./transport.js")).send(...request);
    if (reply.error || (reply.reason && request[0] !== "discover")) throw new Error(reply.message);
  }, [route, fields]));
  console.log(`${route} ${subject}`.padEnd(40), `native ${native.toFixed(0).padStart(6)} ms   site ${site.toFixed(0).padStart(6)} ms   ratio ${(site / native).toFixed(2)}`);
}
await Promise.all([browser.close(), host.stop()]);
