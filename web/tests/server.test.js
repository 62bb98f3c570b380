// The JSON API and its guards.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { program, send, serve } from "./support.js";

let server;
before(async () => (server = await serve("--time", "20", "--memory", "64M")));
after(async () => assert.equal(await server.stop(), 0));

const post = (route, body, headers) => send(server, `/api/${route}`, body, headers);
const nim = { position: "nim 3 4 5" };

test("the objects are the command line's", async () => {
  const rule = "state n; move n-k for k in {1, 3, 4}";
  for (const [route, body, ...words] of [
    ["solve", nim, "nim 3 4 5"],
    ["solve", { position: "wythoff 2 2", all: true, misere: true, explain: true }, "wythoff 2 2", "--all", "--misere", "--explain"],
    ["solve", { position: "cram 99x99" }, "cram 99x99"],
    ["period", { game: "0.77" }, "0.77"],
    ["check", { rule, losing: "n % 2 == 0" }, "--rule", rule, "--losing", "n % 2 == 0"],
  ]) {
    const reply = await post(route, body);
    assert.equal(reply.status, 200);
    assert.deepEqual(reply.json, JSON.parse(spawnSync(program, [route, ...words, "--json"]).stdout));
  }
  assert.deepEqual((await post("table", { table: "nim 0..1 2..3" })).json.cells, ["2", "3", "3", "2"]);
});

test("it listens on the loopback address alone, and says when the port is taken", () => {
  const port = Number(server.port).toString(16).toUpperCase().padStart(4, "0");
  const listening = readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`\\w+:${port} 0+:0000 0A`, "g"));
  assert.deepEqual(listening.map((line) => line.split(":")[0]), ["0100007F"]);
  const second = spawnSync(program, ["serve", "--port", server.port]);
  assert.equal(second.status, 4);
  assert.match(String(second.stderr), /already in use/);
});

test("a foreign host or origin is forbidden", async () => {
  for (const headers of [{ Host: "example.test" }, { Host: `127.0.0.1.example.test:${server.port}` }, { Origin: "http://example.test" },
    { Origin: "null" }, { Origin: "http://127.0.0.1:1" }]) {
    assert.equal((await post("solve", nim, headers)).status, 403);
    assert.equal((await send(server, "/", undefined, headers)).status, 403);
  }
  assert.equal((await post("solve", nim, { Host: `localhost:${server.port}`, Origin: `http://localhost:${server.port}` })).status, 200);
});

test("no request reaches a file", async () => {
  const [edges, rule] = ["graphs/sapling.txt", "rules/bash.rule"].map((name) => resolve("examples", name));
  for (const [route, body] of [["solve", { position: `tree:${edges}` }], ["play", { position: `nim 1 + graph:${edges} 1` }],
    ["table", { table: `${rule} 0..9` }], ["plot", { table: `${rule} 0..9` }], ["discover", { game: rule }],
    ["period", { game: "0.77", checkpoint: "saved" }], ["discover", { game: "nim", certificate: "saved" }]]) {
    const reply = await post(route, body);
    assert.equal(reply.status, 400);
    assert.match(reply.json.message, /file access is off|not one that this route takes/);
  }
  assert.equal((await send(server, "/../CMakeLists.txt")).status, 404);
});

test("bad requests are named", async () => {
  for (const [body, status, words] of [["", 400, /JSON/], ["[]", 400, /object/], [{}, 400, /missing/], [{ position: 3 }, 400, /string/],
    [{ position: "nim -1" }, 400, /negative/], [{ ...nim, time: -1 }, 400, /above 0/], [Buffer.from([123, 255]), 400, /./],
    [{ position: "1 ".repeat(1 << 20) }, 413, /2 MiB/], [undefined, 405, /POST/]]) {
    const reply = await post("solve", body);
    assert.equal(reply.status, status);
    assert.match(reply.json.message, words);
  }
  assert.equal((await post("solve", { position: "1 ".repeat(1 << 20) }, { "Transfer-Encoding": "chunked" })).status, 413);
});

test("numbers, keys and methods are as JSON and HTTP have them", async () => {
  assert.equal((await post("period", '{"game":"0.77","upto":1e5}')).json.period, "12");
  assert.equal((await post("period", '{"game":"0.77","upto":1e1}')).json.period, null);
  assert.match((await post("period", { game: "0.77", upto: 2.5 })).json.message, /whole number/);
  assert.match((await post("solve", { ...nim, ["a" + "键".repeat(40)]: 1 })).json.message, /"a键{19}" is not one/);
  assert.equal((await post("solve", undefined)).headers.allow, "POST");
  assert.equal((await send(server, "/", nim)).headers.allow, "GET, HEAD");
});

test("a request has a budget", async () => {
  assert.equal((await post("solve", { position: "cram 9x9", time: 0.2 })).json.reason, "time");
  assert.equal((await post("solve", { position: "wythoff 20000 20001", value: true })).json.reason, "memory");
  assert.equal((await post("table", { table: "nim 0..10^9" })).status, 422);
});

test("a slow request shows progress, holds up no other, and can be cancelled", async () => {
  const slow = post("solve", { position: "cram 9x9", id: "slow" });
  while (!(await post("progress", { id: "slow" })).json.what) await sleep(50);
  assert.equal((await post("solve", nim)).json.winner, "first");
  assert.equal((await post("cancel", { id: "slow" })).json.cancelled, true);
  assert.equal((await slow).json.reason, "cancelled");
});
