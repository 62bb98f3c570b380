// Each legal move can be made by clicks on the board, and it leaves the position that was asked for.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { openPage, send } from "./support.js";

const { server, page, shows, state } = await openPage({ after, afterEach });

/** A real click in the middle of it, without Playwright's waits for it to stand still. */
async function click(selector) {
  const point = await page.waitForFunction((wanted) => {
    const target = document.querySelector(wanted);
    if (!target || target.disabled || target.closest("[inert]")) return null;
    target.scrollIntoView({ block: "center" });
    const { x, y, width, height } = target.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }, selector, { polling: 5 });
  await page.mouse.click(...(await point.jsonValue()));
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
}

const press = (label) => click(`#board [aria-label="${label}"]`);
const confirm = () => click("#draft .primary");
const numbers = (text) => text.match(/\d+/g)?.map(Number) ?? [];

async function clickHeaps(move, term) {
  const both = /^(\d+)(?: and (\d+))? from (\d+) and (\d+)$/.exec(move);
  const takes = both ? [[both[1], both[3]], [both[2] ?? both[1], both[4]]] : /^split/.test(move) ? [] : [...move.matchAll(/(\d+) from (\d+)/g)].map((found) => found.slice(1));
  for (const [take, heap] of takes) await press(`Take ${take} from ${term.noun} ${heap}`);
  for (const [, gift, heap] of move.matchAll(/(\d+) to (\d+)/g)) for (let i = 0; i < gift; i++) await press(`Give one more to heap ${heap}`);
  let cut = 0;
  for (const piece of numbers(/split [\d and]+/.exec(move)?.[0] ?? "")) await press(`Split heap ${/from (\d+)/.exec(move)[1]} after ${(cut += piece)}`);
  if (term.gesture !== "take") await confirm();
}

async function clickNumbers(move, term) {
  for (const [i, wanted] of numbers(move).entries()) {
    const [now, name] = [Number(term.items[0][i]), `number ${i + 1} of part 1`];
    if (wanted < now) await press(`Take ${now - wanted} from ${name}`);
    for (let more = now; more < wanted; more++) await press(`Add one to ${name}`);
  }
  await confirm();
}

async function clickCoins(move, term) {
  const [rows, columns] = move.split(" by ").map(numbers);
  const places = columns ? [...rows.map((row) => `${row},${columns[0]}`), ...columns.slice(1).map((column) => `${rows[0]},${column}`)] : rows.map(String);
  for (const place of places) await press(`Coin ${place}, ${term.items.some((head) => head.join() === place) ? "heads" : "tails"}`);
  await confirm();
}

async function clickMove(typed, view) {
  const [move, site] = typed.split(/ [io]n /);
  const heap = Number(site ?? /from (\d+)/.exec(move)?.[1] ?? 1);
  const term = view.findLast((each) => each.heap <= heap);
  const [a, b, c, d] = numbers(move);
  if (term.gesture === "edge") return click(`[aria-label="Edge ${a}-${b}"], [aria-label="Edge ${b}-${a}"]`);
  if (term.edges && term.items.length > 1) await press(`Vertex ${term.items[heap - 1]}`);
  if (term.edges) return press(`Vertex ${move.split(" ").at(-1)}`);
  if (term.most) return press(`Raise auction ${heap} by ${a - term.items[heap - 1][0]}`);
  if (term.shape === "strip") return press(`Cell ${a}`);
  if (term.shape === "slots") {
    await press(`coin ${heap}`);
    return press(`Cell ${term.items[heap - term.heap][0] - a}`);
  }
  if (term.shape === "coins") return clickCoins(move, term);
  if (term.shape === "row" || term.shape === "ring") {
    const first = c ?? Number(term.items[heap - term.heap][0]); // a ring is clicked across its seam
    await press(`Coin ${first} of ${term.noun} ${heap}`);
    return press(`Coin ${c ? c + a - 1 : a - 1 || first} of ${term.noun} ${heap}`);
  }
  if (!term.size.length) return term.gesture === "to" ? clickNumbers(move, term) : clickHeaps(move, term);
  await press(`Row ${a}, column ${b}`);
  if (term.move.includes("-")) await press(`Row ${c}, column ${d}`);
}

const standing = async (game, moves = []) => (await send(server, "/api/play", { ...game, moves })).json;

async function checkMoves(game, chosen) {
  const { view, options, complete } = await standing(game);
  assert.equal(complete, !chosen, game.position);
  assert.ok(options.length, game.position);
  for (const move of chosen ?? options.map((option) => option.move)) {
    await page.evaluate((hash) => (location.hash = hash), `#play?${new URLSearchParams(game)}`);
    await page.waitForFunction(() => !location.hash.includes("move=") && document.querySelector("#turn").textContent === "Your move" && !document.querySelector("#board").inert, null, { polling: 5 });
    await clickMove(move, view);
    await page.waitForFunction(() => location.hash.includes("move="), null, { polling: 5, timeout: 10000 }).catch(() => assert.fail(`${game.position}: ${move}`));
    const [made, asked] = await Promise.all([state().get("move"), move].map((each) => standing(game, [each])));
    assert.equal(made.position, asked.position, `${game.position}: ${move}`);
  }
}

const small = ["nim 2 1", "bash:2 4 1", "auction:5,2 1 4", "range:2,3 4", "wythoff 2 2", "wythoff:2 1 2", "redistribute 3 1", "fibonacci 4", "kayles:3 3 1", "ring:3 3", "cram 2x2",
  "tiles:2 3x2", "queens 1x2", "kings 2x1", "chomp 2x2", "subtract:1,3 4", "allbut:2 3", "0.3F 5", "dawson 5", "dawson-kayles 4", "officers 4", "treblecross x...", "grundy 5", "lasker 2",
  "staircase 1 2", "moore:2 1 2", "euclid 7 3", "welter 1 3", "coins:mock-turtles 3", "tartan:ruler,ruler 2 2", "graph:[a->b,a->c,b->c] a b", "tree:[0-1,1-2,0-3]",
  "hackenbush:[0-1,1-2,1-2,2-2]", "node-kayles:[1-2,2-3]", "arc-kayles:[1-2,2-3]"];

test("every legal move of every game", async () => {
  const drawn = new Set(["plates"]); // whose places cannot be listed: see faults.test.js
  for (const position of small) {
    drawn.add((await standing({ position })).view[0].usage);
    await checkMoves({ position });
  }
  assert.equal(drawn.size, (await send(server, "/api/games")).json.length);
  await checkMoves({ position: "nim 1 + wythoff 1 1 + cram 1x2 + coins:ruler 1" });
  await checkMoves({ position: "rule 2 1", rule: "state a b; move a-k, b+k-1 for k in 1..a; move a, b-1" });
});

test("moves among more than 600", async () => {
  await checkMoves({ position: "redistribute 10 12 15" }, ["15 from 3", "9 from 3 give 2 to 1 and 3 to 2", "12 from 2", "1 from 1 give 1 to 3"]);
  await checkMoves({ position: "wythoff 300 400" }, ["400 from 2", "299 from 2", "250 from 1 and 2", "1 from 1"]);
  await checkMoves({ position: "moore:3 9 9 9" }, ["9 from 1 and 1 from 2 and 4 from 3", "9 from 3"]);
  await checkMoves({ position: "cram 20x20" }, ["20,19-20,20", "19,1-20,1"]);
  await checkMoves({ position: "0.FF 90" }, ["2 from 1 split 29 and 29", "2 from 1"]);
});

test("every game starts from labelled fields, with its rule beside them", async () => {
  for (const [i, { title, rules, fields }] of (await send(server, "/api/games")).json.entries()) {
    await page.selectOption("#play-game", String(i));
    await shows("play-rules", rules);
    await shows("turn", "Your move");
    assert.deepEqual(await page.locator("#play-fields label > span").allTextContents(), fields.map(({ label }) => label), title);
    assert.deepEqual(await page.locator("#play-fields :is(input, select)").evaluateAll((inputs) => inputs.map(({ value }) => value)), fields.map(({ value }) => value), title);
  }
  await page.selectOption("#play-game", { label: "Bash game, and capped Nim" });
  await page.getByLabel("Most to take").fill("4");
  await page.locator("#play-fields").getByLabel("Heaps").fill("5 6 7");
  await page.keyboard.press("Enter");
  await shows("board", "heap 37");
  assert.equal(state().get("position"), "bash:4 5 6 7");
});
