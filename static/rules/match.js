// The state of a match: its sheet, and the deal in play. `apply` in actions.js gives the next state.

import { outcome, scoreSheet } from "./sheet.js";

/** @import { Suit } from "./pack.js" */
/** @import { Tricks } from "./refereeing.js" */
/** @import { Entry, Sheet } from "./sheet.js" */
/** @import { HouseRules, Table } from "./table.js" */
/** @typedef {{dealer: number, trump: Suit | null, tricks: Tricks | null}} Dealt */
/**
 * @typedef {object} Line
 * @property {string} id
 * @property {Entry} entry
 * @property {Dealt | null} dealt Only a deal has this.
 * @property {boolean} removed
 * @property {Dealt | null} set_aside The deal that was in play when this one was removed.
 */
/**
 * @typedef {object} MatchState
 * @property {Table} table
 * @property {HouseRules} rules
 * @property {Dealt} in_play
 * @property {Line[]} all_lines
 * @property {boolean} abandoned
 * @property {boolean} voided
 * @property {number[] | null} paper_totals
 */

/**
 * The lines on the sheet, without the removed ones.
 * @param {MatchState} state
 */
export const lines = (state) => state.all_lines.filter((line) => !line.removed);

/** @type {(state: MatchState) => Sheet} */
export function sheet(state) {
  const { paper_totals: totals, table, rules } = state;
  if (totals)
    return { lines: [], outcome: outcome(totals, rules.target, "agreement"), next_doubled: false };
  const entries = lines(state).map((line) => line.entry);
  return scoreSheet(entries, table, rules);
}

/** @param {MatchState} state */
export function status(state) {
  if (state.voided) return "voided";
  if (sheet(state).outcome.ended_by) return "finished";
  return state.abandoned ? "abandoned" : "playing";
}

/**
 * Who is in each seat now, given who began there.
 * @type {(state: MatchState, names: string[]) => string[]}
 */
export function playing(state, names) {
  const now = [...names];
  for (const { entry } of lines(state))
    if (entry.kind === "substitute") now[entry.seat] = entry.name;
  return now;
}
