// Replacing this copy of the app with a new release, whole and between deals.

import { reach } from "../../../sync/leagues.js";
import { language } from "./language.js";

const build = document.documentElement.dataset.build;
let ready = false;
let tried = { build, at: 0 };

// The first worker takes charge of a page that is already of its release.
if (navigator.serviceWorker?.controller) {
  navigator.serviceWorker.addEventListener("controllerchange", () => (ready = true));
}

/** Fetches a release that the server has told of. Resolves to whether the page can be reloaded. */
export async function fetchNewRelease() {
  const waited = reach.build !== tried.build || Date.now() - tried.at > 30_000;
  if (ready || !reach.build || reach.build === build || !waited) return ready;
  tried = { build: reach.build, at: Date.now() };
  try {
    const worker = await navigator.serviceWorker?.getRegistration();
    if (worker && navigator.serviceWorker.controller) await worker.update();
    else ready = await fillCache(`/static/${reach.build}/`);
  } catch {
    // The server has gone again. This release is still whole.
  }
  return ready;
}

/**
 * Puts every file in the browser's cache, and only then the page that names them.
 * @param {string} folder
 */
async function fillCache(folder) {
  /** @type {(address: string, cache?: RequestCache) => Promise<string>} */
  const get = async (address, cache) => {
    const response = await fetch(address, { cache });
    if (!response.ok) throw new Error(address);
    return response.text();
  };
  const { files, languages } = JSON.parse(await get(`${folder}release.json`));
  await Promise.all([...files, ...languages[language()]].map((name) => get(folder + name)));
  await get(location.pathname, "reload");
  return true;
}
