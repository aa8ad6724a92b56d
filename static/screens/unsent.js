// On the server's own pages: sends what waits on this phone, and says so until it has gone.

import { h } from "../lib/dom.js";
import { onThisPhone } from "../lib/leagues.js";
import { poll } from "../lib/polling.js";
import { allMatches, isUnsent, unsentIn } from "../sync/matches.js";
import { releaseSendLock, sendUnsent } from "../sync/sending.js";
import { storedNames } from "../sync/storage.js";

const pill = h("a.pill", { "data-unsent": true });

// The tabs lead to the page's league. A page of no league speaks of the first that has any to send.
const pageLeague = document
  .querySelector(".tabs a[href^='/l/']")
  ?.getAttribute("href")
  ?.split("/")[2];

function show() {
  const league = pageLeague ?? allMatches().find(isUnsent)?.league ?? "";
  const count = unsentIn(league).length + storedNames("outbox.").length;
  pill.textContent = onThisPhone(count);
  pill.setAttribute("href", `/play#league=${league}&screen=unsent`);
  if (count) document.querySelector("main > .top h1")?.after(pill);
  else pill.remove();
}

show();
releaseSendLock();
addEventListener("visibilitychange", releaseSendLock);
poll(() => sendUnsent().then(show));
