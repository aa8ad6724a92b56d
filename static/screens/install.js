// Making the page an installable app, which it can be only on HTTPS or localhost.

import { asset, h } from "../lib/dom.js";

/** True in the app that is opened from the home screen. */
export const isInstalled = () =>
  Boolean(Reflect.get(navigator, "standalone")) || matchMedia("(display-mode: standalone)").matches;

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

/** True on an iPhone or iPad, except inside a chat's own browser, which cannot install. */
export function installsByHand() {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad calls itself a Mac.
  const apple = /iPhone|iPad|Macintosh/.test(userAgent) && maxTouchPoints > 0;
  return isSecureContext && apple && /Version\/.*Safari|CriOS|FxiOS/.test(userAgent);
}
