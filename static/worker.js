// The service worker: it keeps one release's files, and the table that this phone was last at.
// The server puts RELEASE in front of this text.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `kozel-${RELEASE.build}`;
const LAST_TABLE = "/last-table";
const PATIENCE_MS = 4000;

/** @param {string} path */
const isTable = (path) => /^\/m\/[\w-]+$/.test(path);
/** @param {Cache | CacheStorage} cache */
const lastTable = async (cache) => (await cache.match(LAST_TABLE))?.text();

/**
 * Only a page of this release is kept, since only this release's files are here to run it.
 * @type {(path: string, response: Response) => Promise<void>}
 */
async function keepTable(path, response) {
  if (
    !response.ok ||
    response.redirected ||
    response.headers.get("X-Kozel-Build") !== RELEASE.build
  )
    return;
  const cache = await caches.open(CACHE);
  const before = await lastTable(cache);
  await cache.put(path, response);
  await cache.put(LAST_TABLE, new Response(path));
  if (before && before !== path) await cache.delete(before);
}

/** @param {string} [path] */
const fetchTable = async (path) => path && keepTable(path, await fetch(path));

async function install() {
  const path = await lastTable(caches);
  await (await caches.open(CACHE)).addAll(RELEASE.files);
  await fetchTable(path);
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith("kozel-") && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The network first, so that no page is stale while the server can be reached.
 * @type {(event: FetchEvent, path: string) => Promise<Response>}
 */
async function navigate(event, path) {
  const cache = await caches.open(CACHE);
  const table = await lastTable(cache);
  const fresh = fetch(event.request);
  if (isTable(path))
    event.waitUntil(fresh.then((response) => keepTable(path, response.clone())).catch(() => {}));
  if (!table) return fresh;
  const leadsToTable = path === table || /^\/(l\/[\w-]+\/)?$/.test(path);
  /** @type {Promise<undefined>} */
  const slow = new Promise((resolve) => leadsToTable && setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => null), slow]);
  if (response && !(leadsToTable && response.status >= 500)) return response;
  if (path !== table) return Response.redirect(table);
  return (await cache.match(table, { ignoreVary: true })) ?? Response.error();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener(
  "message",
  (event) => isTable(event.data) && event.waitUntil(fetchTable(event.data).catch(() => {})),
);
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = new URL(url).pathname;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(navigate(event, path));
  else if (RELEASE.files.includes(path)) {
    event.respondWith(
      caches.match(path, { ignoreVary: true }).then((kept) => kept ?? fetch(event.request)),
    );
  }
});
