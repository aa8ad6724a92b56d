// Talking to the server over Wi-Fi that may fail at any moment.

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
