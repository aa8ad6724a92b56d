// Loaded only on HTTPS or localhost, where a page may be an installable app.

import { asset, h } from "../lib/dom.js";

/**
 * `root` is where the worker and the manifest are. The worker keeps that one language.
 * @type {(root: string, language: string) => void}
 */
export function install(root, language) {
  document.head.append(
    h("link", { rel: "manifest", href: `${root}manifest.json` }),
    h("link", { rel: "apple-touch-icon", href: asset("icons/icon-192.png") }),
  );
  // It can be refused, in a private window say, and then the page works as on plain HTTP.
  navigator.serviceWorker?.register(`${root}worker.js?language=${language}`).catch(() => {});
}
