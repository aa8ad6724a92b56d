// The ways in which the players can settle a clash. "Ours" is this phone's copy of the match, and
// "theirs" is the server's. Each choice returns the match to store, and stores nothing itself.

import { apply } from "../rules/actions.js";
import { lines } from "../rules/match.js";
import { isDeal, scoreSheet } from "../rules/sheet.js";
import { lineOf } from "./documents.js";
import { dealsIn, fromServer, mergeBaseOf } from "./matches.js";
import { moveEntry, sidesMoved } from "./reseating.js";
import { newId } from "./storage.js";

/** @import { MatchState } from "../rules/match.js" */
/** @import { Entry } from "../rules/sheet.js" */
/** @import { Clash, Match } from "./matches.js" */

/**
 * True if two entries record the same result: the same penalties, and also the same points if both
 * are deals with counted piles.
 * @type {(one: Entry, other: Entry, state: MatchState) => boolean}
 */
export function sameCount(one, other, { table, rules }) {
  if (one.kind === "substitute" || other.kind === "substitute")
    return JSON.stringify(one) === JSON.stringify(other);
  const [first, second] = [one, other].map((entry) => scoreSheet([entry], table, rules).lines[0]);
  const byPoints = one.kind === "deal" && other.kind === "deal";
  const samePoints = !byPoints || `${first.points}` === `${second.points}`;
  return (
    isDeal(one) === isDeal(other) && samePoints && `${first.penalties}` === `${second.penalties}`
  );
}

/**
 * Replaces our copy with theirs. Ours is saved in `given_up`, so that the choice can be undone.
 * @type {(match: Match, clash: Clash) => Match}
 */
export const takeTheirs = (match, clash) => ({
  ...fromServer(clash.match, { ...match, undos: [] }),
  other_deal_at: undefined,
  given_up: { ...match, given_up: undefined },
});

/**
 * Keeps our sheet and makes theirs its merge base, so that the next hand-over overwrites theirs.
 * @type {(match: Match, clash: Clash) => Match}
 */
export function keepOurs(match, clash) {
  const seen = mergeBaseOf(clash.match);
  const theirIds = seen.lines.map((line) => line.id);
  const put_back = lines(match.state).flatMap(({ id }) => (theirIds.includes(id) ? [] : [id]));
  const cleared = { clash: undefined, undone: [], removed: [], undos: [] };
  return { ...match, ...cleared, server_id: clash.match.id, seen, put_back };
}

/**
 * Returns their sheet and seats, with the lines that only we have added at the end. Returns null if
 * the sheets cannot be combined, or if we have no line to add.
 * @type {(match: Match, clash: Clash) => Match | null}
 */
export function keepBoth(match, clash) {
  const theirs = fromServer(clash.match, { ...match, undos: [] });
  const moved = sidesMoved(match, theirs);
  if (!moved || theirs.state.voided || theirs.state.paper_totals) return null;
  const seen = new Map(match.seen?.lines.map((line) => [line.id, lineOf(line).entry]));
  const [ourDeals, theirDeals] = [dealsIn(match.state), dealsIn(theirs.state)];
  let state = { ...theirs.state, abandoned: false };
  // If their sheet has an end or a concession, our lines go above it: no deal is played after one.
  const before = lines(state).find(({ entry }) => entry.kind === "end" || "concede" in entry)?.id;
  let addedDeals = 0;
  for (const line of lines(match.state)) {
    const { id, dealt } = line;
    const entry = moveEntry(line.entry, moved);
    const theirDeal = theirDeals[ourDeals.indexOf(line)];
    const unchanged =
      theirDeal && JSON.stringify(seen.get(theirDeal.id)) === JSON.stringify(theirDeal.entry);
    const sameNumber = theirDeal && !addedDeals ? [theirDeal] : [];
    const newNonDeals = lines(state).filter((other) => !other.dealt && !seen.has(other.id));
    // Skip a line that both phones entered. Deals are compared by their number on the sheet, until
    // we add one and the numbers no longer line up.
    const candidates = dealt ? sameNumber : newNonDeals;
    if (candidates.some((other) => sameCount(other.entry, entry, state))) continue;
    // If we corrected or replaced a deal that they left unchanged, our version wins.
    if (unchanged && !addedDeals && (id === theirDeal.id || !seen.has(id))) {
      state = apply(state, { type: "CorrectLine", id: theirDeal.id, entry, trump: dealt?.trump });
    } else if (!seen.has(id) && !state.all_lines.some((other) => other.id === id)) {
      state = apply(state, { type: "InsertLine", id, entry, trump: dealt?.trump, before });
      addedDeals += Number(Boolean(dealt));
    }
  }
  if (state.all_lines.length === theirs.state.all_lines.length) return null;
  const { times, changes } = match;
  return keepOurs({ ...theirs, state, times, changes, other_deal_at: undefined }, clash);
}

/**
 * Treats ours and theirs as one match that was started twice. The next hand-over goes under their
 * id and without a merge base, so the server merges the two sheets.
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
 * Treats ours as a separate match. If the server already knows its id, it gets a new one.
 * @type {(match: Match) => Match}
 */
export function keepApart({ clash: _settled, seen: _seen, heard: _heard, server_id, ...match }) {
  return { ...match, separate: true, ...(server_id && { id: `p${newId()}`, rematch_of: null }) };
}
