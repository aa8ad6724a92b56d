// The static site's results, and one player's record in them. referee/league/ranking/careers.py is
// the server's twin.

import { status } from "../../rules/match.js";
import { outcome } from "../../rules/sheet.js";
import { allMatches } from "../matches.js";
import { eveningOf, summaryOf } from "../results.js";

/** @import { MatchSummary } from "../leagues.js" */
/** @import { Match } from "../matches.js" */
/** @typedef {MatchSummary & {match: Match, evening: string, finished: boolean}} Listed */
/**
 * A player's record with another. `ahead` and `behind` go by place, at any size of table.
 * @typedef {{player: string, together: number, won_together: number, against: number, ahead: number, behind: number}} Meeting
 */

/** @type {WeakMap<Match, Listed>} */
const listed = new WeakMap();

/**
 * Returns the evening, as "2026-10-24", in which a moment falls by this phone's clock.
 * @param {number} moment
 */
export const eveningAt = (moment) => eveningOf({}, moment);

/**
 * Returns the matches of a period, oldest first. The period is the start of an evening's date:
 * "2026-10" is a month, and "" is all time.
 */
export const matchesOf = (period = "") =>
  allMatches()
    .map((match) => {
      const known = listed.get(match) ?? {
        ...summaryOf(match),
        match,
        evening: eveningAt(Date.parse(match.started_at)),
        finished: status(match.state) === "finished",
      };
      listed.set(match, known);
      return known;
    })
    .filter(({ evening }) => evening.startsWith(period));

/** Returns the finished matches of a period, oldest first. */
export const resultsOf = (period = "") => matchesOf(period).filter(({ finished }) => finished);

/**
 * Returns the player's record with each other player, the most often met first.
 * @type {(player: string, results: MatchSummary[]) => Meeting[]}
 */
export function meetingsOf(player, results) {
  /** @type {Map<string, Meeting>} */
  const met = new Map();
  for (const { sides, totals, target } of results) {
    const own = sides.findIndex((names) => names.includes(player));
    if (own < 0) continue;
    const won = outcome(totals, target, "agreement").winners.includes(own);
    sides.forEach((names, side) => {
      for (const name of names.filter((each) => each !== player)) {
        const none = {
          player: name,
          together: 0,
          won_together: 0,
          against: 0,
          ahead: 0,
          behind: 0,
        };
        const meeting = met.get(name) ?? none;
        meeting[side === own ? "together" : "against"] += 1;
        meeting.won_together += Number(side === own && won);
        meeting.ahead += Number(totals[own] < totals[side]);
        meeting.behind += Number(totals[own] > totals[side]);
        met.set(name, meeting);
      }
    });
  }
  const times = (/** @type {Meeting} */ { together, against }) => together + against;
  return [...met.values()].sort(
    (one, other) => times(other) - times(one) || one.player.localeCompare(other.player),
  );
}
