// Nothing is played that was not clicked, nothing stale is shown, and no work is lost.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, test } from "node:test";
import { openPage } from "./support.js";

const { page, open, button, tab, shows, state } = await openPage({ after, afterEach });
const isEmpty = (id) => page.waitForFunction((name) => !document.getElementById(name).textContent.trim(), id);
const RULE = "state n\nmove n-k for k in 1..2";

/** The page marks each request that it makes. */
const asked = [];
await page.exposeFunction("noteRequest", (name) => asked.push(name));
await page.addInitScript(() => (performance.mark = window.noteRequest));
const times = (route) => asked.filter((name) => name === route).length;

async function saved(name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
  return readFile(await download.path(), "utf8");
}

async function switchLooks() {
  for (const name of ["Light or dark", "中文", "English"]) await button(name).click();
}

test("a double click plays no move", async () => {
  await open("play", { position: "nim 5 6 7" });
  await shows("verdict", "force a win");
  await button("Hint").dblclick();
  await shows("hint-text", "take 4 from heap 1");
  assert.equal(await page.locator(".hinted").count(), 4);
  assert.equal(state().has("move"), false);
  await button("Play it").dblclick();
  await shows("last", "nimber played");
  assert.equal(state().getAll("move").length, 2);
});

test("a plate snaps to the centre, and then to the mirror point", async () => {
  await open("play", { position: "plates:2 30x20.1" });
  for (const played of [0, 2]) {
    await shows("verdict", "force a win");
    await page.locator(".tabletop").scrollIntoViewIfNeeded();
    const { x, y, width, height } = await page.locator(".mark").boundingBox();
    await page.mouse.click(x + width / 2 + 3, y + height / 2 - 3);
    await page.waitForFunction((count) => location.hash.split("move=").length > count + 2, played);
  }
  await shows("verdict", "force a win");
  assert.equal(state().get("move"), "15,10.05");
});

test("a verdict goes when what it is about changes", async () => {
  await open("rules", { rule: RULE, guess: "n % 3 == 0", run: "check" });
  await shows("guess-verdict", "Proved");
  await page.fill("#guess", "n % 2 == 0");
  await isEmpty("guess-verdict");
  await open("explore", { table: "nim 0..9", count: "1" });
  await shows("counts", "Losing: 1");
  await page.fill("#table", "nim 1..9");
  await isEmpty("counts");
  assert.ok(await page.isHidden("#figure"));
  await open("play", { position: "cram 7x8" });
  await shows("verdict", "force a win");
  await button("Row 1, column 1").click();
  await button("Row 1, column 2").click();
  await shows("turn", "thinking");
  assert.equal(await page.textContent("#verdict") + await page.textContent("#explanation"), "");
});

test("a period has its saltus, and what is saved is what is shown", async () => {
  for (const [table, words] of [["nim 0..20", "period 1 with saltus 1"], ["lasker 0..40", "period 4 with saltus 4"]]) {
    await open("explore", { table });
    await shows("legend", words);
    asked.length = 0;
    assert.match(await saved("Save as SVG"), new RegExp(words));
    assert.equal(times("table") + times("plot"), 0);
  }
});

test("ticks differ and fit, and the legend has the cells' colours", async () => {
  for (const table of ["kayles 999990..1000300", "nim 10^18..10^18+20", "nim 10^18..10^18+9 10^7..10^7+9"]) {
    await open("explore", { table });
    await shows("legend", "values up to");
    const ticks = await page.locator("#ticks text").allTextContents();
    assert.ok(ticks.length > 2 && new Set(ticks).size === ticks.length, table);
    assert.ok(await page.$eval("#picture svg", (svg) => [...svg.querySelectorAll("text")].every((text) => text.getBBox().x > -1 && text.getBBox().x + text.getBBox().width <= svg.clientWidth)), table);
  }
  await open("explore", { table: "wythoff 0..9 0..9", misere: "1" });
  await shows("legend", "wins");
  const fills = (selector) => page.$$eval(selector, (parts) => parts.map((part) => part.getAttribute("fill")).sort());
  assert.deepEqual(await fills("#legend rect"), await fills("#cells path"));
});

test("an edited rule is the one that is shown, and it follows no other game", async () => {
  await open("rules", { rule: RULE });
  await button("Tabulate").click();
  await shows("legend", "values up to 2");
  await tab("Rules");
  await page.fill("#rule", RULE.replace("2", "5"));
  await tab("Explore");
  await shows("legend", "values up to 5");
  await shows("explore-rule", "1..5");
  await page.fill("#table", "nim 0..9");
  await button("Draw").click();
  assert.equal(state().has("rule"), false);
});

test("a rule's faults are blamed rightly, and it is played from a position that fits", async () => {
  await open("rules", { rule: "param m\nstate n\nmove n-k for k in 1..m", guess: "n % m == 0", run: "check" });
  await shows("guess-verdict", "Refuted by rule:1 1");
  await page.fill("#rule", "state n\nmove n-k fro k in {1, 3}");
  await button("Play").click();
  await shows("rules-error", 'not "fro"');
  await page.fill("#rule", "# Try: 15\nstate a b\nrequire a < b\nmove a-1, b");
  await button("Play").click();
  await shows("turn", "Your move");
  assert.equal(state().get("position"), "rule 8 9");
  await page.fill("#play-position", "bash 15");
  await button("New game").click();
  await shows("play-error", "needs");
  assert.ok(await button("Hint").isDisabled());
});

test("a rule, a guess and their results survive", async () => {
  await open("play", {});
  await tab("Rules");
  await page.fill("#rule", RULE);
  await page.goBack();
  await tab("Rules");
  await page.fill("#guess", "n % 3 == 0");
  await button("Check").click();
  await button("Discover the law").click();
  await shows("finding", "Proved");
  await shows("guess-verdict", "Proved");
  asked.length = 0;
  const tabulate = async () => Promise.all([button("Tabulate").click(), shows("legend", "values up to")]);
  for (const leave of [() => page.reload(), switchLooks, () => tabulate().then(() => page.goBack()), () => tabulate().then(() => page.reload()).then(() => tab("Rules"))]) {
    await leave();
    await shows("finding", "n % 3 == 0Proved");
    await shows("guess-verdict", "Proved");
    assert.deepEqual([await page.inputValue("#rule"), await page.inputValue("#guess")], [RULE, "n % 3 == 0"]);
  }
  assert.equal(times("discover") + times("check"), 0);
  await page.getByText("As C", { exact: true }).click();
  await button("Copy the code").first().click();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /int losing/);
});

test("long work goes on, shows what it has, and stays stopped", async () => {
  asked.length = 0;
  await open("explore", { table: "0.07 0..900", misere: "1" });
  await shows("remark", /\d\d of 901 positions/);
  await switchLooks();
  await button("Stop").click();
  await shows("remark", /\d\d of 901 positions are known. Stopped/);
  await switchLooks();
  await page.reload();
  await shows("remark", "Stopped");
  assert.match(await saved("Save as CSV"), /^n,outcome\n0,W\n1,W\n2,L\n/);
  assert.equal(times("table"), 2); // its shape, and its cells
  await open("play", { position: "cram 9x9", side: "second" });
  await shows("work", "positions");
  await button("Stop").click();
  await shows("play-error", "Stopped");
  await switchLooks();
  await button("Let nimber move").waitFor();
  await shows("turn", "It is nimber's move");
});

test("a table is read as numbers, and copied", async () => {
  await open("explore", { table: "wythoff 0..1 0..2" });
  await page.getByText("As numbers").click();
  await shows("numbers", "a \\ b01200121120");
  await button("Copy the table").click();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^a\tb\tvalue\n0\t0\t0\n/);
});

test("an alias and each game of a sum show their rules", async () => {
  for (const [position, ...words] of [["Nim 3 4 5", "any number"], ["capped-nim:3 5 6 7", "1 to M"], ["威佐夫 3 5", "from both"], ["nim 3 + kayles 4", "any number", "adjacent"]]) {
    await open("play", { position });
    for (const each of words) await shows("play-rules", each);
  }
  await open("play", { position: "auction:10,3 4" });
  await shows("turn", "Your move");
  await page.fill("#move", await page.getAttribute("#move", "placeholder"));
  await button("Move").click();
  await shows("last", "nimber played: raise the price to");
  await page.reload();
  await shows("last", "nimber played: raise the price to");
});

test("huge heaps are one stop for Tab, the reply stays in sight, and a lost nimber resigns", async () => {
  await page.setViewportSize({ width: 390, height: 740 });
  await open("play", { position: "nim 10^18 10^18 10^18" });
  await shows("verdict", "force a win");
  assert.equal(await page.locator("#board button:not([tabindex='-1'])").count(), 1);
  await button("Take 1 from heap 3").click();
  await shows("last", "nimber played");
  const { y } = await page.locator("#last").boundingBox();
  assert.ok(y >= 0 && y < 700);
  await open("play", { position: "nim 10^18 10^18 7" });
  await page.locator("#board").getByLabel("Take from heap 1").waitFor();
  await button("Take 7 from heap 3").click();
  await shows("turn", "nimber resigns");
  await button("Let nimber move").click();
  await shows("last", "nimber played");
});

test("fields that cannot hold the position are not shown", async () => {
  for (const position of ["fibonacci:3 20", "staircase:floor=yes 3 4 5", "chomp 4 2 2", "queens 5x5 1,2", "range:2,4,rest=taken 13", "coins:turtles,first=0 0 3"]) {
    await open("play", { position });
    await shows("play-rules", position.split(/[ :]/)[0]);
    assert.equal(await page.locator("#play-fields label").count(), 0, position);
  }
});

test("treblecross shows its winning cell, and is refused in misere play", async () => {
  await open("play", { position: "treblecross xx...." });
  await button("Hint").click();
  await shows("hint-text", "mark cell 3");
  await open("play", { position: "treblecross xx...", misere: "1" });
  await shows("play-error", "normal play only");
});
