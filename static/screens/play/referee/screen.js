// The Referee tab inside the Play app, which knows the table's seats, trump and house rules.

import { h } from "../../../lib/dom.js";
import { shortNames } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { status } from "../../../rules/match.js";
import { connection } from "../../../sync/leagues.js";
import { asSeated, dealsIn } from "../../../sync/matches.js";
import { app, currentMatch, go, isScorer, page, param } from "../app/app.js";
import { ruleLine } from "../app/rule-line.js";
import { leaderOf } from "../table/table.js";
import { checkView } from "./check.js";
import { fit } from "./fitting.js";
import { keepQuestion, openQuestion } from "./keeping.js";

/** @import { Actions, Child } from "../../../lib/dom.js" */
/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Screen } from "../app/app.js" */
/** @import { Setting } from "./question.js" */

/** @type {(facts: string, view: {top: Child, body: Child, actions: Actions}) => Screen} */
export const inTab = (facts, { top, body, actions }) => ({
  title: _("Referee"),
  top: [h("h1.unseen", { tabindex: -1 }, _("Referee")), top],
  tab: "referee",
  look: "referee",
  body: [h("small.rule-line", null, facts), body],
  actions,
  drawn: fit,
});

/** @type {(match: Match) => Setting} */
function settingAt(match) {
  const { table, rules, in_play } = match.state;
  // Out of the server's reach, the table has played on from what was last heard.
  const deal = connection.leagues[match.league] === "unreachable" ? null : match.heard?.refereed;
  const trick = deal?.trick && deal.trick.plays.length < table.players ? deal.trick : null;
  return {
    table,
    rules,
    trump: in_play.trump,
    hidden: match.hide_trump,
    names: shortNames(asSeated(match).players),
    leader: trick?.leader ?? deal?.turn ?? leaderOf(match),
    plays: deal ? (trick?.plays ?? []) : undefined,
    seen: deal?.seen.flat(),
    hand: deal?.hand || undefined,
  };
}

/** @type {(league: League) => Screen} */
export function refereeScreen(league) {
  const match = currentMatch();
  const setting = match ? settingAt(match) : { rules: league.rules };
  const mayFollow =
    match && !page.site && status(match.state) === "playing" && (isScorer() || setting.plays);
  const deal = match ? `${match.id} ${dealsIn(match.state).length}` : league.id;
  app.memo.question ??= openQuestion(deal, setting, param("mode"));
  const view = checkView(app.memo.question, setting, app.render, Boolean(mayFollow));
  keepQuestion(deal, app.memo.question);
  const { mode } = view.actions;
  view.actions.mode = (next) => (next === "follow" ? go({ screen: next }, true) : mode(next));
  return inTab(ruleLine(setting.rules), view);
}
