// What the table does to a match. Each change is kept at once, and waits for the hand-over.

import { apply } from "../rules/actions.js";
import { lines, playing } from "../rules/match.js";
import { stateOf } from "./documents.js";
import { dealsIn, findMatch, saveMatch } from "./matches.js";
import { newId } from "./storage.js";

/** @import { Action } from "../rules/actions.js" */
/** @import { HouseRules } from "../rules/table.js" */
/** @import { Match } from "./matches.js" */
/**
 * @typedef {object} Setup
 * @property {string[]} players
 * @property {boolean} teams
 * @property {HouseRules} rules
 * @property {number} dealer
 * @property {boolean} hide_trump
 */

/** @type {(league: string, setup: Setup, after?: Match) => Match} */
export function startMatch(league, setup, after) {
  const { players, hide_trump, dealer } = setup;
  return saveMatch({
    format: 1,
    id: `p${newId()}`,
    league,
    players,
    hide_trump,
    started_at: new Date().toISOString(),
    rematch_of: after?.id ?? null,
    state: stateOf({ ...setup, abandoned: false, in_play: { dealer, trump: null } }, []),
    changes: 1,
  });
}

/** @type {(match: Match) => Setup} */
export const setupOf = ({ players, hide_trump, state }) => ({
  players: playing(state, players),
  teams: state.table.teams,
  rules: state.rules,
  dealer: state.in_play.dealer,
  hide_trump,
});

/**
 * The match after an action, with what the hand-over must say of it. Throws as `apply` does.
 * @type {(match: Match, action: Action) => Match}
 */
export function changed(match, action) {
  const state = apply(match.state, action);
  const { undos = [], undone = [], removed = [], put_back = [], heard } = match;
  const next = { ...match, state, changes: match.changes + 1, given_up: undefined };
  if (match.refusal?.code !== "unknown_match") next.refusal = undefined;
  if (dealsIn(state).length !== dealsIn(match.state).length) {
    next.other_deal_at = undefined;
    next.heard = heard && { ...heard, refereed: null, leader: null, thrown_in: false };
  }
  if (action.type === "AddLine" || action.type === "InsertLine") {
    next.times = { ...match.times, [action.id]: new Date().toISOString() };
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
 * Applies an action to the match as it is kept now, which another tab may have changed.
 * @type {(match: Match, action: Action, more?: Partial<Match>) => Match}
 */
export const change = (match, action, more) =>
  saveMatch({ ...changed(findMatch(match.id) ?? match, action), ...more });
