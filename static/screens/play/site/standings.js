// The site's standings, for a period.

import { h } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { addResults, marksOf, ranked } from "../../../sync/results.js";
import { resultsOf } from "../../../sync/site/careers.js";
import { address } from "../app/app.js";
import { damagedNotices } from "../league/damaged.js";
import { honours, leaderboard } from "../league/leaderboard.js";
import { keepingCard } from "./copies.js";
import { chosenPeriod, leagueTop } from "./periods.js";
import { undoBar } from "./undoing.js";

/** @import { Screen } from "../app/app.js" */

/** @param {string} name */
export const playerAddress = (name) => address({ screen: "player", name });

/** @type {() => Screen} */
export function standings() {
  const results = resultsOf(chosenPeriod());
  const rows = ranked(addResults([], results));
  const { title, choice } = leagueTop("standings", results.length);
  return {
    title: _("Standings"),
    top: title,
    tab: "league",
    idle: true,
    body: [
      choice,
      damagedNotices(),
      keepingCard(),
      honours(rows),
      rows.length > 0 && h("small.right", null, _("Wins")),
      leaderboard(rows, { marks: marksOf(results), addressOf: playerAddress }),
      h(
        "a.elsewhere",
        { href: address({ screen: "unsent" }) },
        h("small", null, _("Ratings, seasons, records and events need a league on a server.")),
        " ",
        h("b", null, _("Move to a league"), "\u00a0›"),
      ),
      undoBar(),
    ],
  };
}
