// The match sheet: one fold from its lines to totals, goats and winners.

import { count, Miscount } from "./counting.js";
import { freeSides, penalties } from "./scoring.js";
import { bySide, sides } from "./table.js";

/** @import { Deal } from "./counting.js" */
/** @import { HouseRules, Table } from "./table.js" */
/**
 * A fine has a `penalty`. A concession has `concede` instead.
 * @typedef {{kind: "fine", side: number, penalty?: number, concede?: boolean, note: string}} Fine
 */
/** @typedef {{kind: "penalty", penalties: number[]}} PenaltyDeal */
/** @typedef {{kind: "substitute", seat: number, name: string}} Substitute */
/** @typedef {Deal | PenaltyDeal | Fine | Substitute | {kind: "end"}} Entry */
/**
 * @typedef {{points: number[], penalties: number[], doubled: boolean, counted: boolean}} ScoredLine
 */
/** @typedef {ReturnType<typeof outcome>} Outcome */
/** @typedef {{lines: ScoredLine[], outcome: Outcome, next_doubled: boolean}} Sheet */

export const MAX_FINE = 60;

/**
 * Whether the entry has a trump and a dealer, and moves the dealer on.
 * @param {{kind: string}} entry
 */
export const isDeal = (entry) => ["deal", "penalty"].includes(entry.kind);

/**
 * Whether every score in the entry belongs to somebody at this table.
 * @type {(entry: Entry, table: Table) => boolean}
 */
export function fits(entry, table) {
  if (entry.kind === "fine") return entry.side >= 0 && entry.side < sides(table);
  if (entry.kind === "penalty") return entry.penalties.length === sides(table);
  if (entry.kind !== "deal")
    return entry.kind === "end" || (entry.seat >= 0 && entry.seat < table.players);
  try {
    count(entry, table);
  } catch (error) {
    if (error instanceof Miscount) return false;
    throw error;
  }
  return true;
}

/**
 * How the totals stand, by side. Short of the target, a match is over only by "agreement".
 * @param {number[]} totals
 * @param {number} target
 */
export function outcome(totals, target, cause = "target") {
  const sidesWith = (/** @type {(total: number) => boolean} */ test) =>
    totals.flatMap((total, side) => (test(total) ? [side] : []));
  const goats = sidesWith((total) => total >= target);
  const lowest = Math.min(...totals);
  const agreed = cause === "agreement" && !goats.length;
  const won = goats.length ? lowest < target : agreed && lowest < Math.max(...totals);
  const reached = cause === "concession" ? cause : "target";
  return {
    totals,
    goats,
    winners: won ? sidesWith((total) => total === lowest) : [],
    places: totals.map((total) => 1 + sidesWith((other) => other < total).length),
    ended_by: goats.length ? reached : agreed ? cause : null,
  };
}

/** @type {(lines: Entry[], table: Table, rules: HouseRules) => Sheet} */
export function scoreSheet(lines, table, rules) {
  const zeros = bySide(table, () => 0);
  let [totals, doubled, cause] = [zeros, false, "target"];
  const scored = lines.map((line) => {
    const counted = Math.max(...totals) < rules.target && cause !== "agreement";
    const own = { points: zeros, penalties: zeros, doubled: isDeal(line) && doubled, counted };
    if (line.kind === "deal") {
      const taken = count(line, table);
      own.points = taken.points;
      own.penalties = penalties(taken, rules).map((due) => (doubled ? 2 * due : due));
      doubled = rules.tie === "double" && freeSides(taken, rules).length > 1;
    } else if (line.kind === "penalty") {
      own.penalties = line.penalties.map((due) => (doubled ? 2 * due : due));
      doubled = false;
    } else if (line.kind === "fine") {
      const amount = line.penalty ?? Math.max(rules.target - totals[line.side], 0);
      own.penalties = bySide(table, (side) => (side === line.side ? amount : 0));
    }
    if (counted) {
      totals = totals.map((total, side) => total + own.penalties[side]);
      cause = line.kind === "end" ? "agreement" : "concede" in line ? "concession" : "target";
    }
    return own;
  });
  const result = outcome(totals, rules.target, cause);
  return { lines: scored, outcome: result, next_doubled: doubled && !result.ended_by };
}

/**
 * The note without the word that early releases stored for a concession that had none.
 * @param {{note?: string, concede?: boolean}} entry
 */
export const ownNote = ({ note = "", concede }) =>
  concede && ["Conceded", "Сдались"].includes(note) ? "" : note;
