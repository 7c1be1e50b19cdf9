// The service worker. It keeps one whole copy of the tables and rules, and serves them from it with
// no wait for the network. The server puts `VERSION` and `LANGUAGES` before this script, so a
// browser installs a new worker, and with it a new copy, whenever anything in the copy changes.

const worker = /** @type {any} */ (self);
const OWN_COPY = `copy-${worker.VERSION}`;
/** It is stored last, so a copy that has it is whole. */
const WHOLE = "/whole";
/** How long a page that needs the server may take, in milliseconds. */
const PATIENCE = 10_000;
const GATEWAY_FAILURES = [502, 504];

worker.addEventListener("install", (/** @type {any} */ event) =>
  event.waitUntil(download().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (/** @type {any} */ event) =>
  // Pages that are open may still load files from the copy before this one.
  event.waitUntil(dropEarlierCopies(1).then(() => worker.clients.claim())),
);
worker.addEventListener("message", (/** @type {any} */ event) => {
  if (event.data.opened) event.waitUntil(maintain(event.data.opened));
});
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, mode, url } = event.request;
  const { origin, pathname } = new URL(url);
  if (method !== "GET" || origin !== location.origin || /^\/(api|admin)\//.test(pathname)) return;
  if (mode === "navigate") event.respondWith(answerWithPage(event.request));
  else if (/^\/(static|words)\/|\.json$/.test(pathname))
    event.respondWith(answerWithFile(event.request));
});

async function download() {
  const reply = await fetch("/offline/copy.json");
  /** @type {{version: string, entries: Record<string, {type: string, text: string}>}} */
  const { version, entries } = await reply.json();
  if (version !== worker.VERSION) throw new Error("The site is being upgraded.");
  // Each entry gets the security headers that the server gives to every reply.
  const policies = [...reply.headers].filter(([name]) => /-policy$|^x-.*-options$/.test(name));
  try {
    await caches.delete(OWN_COPY);
    const copy = await caches.open(OWN_COPY);
    await Promise.all(
      Object.entries(entries).map(([address, { type, text }]) =>
        copy.put(address, new Response(text, { headers: [...policies, ["Content-Type", type]] })),
      ),
    );
    await copy.put(WHOLE, new Response());
  } catch (error) {
    const pages = await worker.clients.matchAll({ includeUncontrolled: true });
    for (const page of pages) page.postMessage("no-room");
    await caches.delete(OWN_COPY);
    throw error;
  }
}

/** Replace a copy that the browser has lost, and drop those that no page uses. @param {string} release of a page that has opened */
async function maintain(release) {
  if (worker.registration.installing) return;
  if (!(await kept(OWN_COPY, WHOLE))) await download();
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.length === 1 && worker.VERSION.startsWith(release)) await dropEarlierCopies(0);
}

/** @param {number} spared how many of the latest to keep */
async function dropEarlierCopies(spared) {
  const names = (await caches.keys()).filter((name) => name !== "settings");
  const earlier = names.slice(0, Math.max(0, names.indexOf(OWN_COPY) - spared));
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answerWithPage(request) {
  const language = await chosenLanguage();
  const page = await kept(OWN_COPY, `${new URL(request.url).pathname}?language=${language}`);
  if (page) return page;
  const asked = fetch(request);
  const notice = await kept(OWN_COPY, `/offline?language=${language}`);
  if (!notice) return asked;
  const late = new Promise((wake) => setTimeout(wake, PATIENCE, notice));
  const reply = await Promise.race([asked.catch(() => notice), late]);
  return GATEWAY_FAILURES.includes(reply.status) ? notice : reply;
}

/** A file comes from the copy of the release that its address names. @param {Request} request */
async function answerWithFile(request) {
  const { pathname, searchParams } = new URL(request.url);
  const release = searchParams.get("v") ?? /^\/static\/(\w+)/.exec(pathname)?.[1];
  const name = worker.VERSION.startsWith(release)
    ? OWN_COPY
    : (await caches.keys().catch(() => [])).findLast((name) => name.startsWith(`copy-${release}-`));
  const translated = `${pathname}?language=${request.headers.get("Accept-Language")}`;
  const file = name && ((await kept(name, pathname)) ?? (await kept(name, translated)));
  return file || fetch(request);
}

/** A worker cannot read cookies, so each page stores its language. */
async function chosenLanguage() {
  const language = await (await kept("settings", "/language"))?.text();
  const wanted = [language, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wanted.find((code) => worker.LANGUAGES.includes(code)) ?? worker.LANGUAGES[0];
}

/** Nothing, if storage is blocked or damaged. @param {string} cacheName @param {string} address */
function kept(cacheName, address) {
  return caches.match(address, { cacheName }).catch(() => undefined);
}
