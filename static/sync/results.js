// Tonight's results and the standings: as last seen, with what only this phone knows added.

import { sheet, status } from "../rules/match.js";
import { outcome } from "../rules/sheet.js";
import { stateOf } from "./documents.js";
import { allMatches, isUnsent, sidesOf } from "./matches.js";

/** @import { League, Listed, Row } from "./leagues.js" */
/** @import { Match } from "./matches.js" */

// An evening runs until six in the morning.
const NIGHT_MS = 6 * 3600 * 1000;

/** @type {(match: Match) => Listed} */
export const listed = (match) => ({
  id: match.server_id ?? match.id,
  started_at: match.started_at,
  sides: sidesOf(match),
  totals: sheet(match.state).outcome.totals,
  target: match.state.rules.target,
});

/** @param {League} league */
export const matchesIn = (league) => allMatches().filter((match) => match.league === league.id);

/** @type {(league: League, moment: number) => string} */
const eveningOf = ({ timezone: timeZone }, moment) =>
  new Date(moment - NIGHT_MS).toLocaleDateString("en", { timeZone });

/**
 * The finished matches of the evening in which a moment falls, oldest first.
 * @param {League} league
 */
export function resultsOfEvening(league, moment = Date.now()) {
  const found = new Map(league.tonight.map((match) => [match.id, match]));
  const near = matchesIn(league).filter(
    (match) => Math.abs(Date.parse(match.started_at) - moment) < 4 * NIGHT_MS,
  );
  for (const match of near) {
    const own = listed(match);
    // The league's word stands, unless this phone knows better.
    if (status(match.state) !== "finished") isUnsent(match) && found.delete(own.id);
    else if (isUnsent(match) || !found.has(own.id)) found.set(own.id, own);
  }
  const evening = eveningOf(league, moment);
  return [...found.values()]
    .filter((match) => eveningOf(league, Date.parse(match.started_at)) === evening)
    .sort((one, other) => Date.parse(one.started_at) - Date.parse(other.started_at));
}

/**
 * The rows with these results added, or with `sign` -1 taken away.
 * @type {(rows: Row[], results: Omit<Listed, "id" | "started_at">[], sign?: number) => Row[]}
 */
export function addResults(rows, results, sign = 1) {
  const byName = new Map(rows.map((row) => [row.player, { ...row }]));
  for (const { sides, totals, target } of results) {
    const { winners, goats } = outcome(totals, target, "agreement");
    sides.forEach((names, side) => {
      for (const player of names) {
        const none = { player, matches: 0, wins: 0, goats: 0, penalties: 0, place: 0 };
        const row = byName.get(player) ?? none;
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
 * The rows in order, each with its place. Only the server can rate, so a rating's order stays.
 * @type {(rows: Row[], rule?: {ranking: string, min_matches: number}) => Row[]}
 */
export function ranked(rows, { ranking, min_matches } = { ranking: "wins", min_matches: 1 }) {
  /** @type {(row: Row) => number[]} */
  const merit = ({ matches, wins, goats, penalties, place }) => {
    if (ranking === "rating") return [place || rows.length];
    if (ranking === "wins") return [-wins, goats, penalties];
    return [
      Number(matches < min_matches),
      ...[-wins, goats, penalties].map((sum) => sum / matches),
    ];
  };
  /** @type {(one: Row, other: Row) => number} */
  const compare = (one, other) =>
    merit(one)
      .map((part, at) => part - merit(other)[at])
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
 * The standings, and how many unsent results are in them.
 * @param {League} league
 */
export function standingsOf(league) {
  const unsent = matchesIn(league).filter(isUnsent);
  const counted = unsent.flatMap(({ seen, heard, server_id }) => {
    // Another phone may have finished it, which this phone's sheet does not show yet.
    const there = league.tonight.find(({ id }) => id === server_id);
    if (there) return [there];
    if (!seen?.was || !heard) return [];
    const state = stateOf(seen.was, seen.lines);
    if (status(state) !== "finished") return [];
    const sides = sidesOf({ players: seen.was.players, state });
    return [{ sides, totals: sheet(state).outcome.totals, target: state.rules.target }];
  });
  const finished = unsent.filter((match) => status(match.state) === "finished").map(listed);
  const rows = addResults(addResults(league.standings.rows, finished), counted, -1);
  return { rows: ranked(rows, league.standings), added: finished.length };
}
