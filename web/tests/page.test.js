// The page in a real browser, by clicks and keys.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { openPage } from "./support.js";

const { page, open, button, tab, shows, state } = await openPage({ after, afterEach });
const moves = () => state().getAll("move");

/** Follows the hints, by clicks on the board, until the game is won. */
async function win(position, click) {
  await open("play", { position });
  for (let played = 0; ; played += 2) {
    await page.waitForFunction((count) => document.querySelector("#turn").textContent === "You win" ||
      (document.querySelector("#turn").textContent === "Your move" && location.hash.split("move=").length > count), played);
    if ((await page.textContent("#turn")) === "You win") return assert.ok(played >= 4);
    await button("Hint").click();
    await shows("hint-text", "Hint: ");
    await click((await page.textContent("#hint-text")).slice("Hint: ".length));
  }
}

test("a whole game of Nim", () => win("nim 3 4 5", (hint) => button(`Take ${hint.match(/\d+/g).join(" from heap ")}`).click()));

test("a whole game of Wythoff", () =>
  win("wythoff 7 9", async (hint) => {
    const [take, ...heaps] = hint.match(/\d+/g);
    for (const heap of heaps) await button(`Take ${take} from heap ${heap}`).click();
    await page.locator("#draft").getByText(hint, { exact: true }).click();
  }));

test("a whole game of Cram", () =>
  win("cram 3x5", async (hint) => {
    for (const [, row, column] of hint.matchAll(/(\d+),(\d+)/g)) await button(`Row ${row}, column ${column}`).click();
  }));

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

test("the working is drawn on the position, and best play is stepped through", async () => {
  await open("play", { position: "nim 3 4 5" });
  await shows("explanation", "Why this holds");
  assert.deepEqual(await page.locator("#board .value").allTextContents(), ["value 3011", "value 4100", "value 5101", "value 2010"]);
  await button("Step through best play").click();
  await shows("last", "You would play: take 2 from heap 1");
  await shows("verdict", "The player to move loses");
  await button("Step through best play").click();
  await shows("turn", "step 2");
  await button("Step back").click();
  await shows("turn", "step 1");
  await button("Return to the game").click();
  await shows("turn", "Your move");
  assert.deepEqual(await page.locator(".amount").allTextContents(), ["3", "4", "5"]);
  await open("play", { position: "fibonacci 17" });
  await shows("board", "17= 13 + 3 + 1");
  await open("play", { position: "cram 4x4 1,1-1,2" });
  assert.match(await page.getAttribute(".image", "style"), /4 \/ 3 \/ 5 \/ 5/);
});

test("a sheet has a key, prints alone, and is shared by its address", async () => {
  await open("sheet", {});
  await page.selectOption("#sheet-game", { label: "Wythoff's game" });
  await page.getByLabel("Second heap").fill("30");
  await page.check("#with-key");
  await shows("solutions", "losing pair");
  const problems = await page.locator("#problems h3").allTextContents();
  assert.equal(problems.length, 8);
  await button("Copy the address").click();
  const shared = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  await open("sheet", new URLSearchParams(shared.hash.split("?")[1]));
  await shows("solutions", "losing pair");
  assert.deepEqual(await page.locator("#problems h3").allTextContents(), problems);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await Promise.all(["#sheet-form", "#paper"].map((part) => page.isVisible(part))), [false, true]);
  await page.emulateMedia({ media: "screen" });
});

test("a game is bookmarked, undone and played by keys", async () => {
  await open("play", { position: "nim 2 2 9", side: "second" });
  await shows("last", "take 9 from heap 3");
  await button("Take 1 from heap 2").press("Enter");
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
  const { x, y, width } = await page.locator("#cells").boundingBox();
  await page.mouse.click(x + width - 5, y + 5);
  await shows("turn", "Your move");
  assert.equal(await page.inputValue("#play-position"), "wythoff 9 9");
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
  await shows("guess-verdict", "Refuted by rule 3");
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
  await shows("guess-verdict", "Refuted by rule 1 1");
  await button("Discover the law").click();
  await shows("finding", "loses exactly when");
  await button("Tabulate").click();
  await shows("legend", "values up to");
  await open("play", { rule, position: "rule 3 5 5" });
  await button("Hint").click();
  await shows("hint-text", "2 4 4");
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
  assert.equal(state().get("table"), "rule:m=2 0..40 0..40");
});

const choose = (name, bytes) => page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(bytes) });

test("a rule, a graph and a batch are opened from the disk", async () => {
  await open("files", { game: "nim", input: "T T*(n a[n])" });
  await choose("输入.txt", "\uFEFF2\r\n2 3 3\r\n3 3 4 5\r\n");
  await button("Solve them").click();
  await shows("answers", /Answers: 2.*second\nfirst/s);
  await page.fill("#batch-input", "");
  await choose("lines.txt", Buffer.from("1 2\n<b>\n4 4", "utf16le"));
  await shows("files-error", "not UTF-8");
  await page.selectOption("#encoding", "UTF-16LE");
  await button("Solve them").click();
  await shows("answers", /Line 2: .*first.*\nerror\nsecond/s);
  await page.selectOption("#encoding", "UTF-8");
  for (const [edges, verdict] of [["a,b\nb,c\n", "You lose"], ["a,b\n", "force a win"]]) {
    await choose("图 (1).csv", edges);
    await page.fill("#graph-start", "a");
    await button("Play on it").click();
    await shows("verdict", verdict);
    await page.reload();
    await shows("verdict", verdict);
    await tab("Files");
  }
  await page.evaluate(() => sessionStorage.setItem("filler", "x".repeat(4.9e6)));
  for (const [edges, verdict] of [["a b\n", "force a win"], ["a b\nb c\n", "You lose"]]) {
    await choose("too large to keep.txt", edges + "#".repeat(1e6));
    await page.fill("#graph-start", "a");
    await button("Play on it").click();
    await shows("verdict", verdict);
    await page.reload();
    await shows("play-error", "Open it again");
    await tab("Files");
  }
  await choose("bash.rule", "state n\r\nmove n-k for k in 1..4\r\n");
  await button("Open it in the editor").click();
  await button("Discover the law").click();
  await shows("finding", "n % 5 == 0Proved");
});

test("it speaks only Chinese, goes dark, and fits a phone", async () => {
  const speaksChinese = async (where) => {
    const text = await page.evaluate(() => [document.body.innerText, ...[...document.querySelectorAll("[aria-label], [placeholder], option")].map((part) => part.ariaLabel ?? part.placeholder ?? part.text)].join("\n"));
    assert.doesNotMatch(text, /\b(the|is|are|of|has|with|wins|loses|heap|value|Click|Take)\b/, where);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), where);
  };
  await page.setViewportSize({ width: 360, height: 740 });
  await open("play", { position: "cram 8x8 + nim 30 10^50" });
  await shows("explanation", "xor");
  await page.fill("#move", "99 from 2");
  await button("Move").click();
  await shows("play-error", "only 30");
  await button("Light or dark").click();
  await button("中文").click();
  await shows("explanation", "异或");
  await shows("play-error", "只有 30 个");
  await shows("play-rules", "骨牌");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await speaksChinese("play");
  for (const [name, id, text] of [["探索", "readout", "指向"], ["文件", "file-name", "尚未"], ["练习", "problems", "答"], ["规则", "discover", "寻找"]]) {
    await tab(name);
    await shows(id, text);
    await speaksChinese(name);
  }
  await page.selectOption("#example", { label: "减法游戏" });
  await page.waitForFunction(() => document.querySelector("#rule").value.includes("试试"));
  assert.match(await page.inputValue("#rule"), /^# 每次取 1、3 或 4 个。\n# 试试： 14/);
  await button("寻找规律").click();
  await page.fill("#guess", "n %");
  await button("检验").click();
  await shows("rules-error", "语句已结束");
  await shows("finding", "已对所有局面证明");
  await speaksChinese("rules");
});
