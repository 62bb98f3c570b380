// The service worker. It keeps one edition of the site, and z3 once that is used. A new edition takes over when
// the old one's tabs are closed, so that the page and the library are always of one.
/* global EDITION, FILES */
importScripts("edition.js");

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const prefix = `nimber ${service.registration.scope} `;
const kept = caches.open(prefix + EDITION);

/** The first two let z3 share memory between threads. The last keeps the page from reaching any other host. @param {Response} response @param {boolean} isPage */
function withHeaders(response, isPage) {
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  if (isPage) headers.set("Content-Security-Policy", "default-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'");
  return new Response(response.body, { status: response.status, headers });
}

/** @param {FetchEvent} event */
async function respond(event) {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).slice(service.registration.scope.length) || "index.html";
  const cache = await kept;
  const known = await cache.match(name);
  if (known) return withHeaders(known, name === "index.html");
  const response = await fetch(event.request);
  if (!response.ok || !name.startsWith("z3/")) return response;
  event.waitUntil(cache.put(name, response.clone()).catch(() => undefined));
  return withHeaders(response, false);
}

service.oninstall = (/** @type {ExtendableEvent} */ event) => event.waitUntil(kept.then((cache) => cache.addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })))));
service.onactivate = (/** @type {ExtendableEvent} */ event) => event.waitUntil(caches.keys().then((names) => Promise.all(names.filter((name) => name.startsWith(prefix) && name !== prefix + EDITION).map((name) => caches.delete(name)))));
service.onfetch = (/** @type {FetchEvent} */ event) => void (event.request.method === "GET" && event.request.url.startsWith(service.registration.scope) && event.respondWith(respond(event)));
