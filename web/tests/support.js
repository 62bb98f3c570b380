// Starting the server and a browser. NIMBER is the program's path. If SITE names the static site's folder, the page is that one.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { extname, join } from "node:path";

export const program = process.env.NIMBER ?? "build/nimber";

export async function serve(...options) {
  const child = spawn(program, ["serve", "--port", "0", ...options], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(child.stdout, "data");
  const address = String(line).trim();
  const stop = async () => {
    child.kill();
    return (await once(child, "exit"))[0];
  };
  return { address, port: new URL(address).port, pid: child.pid, stop };
}

export function send(server, path, body, headers = {}, agent = false) {
  return new Promise((resolve, reject) => {
    const method = body === undefined ? "GET" : "POST";
    request({ host: "127.0.0.1", port: server.port, path, method, headers, agent }, async (reply) => {
      const text = Buffer.concat(await reply.toArray()).toString();
      resolve({ status: reply.statusCode, headers: reply.headers, text, json: reply.headers["content-type"].includes("json") ? JSON.parse(text) : undefined });
    })
      .on("error", reject)
      .end(typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
  });
}

/** The folder as plain files, below /some/folder/, and with none of the headers that z3 needs. */
export async function serveFiles(folder) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const sent = [];
  const server = createServer(async ({ url }, reply) => {
    const name = /^\/some\/folder\/([\w/-]+\.\w+)?(\?|$)/.exec(url);
    const bytes = name && (await readFile(join(folder, name[1] ?? "index.html")).catch(() => undefined));
    if (bytes) sent.push({ name: name[1], bytes });
    reply.writeHead(bytes ? 200 : 404, { "Content-Type": types[extname(name?.[1] ?? "index.html")] ?? "application/octet-stream" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${server.address().port}/some/folder/`, sent, stop };
}

export async function launch(...flags) {
  const { chromium } = await import("playwright-core");
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium-headless-shell"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...flags] });
}

/** One page for all the tests of a file. Any error in it fails the test. */
export async function openPage({ after, afterEach }, ...options) {
  const [server, browser] = await Promise.all([serve(...options), launch()]);
  const host = process.env.SITE ? await serveFiles(process.env.SITE) : server;
  const page = await browser.newPage({ locale: "en", permissions: ["clipboard-read", "clipboard-write"] });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error));
  afterEach(() => assert.deepEqual(errors.splice(0), []));
  after(() => Promise.all([browser.close(), server.stop(), host !== server && host.stop()]));
  await page.goto(host.address);
  await page.locator("#turn").getByText("Your move").waitFor();
  return {
    server,
    page,
    /** As in a new browser. */
    async open(view, fields) {
      await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
      await page.goto("about:blank");
      await page.goto(`${host.address}#${view}?${new URLSearchParams(fields)}`);
    },
    button: (name) => page.getByRole("button", { name, exact: true }),
    tab: (name) => page.getByRole("link", { name, exact: true }).click(),
    shows: (id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor(),
    state: () => new URLSearchParams(page.url().split("?")[1]),
  };
}
