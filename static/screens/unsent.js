// On the server's own pages: sends what waits on this phone, and says so until it has gone.

import { h } from "../lib/dom.js";
import { poll } from "../lib/polling.js";
import { ngettext } from "../lib/words.js";
import { allMatches, isUnsent } from "../sync/matches.js";
import { releaseSendLock, sendUnsent } from "../sync/sending.js";
import { storedNames } from "../sync/storage.js";

const pill = h("a.pill", { "data-unsent": true });

function show() {
  const unsent = allMatches().filter(isUnsent);
  const count = unsent.length + storedNames("outbox.").length;
  pill.textContent = ngettext(
    "%(num)s match on this phone",
    "%(num)s matches on this phone",
    count,
  );
  pill.setAttribute("href", `/play#league=${unsent[0]?.league ?? ""}&screen=unsent`);
  if (count) document.querySelector("main > .top h1")?.after(pill);
  else pill.remove();
}

show();
releaseSendLock();
addEventListener("visibilitychange", releaseSendLock);
poll(() => sendUnsent().then(show));
