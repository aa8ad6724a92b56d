// Talking to the server over Wi-Fi that may fail at any moment.

import { keep, recall } from "./storage.js";

/** @typedef {{status: number, headers?: Headers, text: string}} Reply Status 0 is no answer. */
/** @template Data @typedef {Reply & {data?: Data, error?: import("./documents.js").Problem}} Answer */

export const PATIENCE_MS = 6000;

let token = "";

/** The time by the server's clock, as last heard. */
export const serverNow = () => Date.now() + (recall("clock") ?? 0);

/**
 * The Date header is in whole seconds, so it only says between which times the clock must be.
 * @type {(response: Response, sent: number) => void}
 */
function noteClock({ headers }, sent) {
  const [said, ahead] = [Date.parse(headers.get("Date") ?? ""), recall("clock") ?? 0];
  const nearest = Math.min(Math.max(ahead, said - Date.now()), said + 1000 - sent);
  if (said && nearest !== ahead) keep("clock", nearest);
}

/**
 * Never throws: status 0 means that no whole answer came.
 * @type {(address: string, options?: RequestInit) => Promise<Reply>}
 */
export async function request(address, options) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const sent = Date.now();
  try {
    const response = await fetch(address, { cache: "no-store", signal: giveUp.signal, ...options });
    noteClock(response, sent);
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

export async function csrfToken() {
  token ||= (await api("GET", "/csrf")).data?.token ?? "";
  return token;
}

/**
 * Asks a JSON route. A success has `data`, and a refusal has `error`.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<Answer<any>>}
 */
export async function api(method, path, body, headers, retry = true) {
  const unanswered = { status: 0, text: "" };
  if (method !== "GET" && !(await csrfToken())) return unanswered;
  const reply = await request(`/api/v1${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": token, ...headers },
    body: body && JSON.stringify(body),
  });
  if (reply.status === 304) return reply;
  try {
    const data = JSON.parse(reply.text);
    if (data.error?.code !== "csrf") return { ...reply, ...(data.error ? data : { data }) };
  } catch {
    // A proxy's error page, or the Wi-Fi's login page.
    return unanswered;
  }
  token = "";
  return retry ? api(method, path, body, headers, false) : unanswered;
}
