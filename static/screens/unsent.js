// On the server's own pages: sends what waits on this phone, and says so until it has gone.

import { h } from "../lib/dom.js";
import { onThisPhone } from "../lib/leagues.js";
import { poll } from "../lib/polling.js";
import { allMatches, isUnsent, unsentIn } from "../sync/matches.js";
import { releaseSendLock, sendUnsent } from "../sync/sending.js";
import { storedNames } from "../sync/storage.js";

const pill = h("a.pill", { "data-unsent": true });

// A page names its league in its tabs or its address. If it has none, any league will do.
const tab = document.querySelector(".tabs a[href^='/l/']")?.getAttribute("href");
const pageLeague = /^\/l\/([\w-]+)/.exec(tab ?? location.pathname)?.[1];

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
