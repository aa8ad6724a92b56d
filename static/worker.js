// The service worker: it keeps one release of the Play tab, whole, in one language.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const here = new URL(worker.location.href);
const PAGE = new URL(RELEASE.page, here);
const FOLDER = new URL(RELEASE.folder, here);
const RELEASES = new URL("..", FOLDER);
// Several copies of the static site may share an origin.
const PREFIX = `kozel ${PAGE.pathname} `;
const CACHE = PREFIX + RELEASE.build;
const PATIENCE_MS = 4000;

async function install() {
  const page = await fetch(PAGE, { cache: "reload" });
  const ours = (await page.clone().text()).includes(`data-build="${RELEASE.build}"`);
  if (!ours) throw new Error("The page is of another release.");
  const words = RELEASE.languages[here.searchParams.get("language") ?? ""] ?? [];
  const cache = await caches.open(CACHE);
  await cache.addAll([...RELEASE.files, ...words].map((name) => FOLDER.href + name));
  await cache.put(PAGE, page);
  await worker.skipWaiting();
}

async function activate() {
  const names = await caches.keys();
  const old = names.filter(
    (name) => name !== CACHE && (name.startsWith(PREFIX) || name.startsWith("kozel-")),
  );
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * From the newest release that has it, since Chromium can leave the next worker waiting for
 * minutes beside a page that polls. A release's page is put last, so its files are there.
 * @type {(address: URL, request: Request) => Promise<Response>}
 */
async function kept(address, request) {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  for (const cacheName of names.reverse()) {
    const response = await caches.match(address, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return fetch(request);
}

/**
 * A page of the server's, or the Play tab if the server does not answer.
 * @type {(request: Request, path: string) => Promise<Response>}
 */
async function navigate(request, path) {
  const match = /^\/m\/([\w-]+)$/.exec(path)?.[1];
  const leadsToPlay = match || /^\/(l\/[\w-]+\/)?$/.test(path);
  /** @type {Promise<null>} */
  const slow = new Promise((resolve) => leadsToPlay && setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fetch(request).catch(() => null), slow]);
  if (response && !(leadsToPlay && response.status >= 500)) return response;
  const league = /^\/l\/([\w-]+)/.exec(path)?.[1];
  const place = match ? `#m=${match}` : league ? `#league=${league}` : "";
  return Response.redirect(PAGE + place);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  const path = address.pathname.replace(/index\.html$/, "");
  if (request.method !== "GET") return;
  if (path === PAGE.pathname) event.respondWith(kept(PAGE, request));
  else if (address.href.startsWith(RELEASES.href)) event.respondWith(kept(address, request));
  else if (request.mode === "navigate") event.respondWith(navigate(request, path));
});
