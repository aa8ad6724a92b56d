// On the server's own pages: sends what waits on this phone, and says so until it has gone.

import { draw, h } from "../lib/dom.js";
import { lostNotice, onThisPhone } from "../lib/leagues.js";
import { poll } from "../lib/polling.js";
import { findLeague, refreshLeague } from "../sync/leagues.js";
import { allMatches, isLost, isUnsent, unsentIn } from "../sync/matches.js";
import { recheckAfterRestore, releaseSendLock, sendUnsent } from "../sync/sending.js";
import { storedNames } from "../sync/storage.js";

const pill = h("a.pill", { "data-unsent": true });
const lost = h("div.stack");

// A page names its league in its tabs or its address. If it has none, any league will do.
const tab = document.querySelector(".tabs a[href^='/l/']")?.getAttribute("href");
const pageLeague = /^\/l\/([\w-]+)/.exec(tab ?? location.pathname)?.[1];

function show() {
  const league = pageLeague ?? allMatches().find(isUnsent)?.league ?? "";
  const count = unsentIn(league).length + storedNames("outbox.").length;
  pill.textContent = onThisPhone(count);
  const href = `/play#league=${league}&screen=unsent`;
  pill.setAttribute("href", href);
  if (count) document.querySelector("main > .top h1")?.after(pill);
  else pill.remove();
  if (!lost.isConnected) document.querySelector("main")?.prepend(lost);
  draw(lost, lostNotice(league, href));
  lost.hidden = !unsentIn(league).some(isLost);
}

show();
releaseSendLock();
addEventListener("visibilitychange", releaseSendLock);
// A phone learns of a restore from the league's document, and then of what that has lost.
if (pageLeague && findLeague(pageLeague)) await refreshLeague(pageLeague).then(recheckAfterRestore);
poll(() => sendUnsent().then(show));
