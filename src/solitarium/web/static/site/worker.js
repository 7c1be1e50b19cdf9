// The service worker. It always asks the network first, so it never serves old code while the site
// can be reached. What it keeps for when it cannot is whatever the table's page tells it to.

const worker = /** @type {any} */ (self);
const BAD_GATEWAY = 502;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim()),
);
worker.addEventListener("message", (/** @type {any} */ event) =>
  event.waitUntil(keepFiles(event.data)),
);
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, mode, url } = event.request;
  const isOurs = mode === "navigate" || /^\/(static|words)\//.test(new URL(url).pathname);
  if (method === "GET" && isOurs) event.respondWith(answerRequest(event.request));
});

/** @param {{release: string, pages: string[], files: string[]}} wanted */
async function keepFiles({ release, pages, files }) {
  const cache = await caches.open(release);
  await Promise.allSettled([
    ...pages.map((page) => cache.add(page)),
    ...files.map(
      async (file) => (await cache.match(file, { ignoreVary: true })) ?? cache.add(file),
    ),
  ]);
  // Only a page that has just loaded is sure to be of the newest release.
  if (pages.length)
    for (const name of await caches.keys()) if (name !== release) await caches.delete(name);
}

/** @param {Request} request */
async function answerRequest(request) {
  const fresh = await fetch(request).catch(() => null);
  if (fresh && fresh.status < BAD_GATEWAY) return fresh;
  const kept = await caches.match(request, { ignoreSearch: true, ignoreVary: true });
  const notice =
    request.mode === "navigate" ? await caches.match("/offline", { ignoreVary: true }) : null;
  return kept ?? fresh ?? notice ?? Response.error();
}
