// What only the static site has. SITE is its folder, and NIMBER the native program to compare with.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launch, send, serve, serveFiles } from "../../web/tests/support.js";

const browser = await launch();
after(() => browser.close());

const WYTHOFF = "state a b; move a-k, b for k in 1..a; move a, b-k for k in 1..b; move a-k, b-k for k in 1..min(a, b)";
const BASH = "param m; state n; move n-k for k in 1..m";

/** A first visit, from a host of its own. */
async function visit(t, options = {}, own = browser) {
  const host = await serveFiles(process.env.SITE);
  const context = await own.newContext({ locale: "en", ...options });
  t.after(() => Promise.all([context.close(), host.stop()]));
  const page = await context.newPage();
  context.on("request", (request) => assert.ok(request.url().startsWith(host.address), request.url()));
  const shows = (id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor({ timeout: 120000 });
  await page.goto(host.address);
  await shows("verdict", "force a win");
  return { host, page, shows, open: (view, fields) => page.goto(`${host.address}#${view}?${new URLSearchParams(fields)}`),
    ask: (route, fields) => page.evaluate(async (request) => (await import("./transport.js")).send(...request), [route, fields]) };
}

test("the first answer takes under 1.5 MB, and Wythoff's law no z3; then all works offline", async (t) => {
  const { host, page, shows, open, ask } = await visit(t);
  const bytes = host.sent.reduce((sum, file) => sum + gzipSync(file.bytes).length, 0);
  t.diagnostic(`${bytes} bytes, compressed`);
  assert.ok(bytes < 1.5e6);
  await open("rules", { rule: WYTHOFF, run: "discover" });
  await shows("finding", /isqrt\(5.*Proved for every position/);
  assert.equal(host.sent.some(({ name }) => name?.startsWith("z3/")), false);
  host.stop();
  await page.reload();
  await shows("finding", "Proved");
  assert.equal((await ask("solve", { position: "wythoff 10^9999 2*10^9999" })).winner, "first");
});

test("z3 is loaded when a proof needs it, and is kept", async (t) => {
  const { host, page, ask } = await visit(t);
  const law = await ask("discover", { rule: BASH });
  assert.deepEqual([law.status, law.losing], ["proved", "n % (m + 1) == 0"]);
  host.stop();
  await page.reload();
  await page.locator("#turn").getByText("Your move").waitFor();
  const wrong = await ask("check", { rule: BASH, losing: "n % (m + 1) == 0 and m * n != 10**6 * (10**6 + 1)" });
  assert.notEqual(wrong.status, "proved");
  assert.equal((await ask("check", { rule: BASH, losing: "n % (m + 1) == 1", misere: true })).status, "proved");
});

test("where z3 cannot be loaded, the law is only checked", async (t) => {
  const { open, shows } = await visit(t, { serviceWorkers: "block" });
  await open("rules", { rule: BASH, guess: "n % (m + 1) == 0", run: "check" });
  await shows("guess-verdict", /but not proved.*z3 could not be loaded in this browser/);
});

test("a lack of memory gives unknown, and the page goes on", async (t) => {
  const small = await launch("--js-flags=--wasm-max-mem-pages=1024"); // 64 MiB, far below nimber's own limit
  for (const own of [browser, small]) {
    const { ask, open, shows } = await visit(t, {}, own);
    const doubling = { rule: "state a b; move a-1, 2*b; move a-1, 2*b+1; move a-2, b if isqrt(b) % 7 == 3", position: "rule 40 1", value: true };
    for (const fields of [{ position: "grundy 10^9" }, doubling]) {
      const { reason, grundy } = await ask("solve", fields);
      assert.deepEqual([reason, grundy], ["memory", null]);
    }
    await open("play", { position: "nim 7 7" });
    await shows("verdict", "You lose");
  }
  t.after(() => small.close());
});

// Numbers beside 2^30, 2^31, 2^32 and 2^63 are those that a 32-bit size_t or limb could spoil.
test("large numbers get the native program's answers, or none", async (t) => {
  const [{ ask }, native] = await Promise.all([visit(t), serve()]);
  t.after(native.stop);
  const forms = ["nim # 5", "bash:# 2^70+3", "bash:3 #", "range:2,# 2^66", "wythoff # 7", "wythoff 9 #", "wythoff:# 3 5", "wythoff # #+9", "fibonacci #", "fibonacci:3 #", "fibonacci 100 #", "fibonacci:# #", "fibonacci:# #-7 #", "fibonacci:# #+999",
    "kayles #", "kayles:# 9", "ring:2 #", "subtract:1,# 50", "subtract:1,3,4 #", "allbut:# 40", "allbut:2,3 #", "0.07 #", "0.3F #", "lasker #", "moore:# 3 5", "euclid # 77", "welter 3 #",
    "staircase 1 # 5", "coins:ruler #", "coins:mock-turtles #", "coins:turnips #", "tartan:ruler,ruler # 6", "cram 1x#", "cram 2x#", "chomp 2x#", "kings 1x#", "tiles:# 3x3", "auction:#,7 2",
    "redistribute # 3 3", "treblecross #", "plates:1 #x9", "nim 1..#", "nim 3 + kayles # + wythoff 1 2"];
  const requests = ["2^30+1", "2^31+2", "2^32+3", "2^63+5"].flatMap((number) => {
    const digits = String(2n ** BigInt(number.slice(2, 4)) + BigInt(number.at(-1)));
    return forms.map((form) => ["solve", { position: form.replaceAll("#", digits), time: 1 }]).concat(
      [["count", { table: `wythoff 0..${digits} 0..${digits}` }], ["count", { table: `kayles 0..${digits} 0..9` }], ["table", { table: `dawson ${digits}..${digits}+5` }],
        ["play", { position: "nim 4 5", moves: [`1 from ${digits}`] }], ["sheet", { position: `nim ${digits} ${digits}`, seed: digits, size: 3 }]]);
  });
  let compared = 0;
  for (const [route, fields] of requests) {
    const [own, { json }] = await Promise.all([ask(route, fields), send(native, `/api/${route}`, fields)]);
    if ([own, json].some((reply) => reply.winner === "unknown" || reply.reason || /2\^30 heaps/.test(reply.message))) continue;
    assert.deepEqual(own.error ?? own, json.error ?? json, JSON.stringify(fields));
    compared++;
  }
  assert.ok(compared > 0.8 * requests.length, `${compared} of ${requests.length}`);
});
