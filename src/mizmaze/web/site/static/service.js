// @ts-check
// Keeps the whole site for use offline.
//
// Every path but index.html's holds a digest, so whichever index.html is shown gets its own files.
// A new version is stored beside the old, which goes once no tab is left that may need it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{version: string, digests: Record<string, string>}} */
const { version, digests } = JSON.parse("BUILT");

const INDEX = "index.html";
const PATIENCE = 3000; // Milliseconds to wait for a newer index.html.
const { scope } = worker.registration;
const prefix = `mizmaze ${scope} `; // Other sites may share this host.

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (!request.url.startsWith(scope)) return;
  if (path === "" || path === INDEX) event.respondWith(newestIndex());
  else event.respondWith(caches.match(scope + path).then((kept) => kept ?? fetch(request)));
});

/** index.html goes in last, so a cache that has it is whole. */
async function store() {
  const cache = await caches.open(prefix + version);
  await Promise.all(
    Object.entries(digests).map(async ([path, integrity]) => {
      await cache.put(path, (await caches.match(path)) ?? (await fetch(path, { integrity })));
    }),
  );
  // Some hosts add to a page, so it is known by the version that it names.
  const index = await fetch(scope, { cache: "no-cache" });
  if (!(await index.clone().text()).includes(version)) throw new Error("the site has changed");
  // The address without its last slash is beyond a worker's reach, but the browser keeps a redirect.
  await fetch(scope.slice(0, -1), { mode: "no-cors" }).catch(console.warn);
  await cache.put(INDEX, index);
}

async function takeOver() {
  const names = await ownCaches();
  const older = names.slice(0, names.indexOf(prefix + version));
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function newestIndex() {
  const kept = await Promise.all(
    (await ownCaches()).map((cacheName) => caches.match(INDEX, { cacheName })),
  );
  const index = kept.filter(Boolean).pop();
  if (!index) return fetch(scope);
  const fresh = fetch(scope, { cache: "no-cache" }).then(
    (response) => (response.ok ? response : index),
    () => index,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, index))]);
}

/** From the oldest. */
async function ownCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}
