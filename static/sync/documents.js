// From a match as the server gives it to the match state of the rules.

/** @import { Deal } from "../rules/counting.js" */
/** @import { MatchState } from "../rules/match.js" */
/** @import { Card, Suit } from "../rules/pack.js" */
/** @import { Entry, ScoredLine } from "../rules/sheet.js" */
/** @import { HouseRules, Table } from "../rules/table.js" */
/** @typedef {Omit<Deal, "kind">} Piles A deal as it is sent. */
/**
 * @typedef {object} LineFields
 * @property {string} id
 * @property {number} revision
 * @property {Suit | null} trump
 * @property {boolean} [waiting] Set on this phone, while the server lacks the line as it is here.
 */
/** @typedef {LineFields & ScoredLine & Deal & {dealer: number}} DealDocument */
/** @typedef {{kind: "fine", dealer: null, side: number, note: string, concede?: boolean}} Fined */
/** @typedef {DealDocument | (LineFields & ScoredLine & Fined)} LineDocument */
/**
 * @typedef {object} RefereedDocument
 * @property {number} plays
 * @property {number | null} turn
 * @property {number} hand
 * @property {number} stock
 * @property {boolean} over
 * @property {Card[][]} seen By side, in the finished tricks.
 * @property {number[]} face_down Likewise.
 */
/**
 * As in referee/web/api/documents.py.
 * @typedef {object} MatchDocument
 * @property {string} id
 * @property {string} url
 * @property {string} league_id
 * @property {string} epoch
 * @property {number} version
 * @property {number} setup
 * @property {"playing" | "finished" | "abandoned" | "voided"} status
 * @property {string} started_at
 * @property {string} note
 * @property {boolean} paper
 * @property {boolean} teams
 * @property {string[][]} sides
 * @property {{id: string, name: string}[]} seats
 * @property {HouseRules} rules
 * @property {number} dealer
 * @property {Suit | null} trump
 * @property {boolean} hide_trump
 * @property {boolean} doubled
 * @property {number[]} totals
 * @property {number[]} goats
 * @property {number[]} winners
 * @property {string | null} ended_by
 * @property {LineDocument[]} lines
 * @property {RefereedDocument | null} refereed
 * @property {string | null} rematch
 */
/** @typedef {{code: string, message: string}} Problem */
/** @typedef {{error: Problem, match?: MatchDocument}} ErrorDocument */

/** @param {MatchDocument} match */
export const lastId = (match) => match.lines.at(-1)?.id ?? null;

/** @type {(match: MatchDocument) => Table} */
export const tableOf = (match) => ({ players: match.seats.length, teams: match.teams });

/** @type {(line: LineDocument) => Entry} */
export function entryOf(line) {
  if (line.kind === "deal") return { kind: "deal", piles: line.piles, left_over: line.left_over };
  const { kind, side, note, concede, penalties } = line;
  return { kind, side, note, ...(concede ? { concede } : { penalty: penalties[side] }) };
}

/**
 * The plays of a refereed deal stay on the server.
 * @type {(match: MatchDocument) => MatchState}
 */
export const stateOf = (match) => ({
  table: tableOf(match),
  rules: match.rules,
  in_play: { dealer: match.dealer, trump: match.trump, tricks: null },
  all_lines: match.lines.map((line) => ({
    id: line.id,
    entry: entryOf(line),
    dealt: line.kind === "deal" ? { dealer: line.dealer, trump: line.trump, tricks: null } : null,
    removed: false,
    set_aside: null,
  })),
  abandoned: match.status === "abandoned",
  voided: match.status === "voided",
  paper_totals: match.paper ? match.totals : null,
});
