// Keeps the part of a page marked data-live in step with the server.

import { drawHtml } from "./dom.js";
import { poll, request } from "./server.js";

const part = document.querySelector("[data-live]");
let tag = `W/"${part.dataset.live}"`;

export const refresh = poll(async () => {
  const reply = await request(location.href, { headers: { "X-Live": "1", "If-None-Match": tag } });
  if (reply.status === 200 && reply.headers.has("X-Kozel-Build")) {
    tag = reply.headers.get("ETag");
    drawHtml(part, reply.text);
    part.dispatchEvent(new Event("refreshed"));
  }
});
