// Correcting a stored deal in the counter, starting from how it was entered.

import { h, pageData } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { api, useToken } from "../../../sync/server.js";
import { keep, recall } from "../../../sync/storage.js";
import { mountCounter, showCounter } from "./counter.js";
import { entryOf } from "./entry.js";

const page = pageData();
const draftName = `correction.${page.match.id}.${page.line}`;
let { match } = page;
let entry = recall(draftName);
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

async function save(deal) {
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
    reply.data?.error.message ?? _("The server is out of reach. Your entry is kept: try again.");
  const theirs = reply.data?.match?.lines.find((line) => line.id === page.line);
  if (theirs && reply.data.match.setup === match.setup) {
    match = reply.data.match;
    entry.revision = theirs.revision;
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
mountCounter({ entry: () => entry, match: () => match, changed: show, save, actions: { close } });
document.getElementById("correct")?.addEventListener("click", () => {
  const line = match.lines[place()];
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
