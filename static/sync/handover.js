// Builds the hand-over of a stored match, and applies the server's result to that match.
// docs/handover.md describes the protocol.

import { lines, status } from "../rules/match.js";
import { factsOf, sentLine } from "./documents.js";
import { dealsIn, findMatch, fromServer } from "./matches.js";
import { newId, readStored, writeStored } from "./storage.js";

/** @import { Facts, MatchDocument, Problem, SentLine } from "./documents.js" */
/** @import { Clash, Match } from "./matches.js" */
/**
 * The fields of a match in a hand-over, other than its facts. docs/handover.md explains each. They
 * are a released format, so their names must not change.
 * @typedef {object} HandedFields
 * @property {string} id
 * @property {SentLine[]} lines
 * @property {number} dealer
 * @property {string} started_at
 * @property {string | null} rematch_of
 * @property {SentLine[]} [seen]
 * @property {Facts} [was]
 * @property {string} [epoch]
 * @property {number} [setup]
 * @property {number} [version]
 * @property {string[]} [undone]
 * @property {string[]} [removed]
 * @property {string[]} [put_back]
 * @property {string[]} [other_ids]
 * @property {string} phone
 * @property {number} serial
 * @property {boolean} finished
 * @property {boolean} [separate]
 * @property {boolean} [create]
 * @property {boolean} [ask]
 * @property {boolean} [ask_names]
 * @property {string[]} [player_ids]
 * @property {Match["gives_back"]} [gives_back]
 * @property {boolean} [voided]
 * @property {number[]} [totals]
 * @property {boolean} [untimed]
 * @property {boolean} [linked]
 */
/** @typedef {Facts & HandedFields} HandedMatch */
/**
 * The server's result for one match of a hand-over.
 * @typedef {object} HandoverResult
 * @property {"stored" | "clash" | "refused"} outcome
 * @property {MatchDocument} [match]
 * @property {Omit<Clash, "match">} [clash]
 * @property {Problem} [error]
 * @property {boolean} [new]
 * @property {number} [changes]
 * @property {string[]} [new_names]
 */

/**
 * Returns this phone's id and a serial number higher than any that it has used. The number follows
 * the clock, so that it still rises if the previous one could not be stored.
 */
function nextSerial() {
  const { id = newId(), serial = 0 } = readStored("phone") ?? {};
  const seconds = Math.floor((Date.now() - Date.UTC(2026, 0)) / 1000);
  const phone = { format: 1, id, serial: Math.max(serial + 1, Math.min(seconds, 9e8)) };
  writeStored("phone", phone);
  return { phone: phone.id, serial: phone.serial };
}

/**
 * Returns the match as a hand-over carries it, with a new serial number.
 * @type {(match: Match) => HandedMatch}
 */
export function handoverOf(match) {
  const { id, server_id, state, seen, rematch_of } = match;
  const { dealer, trump } = state.in_play;
  return {
    id: server_id ?? id,
    other_ids: server_id && server_id !== id && !match.heard ? [id] : undefined,
    players: match.players,
    teams: state.table.teams,
    rules: state.rules,
    hide_trump: match.hide_trump,
    abandoned: state.abandoned,
    in_play: { dealer, trump },
    dealer: (dealsIn(state)[0]?.dealt?.dealer ?? dealer) % match.players.length,
    started_at: match.started_at,
    rematch_of: rematch_of && (findMatch(rematch_of)?.server_id ?? rematch_of),
    lines: lines(state).map((line) => ({ ...sentLine(line), at: match.times?.[line.id] })),
    finished: status(state) === "finished",
    seen: seen?.lines,
    was: seen?.was,
    epoch: seen?.epoch,
    setup: seen?.setup,
    version: seen ? seen.version : 0,
    player_ids: seen?.player_ids,
    gives_back: match.gives_back,
    voided: state.voided || undefined,
    totals: state.paper_totals ?? undefined,
    untimed: match.untimed,
    linked: match.linked,
    undone: match.undone,
    removed: match.removed,
    put_back: match.put_back,
    separate: match.separate,
    ask: !match.anyway,
    ...nextSerial(),
  };
}

/**
 * Returns the match updated with the server's result for the hand-over in `match.sending`.
 * @type {(match: Match, result: HandoverResult) => Match}
 */
export function applyResult(local, { outcome, match: serverCopy, clash, error, new_names }) {
  // The result replaces any earlier refusal.
  const { sending, refusal, ...match } = local;
  if (!sending) return local;
  const changes = match.changes - sending.changes;
  // Changes made while the request was in flight may have fixed a refusal or a clash. If there are
  // any, the problem is not recorded, and the match is sent again.
  // No change brings back a lost match, but the players may meanwhile have asked to send it again.
  const outdated = error?.code === "unknown_match" ? !match.heard : changes;
  if (!serverCopy)
    return outdated ? match : { ...match, refusal: error && { ...error, names: new_names } };
  if (outcome === "clash")
    return changes ? match : { ...match, clash: clash && { ...clash, match: serverCopy } };
  if (!changes) return fromServer(serverCopy, match);

  // The match changed while the request was in flight, and the phone cannot merge. So it keeps its
  // own sheet, and what it sent becomes the merge base of the next hand-over.
  const { players, teams, rules, hide_trump, abandoned, in_play, ...sent } = sending.match;
  const seating = (/** @type {Facts} */ facts) => JSON.stringify([facts.players, facts.teams]);
  const setup =
    seating(sending.match) === seating(factsOf(serverCopy)) ? serverCopy.setup : sent.setup;
  // The server takes no trump once a match is over. If the end is undone, the trump must go again.
  const trump = in_play.trump && serverCopy.status !== "playing" ? serverCopy.trump : in_play.trump;
  const was = { players, teams, rules, hide_trump, abandoned, in_play: { ...in_play, trump } };
  // The players have not seen what other phones did meanwhile, so the version stays as it was.
  const version = sent.epoch === serverCopy.epoch ? sent.version : 0;
  // A line was undone after sending if the request had it, and put back after sending if not.
  /** @type {(name: "undone" | "put_back") => string[] | undefined} */
  const sinceSending = (name) =>
    match[name]?.filter((id) => sent.lines.some((line) => line.id === id) === (name === "undone"));
  return {
    ...match,
    changes,
    server_id: serverCopy.id,
    seen: { lines: sent.lines, was, epoch: serverCopy.epoch, setup, version },
    undone: sinceSending("undone"),
    put_back: sinceSending("put_back"),
  };
}
