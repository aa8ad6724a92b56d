// Asking the server again and again while the page is in view.

/** @import { Reply } from "../sync/server.js" */

export const POLL_MS = 2000;

/**
 * True once for each new release that a reply tells of, so that a reload cannot loop.
 * @param {Pick<Reply, "headers">} reply
 */
export function isNewRelease(reply) {
  const build = reply.headers?.get("X-Kozel-Build");
  if (
    !build ||
    build === document.documentElement.dataset.build ||
    history.state?.reloadedFor === build
  )
    return false;
  history.replaceState({ reloadedFor: build }, "");
  return true;
}

/**
 * Runs `step` every two seconds while the page is in view, and at once on waking. Runs never
 * overlap. Returns a function that asks for a run now, and resolves when that run is done.
 * @type {(step: () => Promise<void>) => () => Promise<void>}
 */
export function poll(step) {
  /** @type {number | undefined} */
  let timer;
  let queue = Promise.resolve();
  let queued = false;
  async function once() {
    queued = false;
    clearTimeout(timer);
    const began = Date.now();
    await step().catch((error) => reportError(error));
    timer = setTimeout(wake, Math.max(POLL_MS - (Date.now() - began), 200));
  }
  function run() {
    if (!queued) queue = queue.then(once);
    queued = true;
    return queue;
  }
  const wake = () => document.hidden || run();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  timer = setTimeout(run);
  return run;
}
