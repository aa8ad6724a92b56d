// Keeping one request open for the table's match. The server answers it when the match changes.

import { POLL_MS } from "../../../lib/polling.js";
import { etagOf, refreshMatch } from "../../../sync/following.js";
import { app, isOnline, isScorer } from "./app.js";

/** The match about which the server has answered since the page last came into view. */
let watchedId = "";
/** @type {AbortController | undefined} */
let openRequest;

/** Drops the open request. The next one will be answered at once, which shows if the server is there. */
export function stopWatching() {
  openRequest?.abort();
  [watchedId, openRequest] = ["", undefined];
}

for (const type of ["visibilitychange", "pagehide", "online"])
  addEventListener(type, stopWatching, true);

/**
 * Makes sure that a request for the match is open. It resolves without waiting for that request's
 * answer, so that a save never queues behind it.
 * @type {(id: string, league: string) => Promise<void>}
 */
export async function watchMatch(id, league) {
  const options = { scorer: isScorer(), atTable: true };
  if (id !== watchedId || !isOnline()) {
    stopWatching();
    await refreshMatch(id, league, options);
    if (!isOnline() || document.hidden) return;
    watchedId = id;
  }
  if (openRequest) return;
  openRequest = new AbortController();
  const [{ signal }, etag, began] = [openRequest, etagOf(id), Date.now()];
  refreshMatch(id, league, { ...options, waitUntil: signal }).then(() => {
    if (signal.aborted) return;
    openRequest = undefined;
    app.render();
    // A server that has no room answers at once with no news. It is asked again at the next poll.
    if (etag !== etagOf(id) || Date.now() - began > POLL_MS) app.sync();
  });
}
