// A round's clock, which goes by the server's time whatever the phone's own says.

import { serverNow } from "../sync/server.js";

/** @param {string} endsAt */
export const secondsLeft = (endsAt) =>
  Math.max(Math.ceil((Date.parse(endsAt) - serverNow()) / 1000), 0);

export function showClocks() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const left = secondsLeft(clock.getAttribute("data-ends") ?? "");
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.toggleAttribute("data-up", !left);
  }
}

setInterval(showClocks, 500);
