// Mixed good and bad requests from many clients. The right answers are worked out here, by Bouton's and Bash's rules.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Agent } from "node:http";
import { send, serve } from "../web/tests/support.js";

const [CLIENTS, ROUNDS, REQUESTS] = [16, 5, 2000];
const server = await serve();
let seed = 1n;
const random = (bound) => ((seed = BigInt.asUintN(128, seed * 0x2360ed051fc65da44385df649fccf645n + 1n)) >> 32n) % bound;
const winner = (value) => (value ? "first" : "second");

/** Each makes a request's path, body and headers, and says what must come back. */
const kinds = [
  (a, b) => ["solve", { position: `nim ${a} ${b} ${a ^ b ^ (a % 2n)}` }, 200, (json) => json.winner === winner(a % 2n)],
  (a, b) => ["solve", { position: `bash:${(b % 9n) + 1n} ${a}`, explain: true }, 200, (json) => json.grundy === String(a % ((b % 9n) + 2n))],
  (a) => ["solve", { position: `${a % 2000n}`, rule: "state n; move n-1; move n-2" }, 200, (json) => json.winner === winner((a % 2000n) % 3n)],
  (a) => ["play", { position: `nim ${a} 3`, moves: ["2 from 2"], reply: true }, 200, (json) => json.position === "nim 1 1"],
  (a) => ["table", { table: `nim ${a % 99n} 0..63` }, 200, (json) => json.cells.every((cell, i) => cell === String((a % 99n) ^ BigInt(i)))],
  () => ["solve", { position: "cram 3x6", value: true }, 200, (json) => json.grundy === "4"],
  (a) => ["solve", { position: `nim -${a}` }, 400],
  (a) => ["solve", `{"position": "nim ${a}`, 400],
  (a) => ["solve", { position: `graph:file${a} 1` }, 400],
  (a) => ["solve", { position: "9", rule: `state n; move n/2 + ${a} +` }, 400],
  (a) => [`route${a}`, {}, 404],
  (a) => (a % 50n ? ["solve", { position: "nim 1" }, 403, undefined, { Origin: "http://example.test" }] : ["solve", " ".repeat(3 << 20), 413]),
];

/** Half the clients keep their connection, and half make a new one each time. */
async function client(index) {
  const agent = index % 2 ? new Agent({ keepAlive: true }) : false;
  for (let i = 0; i < REQUESTS / CLIENTS; i++) {
    const [route, body, status, right, headers] = kinds[random(BigInt(kinds.length))](random(1n << 90n) + 2n, random(1n << 90n));
    const reply = await send(server, `/api/${route}`, body, headers, agent);
    assert.ok(reply.status === status && (right ? right(reply.json) : reply.json.message), `${JSON.stringify(body)}: ${reply.text}`);
  }
  if (agent) agent.destroy();
}

try {
  for (let round = 1; round <= ROUNDS; round++) {
    const start = performance.now();
    await Promise.all(Array.from({ length: CLIENTS }, (_, index) => client(index)));
    const rate = (1000 * REQUESTS) / (performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 200));
    const resident = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024;
    console.log(`${round * REQUESTS} requests, all right; ${rate.toFixed(0)} a second; ${resident.toFixed(1)} MiB resident`);
  }
} finally {
  await server.stop();
}
