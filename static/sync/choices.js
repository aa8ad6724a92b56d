// The ways in which the players can settle a clash. "Ours" is this phone's copy of the match, and
// "theirs" is the server's. Each choice returns the match to store, and stores nothing itself.

import { lines } from "../rules/match.js";
import { fits, isDeal, scoreSheet } from "../rules/sheet.js";
import { fromServer, mergeBaseOf } from "./matches.js";
import { newId } from "./storage.js";

/** @import { MatchState } from "../rules/match.js" */
/** @import { Entry } from "../rules/sheet.js" */
/** @import { Clash, Match } from "./matches.js" */

/**
 * True if two deals have the same points, or the same penalties where one has only those. Two
 * fines are the same if they differ in nothing but the note.
 * @type {(one: Entry, other: Entry, state: Pick<MatchState, "table" | "rules">) => boolean}
 */
export function sameCount(one, other, { table, rules }) {
  if (one.kind === "fine" && other.kind === "fine")
    return one.side === other.side && one.penalty === other.penalty;
  if (![one, other].every((entry) => isDeal(entry) && fits(entry, table)))
    return JSON.stringify(one) === JSON.stringify(other);
  const [first, second] = [one, other].map((entry) => scoreSheet([entry], table, rules).lines[0]);
  const byPoints = one.kind === "deal" && other.kind === "deal";
  const samePoints = !byPoints || `${first.points}` === `${second.points}`;
  return samePoints && `${first.penalties}` === `${second.penalties}`;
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
  // Other phones that had seen no more than this one before a restore then follow its choice.
  const { epoch, version } = match.seen ?? {};
  const gives_back = epoch && epoch !== seen.epoch ? { epoch, version } : match.gives_back;
  return { ...match, ...cleared, gives_back, server_id: clash.match.id, seen, put_back };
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
