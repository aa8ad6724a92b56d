// The League tab without a server: tonight's results, and the standings as they were last seen.

import { h } from "../../../lib/dom.js";
import { lostNotice } from "../../../lib/leagues.js";
import { _, ngettext } from "../../../lib/words.js";
import { findMatch } from "../../../sync/matches.js";
import { resultsOfEvening, standingsOf } from "../../../sync/results.js";
import { address } from "../app/app.js";
import { dayAndTime, matchCard } from "./cards.js";
import { damagedNotices } from "./damaged.js";
import { honours, leaderboard } from "./leaderboard.js";

/** @import { League } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */

/** @type {(league: League) => Screen} */
export function standings(league) {
  const { rows, added } = standingsOf(league);
  const tonight = resultsOfEvening(league).reverse();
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
  return {
    title: _("Standings"),
    sub: league.standings.season ?? _("All time"),
    tab: "league",
    idle: true,
    body: [
      lostNotice(league.id, address({ screen: "unsent" })),
      damagedNotices(),
      honours(rows),
      h(
        "div.row",
        null,
        h("small.grow", null, source.filter(Boolean).join(" ")),
        rows.length > 0 && h("small", null, _("Wins")),
      ),
      leaderboard(rows),
      tonight.length > 0 && h("h2.dim", null, _("Tonight")),
      tonight.map((match) => matchCard(match, findMatch(match.id) && address({ m: match.id }))),
    ],
  };
}
