// Tonight's results and the standings: the cached league's figures, adjusted for the matches on
// this phone that the server has not counted yet.

import { sheet, status } from "../rules/match.js";
import { outcome } from "../rules/sheet.js";
import { stateOf } from "./documents.js";
import { allMatches, isLost, isUnsent, matchesWith, mayBeDouble, sidesOf } from "./matches.js";
import { serverNow } from "./server.js";

/** @import { Sheet } from "../rules/sheet.js" */
/** @import { League, MatchSummary, StandingsRow } from "./leagues.js" */
/** @import { Match } from "./matches.js" */
/** @typedef {"won" | "goat" | "neither"} Mark */

const EVENING_ENDS_AT = 6;
const DAY_MS = 24 * 3600 * 1000;

/**
 * Returns a stored match in the form in which the server lists matches.
 * @type {(match: Match) => MatchSummary}
 */
export const summaryOf = (match) => ({
  id: match.server_id ?? match.id,
  started_at: match.started_at,
  sides: sidesOf(match),
  totals: sheet(match.state).outcome.totals,
  target: match.state.rules.target,
  untimed: match.untimed,
});

/**
 * Returns the league's matches that are stored on this phone, oldest first.
 * @param {League} league
 */
export const matchesIn = (league) => allMatches().filter((match) => match.league === league.id);

/**
 * Returns the date, as "2026-10-24", of the evening in which a moment falls. It goes by the clock on
 * the wall, since the night on which clocks change is an hour longer or shorter.
 * @type {(league: Pick<League, "timezone">, moment: number) => string}
 */
export function eveningOf({ timezone: timeZone }, moment) {
  // Swedish writes a time as "2026-10-25 05:30:00".
  const wall = new Date(moment).toLocaleString("sv", { timeZone }).replace(" ", "T");
  return new Date(Date.parse(`${wall}Z`) - EVENING_ENDS_AT * 3600_000).toISOString().slice(0, 10);
}

/** @type {(league: League, match: {started_at: string}) => boolean} */
export const isTonight = (league, { started_at }) =>
  eveningOf(league, Date.parse(started_at)) === eveningOf(league, serverNow());

/**
 * Returns the finished matches of the evening in which `moment` falls, oldest first.
 * @param {League} league
 */
export function resultsOfEvening(league, moment = serverNow()) {
  const found = new Map(league.tonight.map((match) => [match.id, match]));
  // Whatever the zone, the evening lies within these five dates in UTC.
  const dates = [-2, -1, 0, 1, 2].map((days) => new Date(moment + days * DAY_MS).toISOString());
  const near = matchesWith(dates.map((date) => `"started_at":"${date.slice(0, 10)}`)).filter(
    (match) => match.league === league.id && !mayBeDouble(match),
  );
  for (const match of near) {
    const summary = summaryOf(match);
    // The phone's copy overrides the server's list only if it has unsent changes. A finished match
    // that the list lacks is added too.
    if (status(match.state) !== "finished") isUnsent(match) && found.delete(summary.id);
    else if (isUnsent(match) || !found.has(summary.id)) found.set(summary.id, summary);
  }
  const evening = eveningOf(league, moment);
  return [...found.values()]
    .filter((match) => eveningOf(league, Date.parse(match.started_at)) === evening)
    .sort((one, other) => Date.parse(one.started_at) - Date.parse(other.started_at));
}

/**
 * Returns the standings rows with these results added, or subtracted if `sign` is -1.
 * @type {(rows: StandingsRow[], results: Omit<MatchSummary, "id" | "started_at">[], sign?: number) => StandingsRow[]}
 */
export function addResults(rows, results, sign = 1) {
  const byName = new Map(rows.map((row) => [row.player, { ...row }]));
  for (const { sides, totals, target } of results) {
    const { winners, goats } = outcome(totals, target, "agreement");
    sides.forEach((names, side) => {
      for (const player of names) {
        const emptyRow = { player, matches: 0, wins: 0, goats: 0, penalties: 0, place: 0 };
        const row = byName.get(player) ?? emptyRow;
        row.matches += sign;
        row.wins += sign * Number(winners.includes(side));
        row.goats += sign * Number(goats.includes(side));
        row.penalties += sign * totals[side];
        byName.set(player, row);
      }
    });
  }
  return [...byName.values()].filter((row) => row.matches > 0);
}

/**
 * Returns the rows sorted by the league's ranking rule, each with its place. Only the server
 * computes ratings, so a league that ranks by rating keeps the server's order.
 * @type {(rows: StandingsRow[], rule?: {ranking: string, min_matches: number}) => StandingsRow[]}
 */
export function ranked(rows, { ranking, min_matches } = { ranking: "wins", min_matches: 1 }) {
  /** @type {(row: StandingsRow) => number[]} */
  const sortKey = ({ matches, wins, goats, penalties, place }) => {
    if (ranking === "rating") return [place || rows.length];
    if (ranking === "wins") return [-wins, goats, penalties];
    return [
      Number(matches < min_matches),
      ...[-wins, goats, penalties].map((sum) => sum / matches),
    ];
  };
  /** @type {(one: StandingsRow, other: StandingsRow) => number} */
  const compare = (one, other) =>
    sortKey(one)
      .map((part, at) => part - sortKey(other)[at])
      .find(Boolean) ?? 0;
  const sorted = [...rows].sort(
    (one, other) => compare(one, other) || one.player.localeCompare(other.player),
  );
  let place = 0;
  return sorted.map((row, at) => {
    if (!at || compare(sorted[at - 1], row)) place = at + 1;
    return { ...row, place };
  });
}

/**
 * Returns whoever was the goat most often, then in the fewest matches, then with the most penalties.
 * @param {StandingsRow[]} rows
 */
export function goatsOf(rows) {
  /** @type {(one: StandingsRow, other: StandingsRow) => number} */
  const worse = (one, other) =>
    other.goats - one.goats || one.matches - other.matches || other.penalties - one.penalties;
  const sorted = rows.filter((row) => row.goats).sort(worse);
  return sorted.filter((row) => !worse(row, sorted[0]));
}

/**
 * Returns how each player did in each of their matches, oldest first.
 * @param {MatchSummary[]} results
 */
export function marksOf(results) {
  /** @type {Map<string, Mark[]>} */
  const marks = new Map();
  for (const { sides, totals, target } of results) {
    const { winners, goats } = outcome(totals, target, "agreement");
    sides.forEach((names, side) => {
      const mark = winners.includes(side) ? "won" : goats.includes(side) ? "goat" : "neither";
      for (const name of names) marks.get(name)?.push(mark) ?? marks.set(name, [mark]);
    });
  }
  return marks;
}

/**
 * Returns the run that the marks end in, and the longest run of each mark.
 * @param {Mark[]} marks
 */
export function runsOf(marks) {
  const longest = { won: 0, goat: 0, neither: 0 };
  let length = 0;
  marks.forEach((mark, at) => {
    length = mark === marks[at - 1] ? length + 1 : 1;
    longest[mark] = Math.max(longest[mark], length);
  });
  return { mark: marks.at(-1), length, longest };
}

/**
 * Returns the most by which a side's total has stood above the lowest, and the totals at that time.
 * @type {(sheet: Sheet, side: number) => {behind: number, totals: number[]}}
 */
export function worstMoment({ lines, outcome }, side) {
  let totals = outcome.totals.map(() => 0);
  let worst = { behind: 0, totals };
  for (const { penalties } of lines.filter((line) => line.counted)) {
    totals = totals.map((total, at) => total + penalties[at]);
    const behind = totals[side] - Math.min(...totals);
    if (behind > worst.behind) worst = { behind, totals };
  }
  return worst;
}

/**
 * Returns the standings with this phone's unsent results included, and how many those are.
 * @param {League} league
 */
export function standingsOf(league) {
  const unsent = matchesIn(league).filter((match) => isUnsent(match) && !mayBeDouble(match));
  // The cached standings may include an earlier result of an unsent match. That result is
  // subtracted, so that the match does not count twice.
  const alreadyCounted = unsent.flatMap((match) => {
    const { seen, heard, server_id } = match;
    // Another phone may have finished the match, even if this phone's merge base does not show it.
    const onServer = league.tonight.find(({ id }) => id === server_id);
    if (onServer) return [onServer];
    if (!seen?.was || !heard || isLost(match)) return [];
    const state = stateOf(seen.was, seen.lines);
    if (status(state) !== "finished") return [];
    const sides = sidesOf({ players: seen.was.players, state });
    return [{ sides, totals: sheet(state).outcome.totals, target: state.rules.target }];
  });
  const finished = unsent.filter((match) => status(match.state) === "finished").map(summaryOf);
  const rows = addResults(addResults(league.standings.rows, finished), alreadyCounted, -1);
  return { rows: ranked(rows, league.standings), added: finished.length };
}
