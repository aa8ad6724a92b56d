// The state of a match: its sheet, and the deal in play. `apply` in actions.js gives the next state.

import { outcome, scoreSheet } from "./sheet.js";
import { bySide, ofSide, sides } from "./table.js";

/** @import { Suit } from "./pack.js" */
/** @import { Tricks } from "./refereeing.js" */
/** @import { Entry, Sheet } from "./sheet.js" */
/** @import { HouseRules, Table } from "./table.js" */
/** @typedef {{dealer: number, trump: Suit | null, tricks: Tricks | null}} Dealt */
/** @typedef {{players: string[], dealer: number, sides: number[]}} Seating */
/**
 * @typedef {object} Line
 * @property {string} id
 * @property {Entry} entry
 * @property {Dealt | null} dealt Only a deal has this.
 * @property {boolean} removed
 * @property {Dealt | null} set_aside The deal that was in play when this one was removed.
 * @property {Seating | null} [seating] Who played the deal, if the seats have changed since.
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
 * Who is in each seat now, or was as that line was written, given who began there.
 * @type {(state: MatchState, names: string[], lineId?: string) => string[]}
 */
export function playing(state, names, lineId) {
  const now = [...names];
  for (const { id, entry } of lines(state)) {
    if (id === lineId) break;
    if (entry.kind === "substitute") now[entry.seat] = entry.name;
  }
  return now;
}

/**
 * Who played a deal, given who began in each of the present seats.
 * @type {(state: MatchState, names: string[], line: Line) => Seating}
 */
export const seatingOf = (state, names, { id, dealt, seating }) =>
  seating ?? {
    players: playing(state, names, id),
    dealer: (dealt?.dealer ?? 0) % names.length,
    sides: bySide(state.table, (side) => side),
  };

/**
 * Who played a deal for each of the present sides.
 * @type {(state: MatchState, names: string[], line: Line) => string[][]}
 */
export function sidesAt(state, names, line) {
  const { table } = state;
  // With another number of sides, each player has kept their own pile.
  const seating = line.seating?.sides.length === sides(table) ? line.seating : null;
  const then = seatingOf(state, names, { ...line, seating });
  return then.sides.map((side) => ofSide(table, side, then.players));
}
