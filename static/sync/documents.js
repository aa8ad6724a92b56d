// Converts matches and lines between the server's JSON documents and the state that rules/ uses.

import { isDeal } from "../rules/sheet.js";

/** @import { Line, MatchState, Seating } from "../rules/match.js" */
/** @import { Card, Suit } from "../rules/pack.js" */
/** @import { Entry, ScoredLine } from "../rules/sheet.js" */
/** @import { HouseRules } from "../rules/table.js" */
/**
 * A line as a hand-over carries it. `at` is when it was entered.
 * @typedef {Entry & {id: string, trump?: Suit | null, dealer?: number | null, at?: string, seating?: Seating}} SentLine
 */
/**
 * A line as the server returns it, with its score.
 * @typedef {SentLine & ScoredLine & {revision: number, refereed: boolean}} LineDocument
 */
/**
 * The deal in play, when its plays are being refereed.
 * @typedef {object} RefereedDocument
 * @property {number} plays
 * @property {number | null} turn
 * @property {number} hand
 * @property {number} stock
 * @property {boolean} over
 * @property {Card[][]} seen For each side, the face-up cards in the finished tricks that it took.
 * @property {number[]} face_down For each side, how many cards it took face down.
 * @property {import("../rules/following.js").Trick | null} trick The trick in play, or else the
 *   last one.
 * @property {number} draws
 */
/**
 * The server's copy of a match, as referee/web/api/documents.py writes it.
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
 * @property {number | null} leader
 * @property {boolean} thrown_in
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
 * @property {string | null} rematch_of
 * @property {boolean} rematch_of_playing
 * @property {PlayedAt | null} event
 */
/** @typedef {"quarter_final" | "semi_final" | "final" | "third_place"} Stage */
/** @typedef {{id: string, round: number, table: number, knockout: boolean, ends_at: string | null, stage?: Stage}} PlayedAt */
/** @typedef {{code: string, message: string, names?: string[]}} Problem */
/**
 * The fields of a hand-over that describe the match, as opposed to its lines.
 * @typedef {object} Facts
 * @property {string[]} players
 * @property {boolean} teams
 * @property {HouseRules} rules
 * @property {boolean} hide_trump
 * @property {boolean} abandoned
 * @property {{dealer: number, trump: Suit | null}} in_play
 */

/** @type {(line: SentLine | LineDocument) => Entry} */
function entryOf(line) {
  if (line.kind === "deal") {
    const { kind, piles, left_over } = line;
    return left_over ? { kind, piles, left_over } : { kind, piles };
  }
  if (line.kind === "end") return { kind: line.kind };
  if (line.kind === "substitute") return { kind: line.kind, seat: line.seat, name: line.name };
  // The server returns penalties as they were charged, which may be doubled. An entry holds them as
  // they were entered.
  const charged = "counted" in line ? line : null;
  if (line.kind === "penalty") {
    const penalties = line.penalties.map((due) => (charged?.doubled ? due / 2 : due));
    return { kind: line.kind, penalties };
  }
  const { kind, side, note = "", concede } = line;
  const penalty = line.penalty ?? charged?.penalties[side];
  return { kind, side, note, ...(concede ? { concede } : { penalty }) };
}

/**
 * Converts a line from the server or from a hand-over to a line of the match state.
 * @type {(line: SentLine | LineDocument) => Line}
 */
export function lineOf(line) {
  const dealt = { dealer: line.dealer ?? 0, trump: line.trump ?? null, tricks: null };
  const common = { id: line.id, entry: entryOf(line), removed: false, set_aside: null };
  return { ...common, dealt: isDeal(line) ? dealt : null, seating: line.seating };
}

/**
 * Converts a line of the match state to the form that a hand-over carries.
 * @type {(line: Line) => SentLine}
 */
export const sentLine = ({ id, entry, dealt, seating }) =>
  dealt
    ? { id, ...entry, trump: dealt.trump, dealer: dealt.dealer, seating: seating ?? undefined }
    : { id, ...entry };

/**
 * Returns the facts of the server's copy of a match.
 * @type {(match: MatchDocument) => Facts}
 */
export const factsOf = ({ seats, teams, rules, hide_trump, status, dealer, trump }) => ({
  players: seats.map((seat) => seat.name),
  teams,
  rules,
  hide_trump,
  abandoned: status === "abandoned",
  in_play: { dealer, trump },
});

/**
 * Builds a match state from facts and lines. It has no tricks, since the plays of a refereed deal
 * stay on the server.
 * @type {(facts: Facts, lines: (SentLine | LineDocument)[]) => MatchState}
 */
export const stateOf = ({ players, teams, rules, in_play, abandoned }, lines) => ({
  table: { players: players.length, teams },
  rules,
  in_play: { ...in_play, tricks: null },
  all_lines: lines.map(lineOf),
  abandoned,
  voided: false,
  paper_totals: null,
});
