// Talking to the server over Wi-Fi that may fail at any moment.

/** @import { ErrorDocument, MatchDocument } from "./documents.js" */
/** @typedef {{status: number, headers?: Headers, text: string}} Reply */
/**
 * A match's routes answer with the match, or with an error. Statuses 0 and 304 have no data.
 * @typedef {(MatchDocument & {error?: never, match?: never}) | ErrorDocument} Data
 */

const PATIENCE_MS = 6000;

let token = "";
/** @param {string} value */
export const useToken = (value) => (token = value);

/**
 * Never throws: status 0 means that no whole answer came.
 * @type {(address: string, options?: RequestInit) => Promise<Reply>}
 */
export async function request(address, options) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { cache: "no-store", signal: giveUp.signal, ...options });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<Reply & {data?: Data}>}
 */
export async function api(method, path, body, headers, retry = true) {
  const reply = await request(`/api/v1${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": token, ...headers },
    body: body && JSON.stringify(body),
  });
  if (reply.status === 304) return reply;
  /** @type {Data} */
  let data;
  try {
    data = JSON.parse(reply.text);
  } catch {
    // A proxy's error page, or the Wi-Fi's login page.
    return { status: 0, text: "" };
  }
  if (data.error?.code === "csrf") {
    const fresh = /** @type {{token?: string} | undefined} */ ((await api("GET", "/csrf")).data);
    token = fresh?.token ?? "";
    return retry ? api(method, path, body, headers, false) : { status: 0, text: "" };
  }
  return { ...reply, data };
}
