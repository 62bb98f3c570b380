// The page in a real browser, by clicks and keys.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { launch, send, serve } from "./support.js";

let server, browser, page;
const errors = [];

before(async () => {
  [server, browser] = await Promise.all([serve(), launch()]);
  page = await browser.newPage({ locale: "en" });
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error));
});
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(() => Promise.all([browser.close(), server.stop()]));

const open = async (view, fields) => {
  await page.goto("about:blank");
  await page.goto(`${server.address}#${view}?${new URLSearchParams(fields)}`);
};
const button = (name) => page.getByRole("button", { name, exact: true });
const shows = (id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
const moves = () => new URLSearchParams(page.url().split("?")[1]).getAll("move");

/** Follows the hints, by clicks on the board, until the game is won. */
async function win(position, click) {
  await open("play", { position });
  for (let played = 0; ; played += 2) {
    await page.waitForFunction((count) => document.querySelector("#turn").textContent === "You win" ||
      (document.querySelector("#turn").textContent === "Your move" && location.hash.split("move=").length > count), played);
    if ((await page.textContent("#turn")) === "You win") return assert.ok(played >= 4);
    await button("Hint").click();
    await click(await page.textContent("#choices button"));
  }
}

test("a whole game of Nim", () => win("nim 3 4 5", (hint) => button(`Take ${hint.match(/\d+/g).join(" from ")}`).click()));

test("a whole game of Wythoff", () =>
  win("wythoff 7 9", async (hint) => {
    const [take, heap = 1] = hint.match(/\d+/g);
    await button(`Take ${take} from ${heap}`).click();
    if ((await page.locator("#choices button").count()) > 1) await page.locator("#choices").getByText(hint, { exact: true }).click();
  }));

test("a whole game of Cram", () =>
  win("cram 3x5", async (hint) => {
    for (const [, row, column] of hint.matchAll(/(\d+),(\d+)/g)) await button(`Row ${row}, column ${column}`).click();
  }));

test("rings, tables and queens are played by clicks", async () => {
  await open("play", { position: "ring:2 8" });
  await button("Coin 8 of row 1").click();
  await button("Coin 1 of row 1").click();
  await shows("last", "nimber played");
  assert.equal(moves()[0], "2 from 1");
  await open("play", { position: "plates:1 8x6" });
  await page.click(".tabletop");
  await shows("last", "nimber played");
  assert.equal(await page.locator(".tabletop circle[r='1']:not(.ghost)").count(), 2);
  await open("play", { position: "queens 1x3", misere: "1" });
  await button("Row 1, column 2").click();
  await shows("turn", "nimber wins");
});

test("a piece, a covered cell and an eaten one each look different", async () => {
  await open("play", { position: "queens 4x4 1,1 2,3-2,3 + chomp 3 1" });
  await shows("turn", "Your move");
  assert.deepEqual(await Promise.all([".piece", ".standing", ".gone"].map((kind) => page.locator(kind).count())), [2, 1, 2]);
});

test("an address may turn misere play on or off", async () => {
  for (const [misere, turn] of [["1", "You win"], ["0", "nimber wins"], ["", "nimber wins"]]) {
    await open("play", { position: "nim 0", misere });
    await shows("turn", turn);
  }
});

test("every game of numbers or boards can be played", async () => {
  for (const { example } of (await send(server, "/api/games")).json.filter((game) => !game.example.includes("/"))) {
    await open("play", { position: example });
    await shows("turn", "Your move");
    assert.ok(await page.locator("#board button:enabled, #board svg, #options button:visible").count(), example);
  }
});

test("a game is bookmarked, undone and played by keys", async () => {
  await open("play", { position: "nim 2 2 9", side: "second" });
  await shows("last", "take 9 from heap 3");
  await button("Take 1 from 2").press("Enter");
  await shows("last", "take 1 from heap 1");
  await page.reload();
  await shows("turn", "Your move");
  assert.deepEqual(await page.locator(".amount").allTextContents(), ["1", "1", "0"]);
  await button("Undo").click();
  await shows("explanation", "= 2");
  assert.deepEqual(moves(), ["9 from 3"]);
  await page.fill("#move", "7 from 1");
  await button("Move").click();
  await shows("play-error", "2");
});

test("a table is explored, and played from", async () => {
  await open("explore", { table: "wythoff 0..9 0..9" });
  await shows("readout", "Point at");
  for (const key of ["Up", "Up", "Up", "Right"]) await page.press("#picture", `Arrow${key}`);
  await shows("readout", "wythoff 1 2: the player to move loses");
  const { width } = await page.locator("#picture").boundingBox();
  await page.click("#picture", { position: { x: width - 20, y: 30 } });
  await shows("turn", "Your move");
  assert.equal(await page.inputValue("#position"), "wythoff 9 9");
});

test("a rule is typed, corrected, and its law found", async () => {
  await open("rules", {});
  await page.fill("#rule", "state n\nmove n-k for k in 1..3 <img src=x>");
  await button("Discover the law").click();
  await shows("rules-error", "<img src=x>");
  assert.equal(await page.textContent("#lines .bad"), "2");
  assert.equal(await page.locator("main img").count(), 0);
  await page.fill("#rule", "state n\nmove n-k for k in 1..3");
  await button("Discover the law").click();
  await shows("finding", "n % 4 == 0Proved for every position.");
  await page.fill("#guess", "n % 3 == 0");
  await button("Check").click();
  await shows("finding", "Refuted by rule 3");
  await button("Tabulate").click();
  await shows("legend", "values up to 3");
});

test("a rule's parameters are set beside it", async () => {
  await open("rules", {});
  assert.ok(await page.isHidden("#parameters"));
  await page.fill("#rule", "param m\nstate n\nmove n-k for k in 1..m");
  await button("Tabulate").click();
  await shows("rules-error", "needs the parameter m");
  await page.fill("#parameters", "m=4");
  await button("Discover the law").click();
  await shows("finding", "n % 5 == 0Proved");
  await page.reload();
  await shows("finding", "n % 5 == 0Proved");
  await button("Tabulate").click();
  await shows("legend", "values up to 4");
});

test("a rule over a list is tabulated, played and given its law", async () => {
  const rule = "state a{}\nmove rest, [x-1 for x in s] for s{} from a if s";
  await open("rules", { rule });
  await page.fill("#guess", "sum(a) % 2 == 0");
  await button("Check").click();
  await shows("finding", "Refuted by rule 1 1");
  await button("Discover the law").click();
  await shows("finding", "loses exactly when");
  await button("Tabulate").click();
  await shows("legend", "values up to");
  await open("play", { rule, position: "rule 3 5 5" });
  await button("Hint").click();
  await shows("choices", "2 4 4");
});

test("a law that is an automaton is drawn, and huge ranges are counted", async () => {
  await open("rules", { rule: "state n limit\nmove n-k, min(2*k, n-k) for k in 1..limit", run: "discover" });
  await shows("finding", "an automaton of 5 states accepts the digits");
  assert.equal(await page.locator(".automaton .state").count(), 4);
  assert.ok(await page.isVisible(".automaton"));
  await open("explore", {});
  await page.fill("#table", "wythoff 0..1e18 0..1e18");
  await page.fill("#where", "a > b");
  await button("Count").click();
  await shows("counts", "Losing: 381966011250105152");
});

test("keywords are read in any letter case, and not in comments", async () => {
  await open("rules", { rule: "# two heaps; state one\nParam m\nSTATE a b\nMove a-k, b for k in 1..m", parameters: "m=2" });
  await button("Tabulate").click();
  await shows("legend", "values up to 2");
  assert.equal(new URLSearchParams(page.url().split("?")[1]).get("table"), "rule:m=2 0..40 0..40");
});

test("long work can be cancelled", async () => {
  await open("play", { position: "cram 9x9", side: "second" });
  await shows("work", "positions");
  await button("Cancel").click();
  await shows("play-error", "Cancelled");
});

test("it speaks Chinese, goes dark, and fits a phone", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open("play", { position: "cram 8x8 + nim 30 10^50" });
  await button("Light or dark").click();
  await button("中文").click();
  await shows("turn", "轮到你");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  for (const [tab, id, text] of [["对弈", "turn", "轮"], ["探索", "readout", "指向"], ["规则", "discover", "寻找"]]) {
    await page.getByRole("link", { name: tab }).click();
    await shows(id, text);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), tab);
  }
});
