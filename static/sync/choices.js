// The ways to settle a clash. Each gives the match as it would be kept, ready to be sent.

import { apply } from "../rules/actions.js";
import { lines } from "../rules/match.js";
import { isDeal, scoreSheet } from "../rules/sheet.js";
import { lineOf } from "./documents.js";
import { dealsIn, fromServer, seenOf } from "./matches.js";
import { moveEntry, sidesMoved } from "./reseating.js";
import { newId } from "./storage.js";

/** @import { MatchState } from "../rules/match.js" */
/** @import { Entry } from "../rules/sheet.js" */
/** @import { Clash, Match } from "./matches.js" */

/**
 * Whether two entries have the same points, or the same penalties where one has only those.
 * @type {(one: Entry, other: Entry, state: MatchState) => boolean}
 */
export function sameCount(one, other, { table, rules }) {
  if (one.kind === "substitute" || other.kind === "substitute")
    return JSON.stringify(one) === JSON.stringify(other);
  const [mine, theirs] = [one, other].map((entry) => scoreSheet([entry], table, rules).lines[0]);
  const byPoints = one.kind === "deal" && other.kind === "deal";
  const samePoints = !byPoints || `${mine.points}` === `${theirs.points}`;
  return (
    isDeal(one) === isDeal(other) && samePoints && `${mine.penalties}` === `${theirs.penalties}`
  );
}

/** @type {(match: Match, clash: Clash) => Match} */
export const takeTheirs = (match, clash) => ({
  ...fromServer(clash.match, { ...match, undos: [] }),
  other_deal_at: undefined,
  given_up: { ...match, given_up: undefined },
});

/** @type {(match: Match, clash: Clash) => Match} */
export function keepOurs(match, clash) {
  const seen = seenOf(clash.match);
  const theirs = seen.lines.map((line) => line.id);
  const put_back = lines(match.state).flatMap(({ id }) => (theirs.includes(id) ? [] : [id]));
  const cleared = { clash: undefined, undone: [], removed: [], undos: [] };
  return { ...match, ...cleared, server_id: clash.match.id, seen, put_back };
}

/**
 * Their sheet and seats, followed by the lines that only we have. Null if there is no such sheet.
 * @type {(match: Match, clash: Clash) => Match | null}
 */
export function keepBoth(match, clash) {
  const theirs = fromServer(clash.match, { ...match, undos: [] });
  const moved = sidesMoved(match, theirs);
  if (!moved || theirs.state.voided || theirs.state.paper_totals) return null;
  const seen = new Map(match.seen?.lines.map((line) => [line.id, lineOf(line).entry]));
  const [myDeals, theirDeals] = [dealsIn(match.state), dealsIn(theirs.state)];
  let state = { ...theirs.state, abandoned: false };
  // No deal can have been played after the match was given up or ended.
  const before = lines(state).find(({ entry }) => entry.kind === "end" || "concede" in entry)?.id;
  let added = 0;
  for (const line of lines(match.state)) {
    const { id, dealt } = line;
    const entry = moveEntry(line.entry, moved);
    const rival = theirDeals[myDeals.indexOf(line)];
    const untouched = rival && JSON.stringify(seen.get(rival.id)) === JSON.stringify(rival.entry);
    const newFines = lines(state).filter((other) => !other.dealt && !seen.has(other.id));
    const twins = dealt ? (rival && !added ? [rival] : []) : newFines;
    if (twins.some((twin) => sameCount(twin.entry, entry, state))) continue;
    if (untouched && !added && (id === rival.id || !seen.has(id))) {
      state = apply(state, { type: "CorrectLine", id: rival.id, entry, trump: dealt?.trump });
    } else if (!seen.has(id) && !state.all_lines.some((other) => other.id === id)) {
      state = apply(state, { type: "InsertLine", id, entry, trump: dealt?.trump, before });
      added += Number(Boolean(dealt));
    }
  }
  if (state.all_lines.length === theirs.state.all_lines.length) return null;
  const { times, changes } = match;
  return keepOurs({ ...theirs, state, times, changes, other_deal_at: undefined }, clash);
}

/**
 * Ours is the league's match after all, and is merged with it.
 * @type {(match: Match, clash: Clash) => Match}
 */
export const joinTheirs = (match, clash) => ({
  ...match,
  server_id: clash.match.id,
  seen: undefined,
  heard: undefined,
  clash: undefined,
});

/**
 * Ours is a match of its own. One that the league knows needs a new id for that.
 * @type {(match: Match) => Match}
 */
export function keepApart({ clash: _settled, seen: _seen, heard: _heard, server_id, ...match }) {
  return { ...match, separate: true, ...(server_id && { id: `p${newId()}`, rematch_of: null }) };
}
