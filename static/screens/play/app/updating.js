// Replacing this copy of the app with a new release, whole and between deals.

import { connection } from "../../../sync/leagues.js";
import { storageFailed } from "../../../sync/storage.js";
import { isOnline } from "./app.js";
import { language } from "./language.js";

const RETRY_MS = 30_000;
const build = document.documentElement.dataset.build;
const workers = navigator.serviceWorker;
let ready = false;
let tried = { build, at: 0 };

/** @type {(address: string, cache?: RequestCache) => Promise<string>} */
async function get(address, cache) {
  const response = await fetch(address, { cache });
  if (!response.ok) throw new Error(address);
  return response.text();
}

// A worker also takes charge on a first visit and for a new language, with the same release.
async function askWorker() {
  // The old worker's answer may come last, so it must not take back the new one's.
  if (!(await get(location.pathname)).includes(`data-build="${build}"`)) ready = true;
}
workers?.addEventListener("controllerchange", () => askWorker().catch(() => {}));

/** Fetches a release that the server has told of. Resolves to whether the page can be reloaded. */
async function fetchNewRelease() {
  const waited = connection.build !== tried.build || Date.now() - tried.at > RETRY_MS;
  if (!ready && connection.build && connection.build !== build && waited) {
    tried = { build: connection.build, at: Date.now() };
    try {
      if (workers?.controller) await (await workers.ready).update().then(askWorker);
      else ready = await fillCache(`/static/${connection.build}/`);
    } catch {
      // The server has gone again. This release is still whole.
    }
  }
  if (!ready && workers?.controller && (await workers.ready).waiting) await askWorker();
  // Without a worker, a reload that the server does not answer ends at the browser's error page.
  return ready && (Boolean(workers?.controller) || isOnline());
}

/**
 * Puts every file in the browser's cache, and only then the page that names them.
 * @param {string} folder
 */
async function fillCache(folder) {
  const { files, languages } = JSON.parse(await get(`${folder}release.json`));
  await Promise.all([...files, ...languages[language()]].map((name) => get(folder + name)));
  await get(location.pathname, "reload");
  return true;
}

/**
 * Reloads the page if a new release is ready, and nothing would be lost.
 * @param {() => boolean} isIdle
 */
export async function takeNewRelease(isIdle) {
  if ((await fetchNewRelease()) && isIdle() && !storageFailed()) location.reload();
}
