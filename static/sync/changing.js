// Starting and changing a match on this phone. A change is stored at once and counted as unsent,
// and sending.js hands it over to the server later.

import { apply, checkEnding, NotAllowed } from "../rules/actions.js";
import { lines, playing } from "../rules/match.js";
import { stateOf } from "./documents.js";
import { dealsIn, findMatch, isLost, saveMatch } from "./matches.js";
import { serverNow, timestamp } from "./server.js";
import { newId } from "./storage.js";

/** @import { Action } from "../rules/actions.js" */
/** @import { HouseRules } from "../rules/table.js" */
/** @import { Match } from "./matches.js" */
/**
 * What the players choose before a match starts.
 * @typedef {object} Setup
 * @property {string[]} players
 * @property {boolean} teams
 * @property {HouseRules} rules
 * @property {number} dealer
 * @property {boolean} hide_trump
 */

// The most that the server takes.
export const MAX_LINES = 500;

/**
 * Stores and returns a new match. If `after` is given, the new match is its rematch.
 * @type {(league: string, setup: Setup, after?: Match) => Match}
 */
export function startMatch(league, setup, after) {
  const { players, hide_trump, dealer } = setup;
  return saveMatch({
    format: 1,
    id: `p${newId()}`,
    league,
    players,
    hide_trump,
    started_at: timestamp(),
    rematch_of: after?.id ?? null,
    state: stateOf({ ...setup, abandoned: false, in_play: { dealer, trump: null } }, []),
    changes: 1,
    unsent_since: serverNow(),
  });
}

/**
 * Returns the match's present setup, with the players and the dealer as they are now.
 * @type {(match: Match) => Setup}
 */
export const setupOf = ({ players, hide_trump, state }) => ({
  players: playing(state, players),
  teams: state.table.teams,
  rules: state.rules,
  dealer: state.in_play.dealer,
  hide_trump,
});

/**
 * Returns the match with an action applied, and with the record of it that the next hand-over
 * needs. Stores nothing. Throws if the rules refuse the action.
 * @type {(match: Match, action: Action) => Match}
 */
export function withAction(match, action) {
  const state = apply(match.state, action);
  checkEnding(match.state, state);
  if (lines(state).length > MAX_LINES) throw new NotAllowed("too_many_lines");
  const { undos = [], undone = [], removed = [], put_back = [], heard } = match;
  const next = {
    ...match,
    state,
    changes: match.changes + 1,
    given_up: undefined,
    linked: undefined,
  };
  next.unsent_since ??= serverNow();
  // The change may fix what was refused, but it cannot bring back a match that the server lacks.
  if (!isLost(match)) next.refusal = undefined;
  // A different deal is now in play, so what was known about the previous one no longer applies.
  if (dealsIn(state).length !== dealsIn(match.state).length) {
    next.other_deal_at = undefined;
    next.heard = heard && { ...heard, refereed: null, leader: null, thrown_in: false };
  }
  if (action.type === "AddLine" || action.type === "InsertLine") {
    next.times = { ...match.times, [action.id]: timestamp() };
    next.undos = [];
  } else if (action.type === "RemoveLine") {
    const wasLast = [lines, dealsIn].some((all) => all(match.state).at(-1)?.id === action.id);
    next.undos = [...undos, action.id];
    next.undone = [...undone, action.id];
    if (!wasLast) next.removed = [...removed, action.id];
  } else if (action.type === "PutBack") {
    const others = (/** @type {string[]} */ ids) => ids.filter((id) => id !== action.id);
    [next.undos, next.undone, next.removed] = [undos, undone, removed].map(others);
    next.put_back = [...put_back, action.id];
  }
  return next;
}

/**
 * Applies an action, and stores and returns the result. It reads the match from storage again
 * first, since another tab may have changed it.
 * @type {(match: Match, action: Action) => Match}
 */
export const change = (match, action) =>
  saveMatch(withAction(findMatch(match.id) ?? match, action));
