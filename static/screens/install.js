// Loaded only on HTTPS or localhost, where a page may be an installable app.

import { h } from "../lib/dom.js";

document.head.append(
  h("link", { rel: "manifest", href: "/manifest.json" }),
  h("link", { rel: "apple-touch-icon", href: new URL("../icons/icon-192.png", import.meta.url) }),
);

// The first visit came before the worker, so the worker is asked to fetch this page for itself.
// It can be refused, in a private window say, and then the page works as on plain HTTP.
navigator.serviceWorker
  ?.register("/worker.js")
  .then(() => (navigator.serviceWorker.controller ? null : navigator.serviceWorker.ready))
  .then((registration) => registration?.active?.postMessage(location.pathname))
  .catch(() => {});
