// The League tab without a server: the standings as they were last seen, and this phone's matches.

import { h } from "../../../lib/dom.js";
import { lostNotice } from "../../../lib/leagues.js";
import { _, ngettext } from "../../../lib/words.js";
import { status } from "../../../rules/match.js";
import { findMatch } from "../../../sync/matches.js";
import { matchesIn, resultsOfEvening, standingsOf, summaryOf } from "../../../sync/results.js";
import { address, isOnline, param } from "../app/app.js";
import { dayAndTime } from "../app/dates.js";
import { matchCard } from "./cards.js";
import { damagedNotices } from "./damaged.js";
import { honours, leaderboard } from "./leaderboard.js";

/** @import { League, MatchSummary } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */

/** @param {MatchSummary} match */
const card = (match) => matchCard(match, findMatch(match.id) && address({ m: match.id }));

/** @param {League} league */
function players(league) {
  const { rows, added } = standingsOf(league);
  const today = resultsOfEvening(league).reverse();
  const source = [
    league.seen_at &&
      _("As the league had them on %(when)s.", { when: dayAndTime(league.seen_at) }),
    added &&
      ngettext(
        "%(num)s result from this phone is added.",
        "%(num)s results from this phone are added.",
        added,
      ),
  ];
  return [
    honours(rows),
    h(
      "div.row",
      null,
      h("small.grow", null, source.filter(Boolean).join(" ")),
      rows.length > 0 && h("small", null, _("Wins")),
    ),
    leaderboard(rows),
    rows.length > 0 && h("small", null, _("Ratings and other periods need a connection.")),
    today.length > 0 && h("h2.dim", null, _("Today")),
    today.map(card),
  ];
}

/** @param {League} league */
function matches(league) {
  const kept = matchesIn(league).filter((match) => status(match.state) === "finished");
  const all = [...kept.map(summaryOf), ...resultsOfEvening(league)];
  const shown = [...new Map(all.map((match) => [match.id, match])).values()];
  return [
    h("small", null, _("Only the results that this phone has. The rest need a connection.")),
    shown.sort((one, other) => Date.parse(other.started_at) - Date.parse(one.started_at)).map(card),
    !shown.length && h("p.panel.dim", null, _("Nothing here yet.")),
  ];
}

const needsServer = () =>
  h("p.panel.dim", null, _("This list needs a connection. Players and Matches work without one."));

/** @type {(league: League) => Screen} */
export function standings(league) {
  const lists = [
    { name: "standings", label: _("Players"), view: players },
    { name: "pairs", label: _("Pairs"), view: needsServer },
    { name: "matches", label: _("Matches"), view: matches },
    { name: "records", label: _("Records"), view: needsServer },
    { name: "events", label: _("Events"), view: needsServer },
  ];
  const chosen = lists.find(({ name }) => name === param("list")) ?? lists[0];
  const links = lists.map(({ name, label }) => {
    const here = address({ screen: "standings", list: name });
    const href = isOnline() ? `/l/${league.id}/${name}` : here;
    return h("a", { href, "aria-current": name === chosen.name || null }, label);
  });
  return {
    title: league.standings.season ?? _("All time"),
    sub: league.name,
    tab: "league",
    idle: true,
    body: [
      h("nav.segments.wide.lists", { "aria-label": _("League") }, links),
      lostNotice(league.id, address({ screen: "unsent" })),
      damagedNotices(),
      isOnline() && chosen.view === needsServer
        ? h("a.button", { href: `/l/${league.id}/${chosen.name}` }, _("Back online. Open the list"))
        : chosen.view(league),
    ],
  };
}
