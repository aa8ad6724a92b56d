// The matches that this phone keeps: each with its own sheet, and the one it last had from the server.

import { lines, playing } from "../rules/match.js";
import { isDeal } from "../rules/sheet.js";
import { bySide, ofSide } from "../rules/table.js";
import { factsOf, sentLine, stateOf } from "./documents.js";
import { keep, namesUnder, recall } from "./storage.js";

/** @import { MatchState } from "../rules/match.js" */
/** @import { Facts, MatchDocument, Problem, RefereedDocument, SentLine } from "./documents.js" */
/** @import { HandedMatch } from "./handover.js" */
/** @typedef {{lines: SentLine[], was?: Facts, epoch?: string, setup?: number}} Seen */
/** @typedef {{reason: string, message: string, lines: string[], match: MatchDocument}} Clash */
/**
 * What only the server can say of a match.
 * @typedef {object} Heard
 * @property {string} epoch
 * @property {number} version
 * @property {string | null} rematch
 * @property {boolean} rematch_of_playing
 * @property {RefereedDocument | null} refereed
 * @property {number | null} [leader] Who leads the deal in play.
 * @property {boolean} [thrown_in] Whether its plays were thrown in, and can be put back.
 * @property {MatchDocument["event"]} [event]
 * @property {string[]} read_back The lines whose tricks can be read back.
 */
/**
 * @typedef {object} Match
 * @property {1} format
 * @property {string} id The name it is kept under: this phone's choice, or else the server's id.
 * @property {string} league
 * @property {string[]} players
 * @property {boolean} hide_trump
 * @property {string} started_at
 * @property {string | null} rematch_of
 * @property {MatchState} state
 * @property {number} changes How many changes the league may lack.
 * @property {string} [server_id]
 * @property {Seen} [seen]
 * @property {Heard} [heard]
 * @property {Record<string, string>} [times] When each unsent line was entered.
 * @property {string[]} [undone] Since `seen`, as are the next two.
 * @property {string[]} [removed]
 * @property {string[]} [put_back]
 * @property {string[]} [undos] The lines that Put back can return, the latest last.
 * @property {number} [other_deal_at] When the last deal came, if it came from another phone.
 * @property {{match: HandedMatch, changes: number}} [sending] Repeated until it is answered.
 * @property {Clash} [clash]
 * @property {Problem} [refusal]
 * @property {boolean} [separate] Whether the table has said that it doubles no other match.
 * @property {boolean} [anyway] Whether the table has agreed to change a champion.
 * @property {Match} [given_up] The match as it was before the table chose the league's sheet.
 */

/** @type {() => Match[]} */
export const allMatches = () =>
  namesUnder("match.")
    .map((id) => recall(`match.${id}`))
    .sort((one, other) => Date.parse(one.started_at) - Date.parse(other.started_at));

/** @type {(id: string) => Match | undefined} */
export const findMatch = (id) =>
  recall(`match.${id}`) ?? allMatches().find((match) => match.server_id === id);

/** @param {Match} match */
export function saveMatch(match) {
  keep(`match.${match.id}`, match);
  return match;
}

/** @param {Match} match */
export function dropMatch(match) {
  for (const kind of ["match", "draft"]) keep(`${kind}.${match.id}`, null);
}

/** @param {Match} match */
export const isUnsent = (match) => match.changes > 0;
/** @param {Match} match */
export const needsChoice = (match) => Boolean(match.clash ?? match.refusal);
/** @param {MatchState} state */
export const dealsIn = (state) => lines(state).filter((line) => line.dealt);

/** @type {(match: {players: string[], state: Pick<MatchState, "table">}) => string[][]} */
export const sidesOf = ({ players, state: { table } }) =>
  bySide(table, (side) => ofSide(table, side, players));

/**
 * The match with its substitutes in the place of those who began.
 * @type {(match: Match) => Match}
 */
export const asSeated = (match) => ({ ...match, players: playing(match.state, match.players) });

/**
 * The id of the match that followed this one, if any has.
 * @param {Match} match
 */
export const rematchOf = (match) =>
  allMatches().find(({ rematch_of: id }) => id && [match.id, match.server_id].includes(id))?.id ??
  match.heard?.rematch;

/** @type {(theirs: MatchDocument) => Seen} */
export function seenOf(theirs) {
  const was = factsOf(theirs);
  const { epoch, setup } = theirs;
  return { lines: stateOf(was, theirs.lines).all_lines.map(sentLine), was, epoch, setup };
}

/**
 * The match as the server has it, in the place of the one kept here.
 * @type {(theirs: MatchDocument, mine?: Match) => Match}
 */
export function fromServer(theirs, mine) {
  const facts = factsOf(theirs);
  const state = stateOf(facts, theirs.lines);
  state.voided = theirs.status === "voided";
  state.paper_totals = theirs.paper ? theirs.totals : null;
  const more = dealsIn(state).length - (mine ? dealsIn(mine.state).length : 0);
  const enteredAt = Date.parse(theirs.lines.findLast(isDeal)?.at ?? "");
  // Put back still works, as long as nobody has written anything in the place of those lines.
  const undos = mine && lines(mine.state).length === theirs.lines.length ? mine.undos : undefined;
  state.all_lines.push(...(mine?.state.all_lines.filter(({ id }) => undos?.includes(id)) ?? []));
  const { epoch, version, rematch, rematch_of_playing, refereed, leader, thrown_in, event } =
    theirs;
  const read_back = theirs.lines.filter((line) => line.refereed).map((line) => line.id);
  return {
    format: 1,
    id: mine?.id ?? theirs.id,
    league: theirs.league_id,
    players: facts.players,
    hide_trump: facts.hide_trump,
    started_at: theirs.started_at,
    rematch_of: theirs.rematch_of,
    state,
    changes: 0,
    server_id: theirs.id,
    seen: seenOf(theirs),
    heard: {
      epoch,
      version,
      rematch,
      rematch_of_playing,
      refereed,
      leader,
      thrown_in,
      event,
      read_back,
    },
    undos,
    other_deal_at: more > 0 ? enteredAt : more === 0 ? mine?.other_deal_at : undefined,
    given_up: more === 0 ? mine?.given_up : undefined,
  };
}
