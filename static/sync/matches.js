// The matches stored on this phone. Each holds the phone's own sheet, and the sheet as the server
// last had it, so that the server can tell what this phone changed.

import { lines, playing } from "../rules/match.js";
import { isDeal } from "../rules/sheet.js";
import { bySide, ofSide } from "../rules/table.js";
import { isWhole } from "./damage.js";
import { factsOf, sentLine, stateOf } from "./documents.js";
import { connection } from "./leagues.js";
import { onOwnClock, serverNow } from "./server.js";
import { readStored, storedNames, storedText, writeStored } from "./storage.js";

/** @import { MatchState } from "../rules/match.js" */
/** @import { Facts, MatchDocument, Problem, RefereedDocument, SentLine } from "./documents.js" */
/** @import { HandedMatch } from "./handover.js" */
/**
 * The lines and facts (`was`) that this phone's unsent changes start from. A hand-over includes
 * them, as the common ancestor in the server's three-way merge.
 * @typedef {{lines: SentLine[], was?: Facts, epoch?: string, setup?: number, version?: number, player_ids?: string[]}} MergeBase
 */
/**
 * A conflict that the server could not merge. `lines` has the ids of the lines in dispute, and
 * `match` is the server's copy.
 * @typedef {{reason: string, message: string, lines: string[], match: MatchDocument}} Clash
 */
/**
 * The fields of a match that only the server sets, as of its latest reply.
 * @typedef {object} ServerInfo
 * @property {string} epoch Changes when the league is restored from a backup.
 * @property {number} version Rises with every change to the match, within one epoch.
 * @property {string | null} rematch The id of the match that followed this one.
 * @property {boolean} rematch_of_playing Whether the match before this one is in play again.
 * @property {RefereedDocument | null} refereed
 * @property {number | null} [leader] The seat that leads the deal in play.
 * @property {boolean} [thrown_in] Whether that deal's plays were thrown in, and can be put back.
 * @property {MatchDocument["event"]} [event]
 * @property {string[]} read_back The ids of the refereed deals, whose tricks can be viewed.
 */
/**
 * A match as stored under "match.ID". Phones hold this format, so its property names, and those of
 * the types above, must not change.
 * @typedef {object} Match
 * @property {1} format
 * @property {string} id This phone's own id if the match began here, or else the server's id.
 * @property {string} league
 * @property {string[]} players
 * @property {boolean} hide_trump
 * @property {string} started_at
 * @property {string | null} rematch_of
 * @property {MatchState} state
 * @property {number} changes How many changes the server has not confirmed yet.
 * @property {number} [unsent_since] When the first of those changes was made.
 * @property {string} [server_id] The server's id for the match, once it is known.
 * @property {MergeBase} [seen] The merge base. Absent until the server has the match.
 * @property {ServerInfo} [heard] Set whenever this phone stores the server's copy.
 * @property {Record<string, string>} [times] When each line was entered, by line id.
 * @property {string[]} [undone] The ids of the lines removed since `seen`.
 * @property {string[]} [removed] The ids in `undone` of lines taken from the middle of the sheet.
 * @property {string[]} [put_back] The ids of the removed lines that were put back since `seen`.
 * @property {string[]} [undos] The ids of the lines that Put back can restore, the latest last.
 * @property {number} [other_deal_at] When the last deal was entered, if another phone entered it.
 *   It is by this phone's clock, unlike the other times.
 * @property {{match: HandedMatch, changes: number}} [sending] The hand-over that awaits a reply,
 *   and how many of `changes` it covers. It is retried unchanged until a reply comes.
 * @property {Clash} [clash] Set until the players choose between the two sheets.
 * @property {Problem} [refusal] The server's error, if it refused the match or no longer has it.
 * @property {boolean} [separate] The players have said that this match is not a duplicate.
 * @property {boolean} [anyway] The players have agreed to save even if that changes a closed
 *   season's champion.
 * @property {Record<string, string>} [same_as] For each name that the league has lost, the player
 *   whom the table says it is.
 * @property {{epoch: string, version?: number}} [gives_back] What the phone had seen before a restore,
 *   once the players have settled a clash with the restored sheet.
 * @property {boolean} [untimed] It is a result from paper, of which only the evening is known.
 * @property {boolean} [linked] The static site has sent it to a league by link, as it now stands.
 * @property {Match} [given_up] This phone's copy from before the players chose the server's sheet
 *   in a clash, so that they can undo that choice.
 */

const STRANDED_MS = 10 * 60_000;

/** @type {(id: string) => Match | undefined} */
function readMatch(id) {
  const match = readStored(`match.${id}`);
  return match?.id === id && isWhole(match) ? match : undefined;
}

/** @param {string[]} ids */
const oldestFirst = (ids) =>
  ids
    .flatMap((id) => readMatch(id) ?? [])
    .sort((one, other) => Date.parse(one.started_at) - Date.parse(other.started_at));

/** Returns every stored match but the damaged ones, oldest first. */
export const allMatches = () => oldestFirst(storedNames("match."));

/** Returns the ids of the matches that cannot be read. They stay in storage as they are. */
export const damagedIds = () => storedNames("match.").filter((id) => !readMatch(id));

/**
 * Returns the matches whose stored JSON holds any of these texts, oldest first. It parses no others,
 * which keeps the table quick on a phone with years of matches.
 * @param {string[]} texts
 */
export const matchesWith = (texts) =>
  oldestFirst(
    storedNames("match.").filter((id) => {
      const stored = storedText(`match.${id}`);
      return texts.some((text) => stored?.includes(text));
    }),
  );

/**
 * Returns the stored match that has this id, as its own or as its server id.
 * @type {(id: string) => Match | undefined}
 */
export const findMatch = (id) =>
  id ? (readMatch(id) ?? matchesWith([id]).find((match) => match.server_id === id)) : undefined;

/**
 * Stores the match on this phone, and returns it.
 * @param {Match} match
 */
export function saveMatch(match) {
  writeStored(`match.${match.id}`, match);
  return match;
}

/**
 * Deletes the match from this phone, with any half-counted deal of it.
 * @param {{id: string}} match
 */
export function dropMatch(match) {
  for (const kind of ["match", "draft"]) writeStored(`${kind}.${match.id}`, null);
}

/**
 * True if the match has changes that the server has not confirmed.
 * @param {Match} match
 */
export const isUnsent = (match) => match.changes > 0;
/**
 * True if the league refused the match because of a limit, which the host can lift.
 * @param {Match} match
 */
export const isPastLimit = (match) => match.refusal?.code === "limit";
/**
 * True if the league had the match, and has lost it in a restore.
 * @param {Match} match
 */
export const isLost = (match) => match.refusal?.code === "unknown_match";
/**
 * True if the league may have this match already, from another phone, and the table has yet to say.
 * @param {Match} match
 */
export const mayBeDouble = (match) => ["double", "rematch"].includes(match.clash?.reason ?? "");
/**
 * Returns the league's matches that have changes to send, oldest first.
 * @param {string} [league]
 */
export const unsentIn = (league) =>
  allMatches().filter((match) => match.league === league && isUnsent(match));
/**
 * True if matches have waited so long for a laptop that it may have another address by now. A
 * server with HTTPS has a name, which stays.
 * @param {string} league
 */
export const isStranded = (league) =>
  !isSecureContext &&
  connection.leagues[league] === "unreachable" &&
  unsentIn(league).some(({ unsent_since = 0 }) => serverNow() - unsent_since > STRANDED_MS);
/**
 * True if a clash or a refusal stops the match from being sent until the players act.
 * @param {Match} match
 */
export const needsChoice = (match) => Boolean(match.clash ?? match.refusal);
/**
 * Returns the lines of the sheet that are deals.
 * @param {MatchState} state
 */
export const dealsIn = (state) => lines(state).filter((line) => line.dealt);

/**
 * Returns the players' names, grouped by side.
 * @type {(match: {players: string[], state: Pick<MatchState, "table">}) => string[][]}
 */
export const sidesOf = ({ players, state: { table } }) =>
  bySide(table, (side) => ofSide(table, side, players));

/**
 * Returns the match with `players` as they sit now, after any substitutions.
 * @type {(match: Match) => Match}
 */
export const asSeated = (match) => ({ ...match, players: playing(match.state, match.players) });

/**
 * Returns the id of the rematch that followed this match, unless that was abandoned or voided.
 * @param {Match} match
 */
export function rematchOf(match) {
  const counts = (/** @type {Match} */ { state }) => !state.abandoned && !state.voided;
  const ids = [match.id, match.server_id ?? match.id];
  const heard = match.heard?.rematch ?? undefined;
  const known = heard && findMatch(heard);
  const own = matchesWith([...new Set(ids)]).find(
    (other) => ids.includes(other.rematch_of ?? "") && counts(other),
  );
  return own?.id ?? (known && !counts(known) ? undefined : heard);
}

/**
 * Returns the server's copy of a match in the form of a merge base.
 * @type {(serverCopy: MatchDocument) => MergeBase}
 */
export function mergeBaseOf(serverCopy) {
  const was = factsOf(serverCopy);
  const { epoch, setup, version } = serverCopy;
  const lines = stateOf(was, serverCopy.lines).all_lines.map(sentLine);
  return {
    lines,
    was,
    epoch,
    setup,
    version,
    player_ids: serverCopy.seats.map(({ id }) => id).filter(Boolean),
  };
}

/**
 * Converts the server's copy to a match that can be stored in place of `local`. Unsent changes in
 * `local` are not carried over.
 * @type {(serverCopy: MatchDocument, local?: Match) => Match}
 */
export function fromServer(serverCopy, local) {
  const facts = factsOf(serverCopy);
  const state = stateOf(facts, serverCopy.lines);
  state.voided = serverCopy.status === "voided";
  state.paper_totals = serverCopy.paper ? serverCopy.totals : null;
  const extraDeals = dealsIn(state).length - (local ? dealsIn(local.state).length : 0);
  const enteredAt = onOwnClock(Date.parse(serverCopy.lines.findLast(isDeal)?.at ?? ""));
  // Removed lines are carried over so that Put back still works, unless the seats or the number of
  // lines have changed: another phone may then have entered something in their place.
  const sameShape = (/** @type {Match} */ own) =>
    lines(own.state).length === serverCopy.lines.length && `${own.players}` === `${facts.players}`;
  const onSheet = serverCopy.lines.map(({ id }) => id);
  const undos =
    local && sameShape(local) ? local.undos?.filter((id) => !onSheet.includes(id)) : undefined;
  state.all_lines.push(...(local?.state.all_lines.filter(({ id }) => undos?.includes(id)) ?? []));
  const { epoch, version, rematch, rematch_of_playing, refereed, leader, thrown_in, event } =
    serverCopy;
  const read_back = serverCopy.lines.filter((line) => line.refereed).map((line) => line.id);
  return {
    format: 1,
    id: local?.id ?? serverCopy.id,
    league: serverCopy.league_id,
    players: facts.players,
    hide_trump: facts.hide_trump,
    started_at: serverCopy.started_at,
    rematch_of: serverCopy.rematch_of,
    state,
    changes: 0,
    server_id: serverCopy.id,
    seen: mergeBaseOf(serverCopy),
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
    // If a restore loses the match, these say when it was played.
    times: Object.fromEntries(serverCopy.lines.flatMap(({ id, at }) => (at ? [[id, at]] : []))),
    other_deal_at: extraDeals > 0 ? enteredAt : extraDeals === 0 ? local?.other_deal_at : undefined,
    given_up: extraDeals === 0 ? local?.given_up : undefined,
  };
}
