// HTTP requests to the server, over Wi-Fi that may fail at any moment.

import { readStored, writeStored } from "./storage.js";

/**
 * An HTTP response. Status 0 means that none arrived.
 * @typedef {{status: number, headers?: Headers, text: string}} Reply
 */
/** @template Data @typedef {Reply & {data?: Data, error?: import("./documents.js").Problem}} ApiReply */

/**
 * With `waitUntil`, the server may hold the request until it has news. That signal aborts it.
 * @typedef {{method?: string, body?: BodyInit, headers?: Record<string, string>, waitUntil?: AbortSignal}} RequestOptions
 */

export const TIMEOUT_MS = 6000;
const WAIT_SECONDS = 25;

let token = "";

/** Returns the time by the server's clock, in milliseconds. The phone's clock may be wrong. */
export const serverNow = () => Date.now() + (readStored("clock") ?? 0);
/**
 * Returns what this phone's clock showed at a time given by the server's.
 * @param {number} moment
 */
export const onOwnClock = (moment) => moment - (readStored("clock") ?? 0);
/** Returns the server's time as text. Every time that goes to the server is taken so. */
export const timestamp = () => new Date(serverNow()).toISOString();

/**
 * Stores how far the server's clock is ahead of the phone's. The Date header has whole seconds, so
 * it gives only a range for the offset. The stored offset moves just enough to be in that range.
 * @type {(reply: Reply, sentAt: number) => void}
 */
function updateClockOffset({ headers }, sentAt) {
  const [serverDate, offset] = [Date.parse(headers?.get("Date") ?? ""), readStored("clock") ?? 0];
  const nearest = Math.min(Math.max(offset, serverDate - Date.now()), serverDate + 1000 - sentAt);
  if (serverDate && nearest !== offset) writeStored("clock", nearest);
}

/**
 * Fetches an address with a timeout. Never throws: a network failure or a timeout gives status 0.
 * @type {(address: string, options?: RequestOptions) => Promise<Reply>}
 */
export async function request(address, { method, body, headers, waitUntil } = {}) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, TIMEOUT_MS + (waitUntil ? WAIT_SECONDS * 1000 : 0));
  waitUntil?.addEventListener("abort", abort);
  try {
    const response = await fetch(address, {
      cache: "no-store",
      signal: controller.signal,
      method,
      body,
      headers: { ...headers, ...(waitUntil && { Prefer: `wait=${WAIT_SECONDS}` }) },
    });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

/** Returns the CSRF token, fetching it on first use. Returns "" if it cannot be fetched. */
export async function csrfToken() {
  token ||= (await api("GET", "/csrf")).data?.token ?? "";
  return token;
}

/**
 * Calls a JSON route. The reply has `data` on success, `error` on a refusal, and status 0 if the
 * server was not reached. If the CSRF token has expired, it retries once with a new one.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {RequestOptions} [options]
 * @returns {Promise<ApiReply<any>>}
 */
export async function api(method, path, body, options, retry = true) {
  const noReply = { status: 0, text: "" };
  if (method !== "GET" && !(await csrfToken())) return noReply;
  const sentAt = Date.now();
  const reply = await request(`/api/v1${path}`, {
    ...options,
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": token, ...options?.headers },
    body: body && JSON.stringify(body),
  });
  try {
    const data = reply.status === 304 ? undefined : JSON.parse(reply.text);
    updateClockOffset(reply, sentAt);
    if (!data) return reply;
    if (data.error?.code !== "csrf") return { ...reply, ...(data.error ? data : { data }) };
  } catch {
    // A body that is not JSON came from something else, such as a proxy or the Wi-Fi's login page.
    return noReply;
  }
  token = "";
  return retry ? api(method, path, body, options, false) : noReply;
}
