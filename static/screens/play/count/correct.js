// Correcting a stored deal in the counter, starting from how it was entered.

import { h, pageData } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { api, useToken } from "../../../sync/server.js";
import { keep, recall } from "../../../sync/storage.js";
import { mountCounter, showCounter } from "./counter.js";
import { entryOf } from "./entry.js";

/** @import { DealDocument, MatchDocument, Piles } from "../../../sync/documents.js" */
/** @import { Entry } from "./entry.js" */
/** @typedef {Entry & {revision: number, setup: number}} Correction */

const page = /** @type {{match: MatchDocument, line: string, token: string}} */ (pageData());
const draftName = `correction.${page.match.id}.${page.line}`;
let { match } = page;
let entry = /** @type {Correction | null} */ (recall(draftName));
/** @type {string | undefined} */
let problem;

const place = () => match.lines.findIndex((line) => line.id === page.line);
if (entry?.setup !== match.setup) entry = null;

function show() {
  keep(draftName, entry);
  const before = match.lines.slice(0, place());
  const number = before.filter((line) => line.kind === "deal").length + 1;
  const notice = problem && h("p.notice.bad", { role: "alert" }, problem);
  showCounter(entry && { entry, match, before, number, notice, chooseTrump: true });
}

/** @param {Piles} deal */
async function save(deal) {
  if (!entry) return;
  const { revision, trump } = entry;
  const reply = await api("PUT", `/matches/${match.id}/deals/${page.line}`, {
    left_over: null,
    ...deal,
    revision,
    trump,
  });
  if (reply.status === 200) {
    keep(draftName, null);
    return location.replace(match.url);
  }
  problem =
    reply.data?.error?.message ?? _("The server is out of reach. Your entry is kept: try again.");
  const latest = reply.data?.match;
  const theirs = latest?.lines.find((line) => line.id === page.line);
  if (theirs && latest?.setup === match.setup) {
    match = latest;
    // The counter may have been closed while the answer was on its way.
    if (entry) entry.revision = theirs.revision;
    problem = _(
      "Another phone has corrected this deal to %(points)s. Save again to use yours, or go back to keep theirs.",
      {
        points: theirs.points.join(" : "),
      },
    );
  }
  show();
}

function close() {
  if (history.state?.counting) return history.back();
  // The page beneath is out of date once another phone has got in first.
  if (problem) location.reload();
  entry = null;
  show();
}

useToken(page.token);
addEventListener("popstate", () => entry && close());
mountCounter({
  entry: () => /** @type {Correction} */ (entry),
  match: () => match,
  changed: show,
  save,
  actions: { close },
});
document.getElementById("correct")?.addEventListener("click", () => {
  const line = /** @type {DealDocument} */ (match.lines[place()]);
  // So that the phone's own Back closes the counter.
  history.pushState({ counting: true }, "");
  entry = {
    ...entryOf(match, line),
    trump: line.trump,
    revision: line.revision,
    setup: match.setup,
  };
  show();
});
show();
