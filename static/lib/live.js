// Keeps the part of a page marked data-live in step with the server.

import { request } from "../sync/server.js";
import { drawHtml, find, h } from "./dom.js";
import { isNewRelease, poll } from "./polling.js";
import { _ } from "./words.js";

const part = find("[data-live]", HTMLElement);
let tag = `W/"${part.dataset.live}"`;

const trouble = h("p.notice.bad", { role: "status", hidden: true });
let failures = 0;
part.before(trouble);

export const refresh = poll(async () => {
  const reply = await request(location.href, { headers: { "X-Live": "1", "If-None-Match": tag } });
  // A wall that has lost its server must not pass for one where nobody is scoring.
  failures = [200, 304].includes(reply.status) ? 0 : failures + 1;
  trouble.hidden = failures < 2;
  trouble.textContent =
    reply.status === 401
      ? _("This phone's key no longer works. Scan a new invitation.")
      : _("The server is out of reach.");
  // After a 404 the server's own page says why, for instance that the league is deleted.
  if (isNewRelease(reply) || reply.status === 404) location.reload();
  else if (reply.status === 200 && reply.headers?.has("X-Kozel-Build")) {
    tag = reply.headers.get("ETag") ?? "";
    drawHtml(part, reply.text);
    part.dispatchEvent(new Event("refreshed"));
  }
});
