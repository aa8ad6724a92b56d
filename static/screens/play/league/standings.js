// The League tab without a server: tonight's results, and the standings as they were last seen.

import { h } from "../../../lib/dom.js";
import { lostNotice } from "../../../lib/leagues.js";
import { _, ngettext } from "../../../lib/words.js";
import { findMatch } from "../../../sync/matches.js";
import { resultsOfEvening, standingsOf } from "../../../sync/results.js";
import { address, page } from "../app/app.js";
import { dayAndTime, matchCard } from "./cards.js";

/** @import { League, StandingsRow } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */

/** @param {StandingsRow} row */
function standing({ place, player, matches, wins, goats }) {
  const played = ngettext("%(num)s match", "%(num)s matches", matches);
  const asGoat = ngettext("goat %(num)s time", "goat %(num)s times", goats);
  return h(
    "li.row",
    null,
    h(`span.place.${place <= 3 && wins ? "leading" : ""}`, null, place),
    h("p.grow", null, h("b", null, player), h("br"), h("small", null, `${played} · ${asGoat}`)),
    h("b.figure", null, wins),
  );
}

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
      h(
        "div.row",
        null,
        h("small.grow", null, !page.site && source.filter(Boolean).join(" ")),
        rows.length > 0 && h("small", null, _("Wins")),
      ),
      rows.length
        ? h("ol.panel.list.leaders", null, rows.map(standing))
        : h("p.panel.dim", null, _("The standings begin with the first finished match.")),
      tonight.length > 0 && h("h2.dim", null, _("Tonight")),
      tonight.map((match) => matchCard(match, findMatch(match.id) && address({ m: match.id }))),
    ],
  };
}
