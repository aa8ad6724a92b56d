// Talking to the server over Wi-Fi that may fail at any moment.

const POLL_MS = 2000;
const PATIENCE_MS = 6000;

let token = "";
export const useToken = (value) => (token = value);

// Never throws: status 0 means that no whole answer came.
export async function request(address, options) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { cache: "no-store", signal: giveUp.signal, ...options });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

export async function api(method, path, body, headers, retry = true) {
  const reply = await request(`/api/v1${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": token, ...headers },
    body: body && JSON.stringify(body),
  });
  if (reply.status === 304) return reply;
  try {
    reply.data = JSON.parse(reply.text);
  } catch {
    // A proxy's error page, or the Wi-Fi's login page.
    return { status: 0 };
  }
  if (reply.data.error?.code === "csrf") {
    token = (await api("GET", "/csrf")).data?.token ?? "";
    return retry ? api(method, path, body, headers, false) : { status: 0 };
  }
  return reply;
}

// True once for each new release that a reply tells of, so that a reload cannot loop.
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

// Runs `step` every two seconds while the page is in view, and at once on waking. Runs never
// overlap. Returns a function that asks for a run now, and resolves when that run is done.
export function poll(step) {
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
