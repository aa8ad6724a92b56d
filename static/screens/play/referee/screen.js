// The Referee tab inside the Play app: the quick check, with the table's trump and house rules.

import { h } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { status } from "../../../rules/match.js";
import { app, currentMatch, isScorer, page } from "../app/app.js";
import { beginCheck, checkView } from "./check.js";

/** @import { League } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */

/** @type {(league: League) => Screen} */
export function refereeScreen(league) {
  const match = currentMatch();
  if (!app.memo.begun) {
    const trump = match?.state.in_play.trump ?? null;
    const hideTrump = Boolean(match?.hide_trump && trump);
    const rules = match?.state.rules ?? league.rules;
    beginCheck({ trump, hideTrump, rules, atTable: Boolean(match), plays: [] }, "pair", app.render);
    app.memo.begun = true;
  }
  const mayFollow =
    match &&
    !page.site &&
    status(match.state) === "playing" &&
    (isScorer() || match.heard?.refereed);
  const href = `/m/${match?.server_id ?? match?.id}/referee`;
  return {
    title: _("Referee"),
    aside: mayFollow && h("a.link", { href }, `${_("Follow this deal")} ›`),
    tab: "referee",
    look: "referee",
    ...checkView(),
  };
}
