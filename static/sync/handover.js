// From a kept match to its hand-over, and from the server's answer back to the match.

import { lines, status } from "../rules/match.js";
import { factsOf, sentLine } from "./documents.js";
import { dealsIn, findMatch, fromServer } from "./matches.js";
import { keep, newId, recall } from "./storage.js";

/** @import { Facts, MatchDocument, Problem, SentLine } from "./documents.js" */
/** @import { Clash, Match } from "./matches.js" */
/**
 * As in docs/handover.md.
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
 */
/** @typedef {Facts & HandedFields} HandedMatch */
/**
 * @typedef {object} Taken
 * @property {"stored" | "clash" | "refused"} outcome
 * @property {MatchDocument} [match]
 * @property {Omit<Clash, "match">} [clash]
 * @property {Problem} [error]
 * @property {boolean} [new]
 * @property {number} [changes]
 */

// The clock keeps the numbers rising even if the last one could not be stored.
function nextSerial() {
  const { id = newId(), serial = 0 } = recall("phone") ?? {};
  const seconds = Math.floor((Date.now() - Date.UTC(2026, 0)) / 1000);
  const phone = { format: 1, id, serial: Math.max(serial + 1, Math.min(seconds, 9e8)) };
  keep("phone", phone);
  return { phone: phone.id, serial: phone.serial };
}

/** @type {(match: Match) => HandedMatch} */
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
    undone: match.undone,
    removed: match.removed,
    put_back: match.put_back,
    separate: match.separate,
    ask: !match.anyway,
    ...nextSerial(),
  };
}

/**
 * The match once the server has answered what it was `sending`.
 * @type {(match: Match, taken: Taken) => Match}
 */
export function answered({ sending, ...match }, { outcome, match: theirs, clash, error }) {
  if (!sending) return match;
  const changes = match.changes - sending.changes;
  // What the table has changed meanwhile may have mended a refusal or a clash.
  if (!theirs)
    return changes && error?.code !== "unknown_match" ? match : { ...match, refusal: error };
  if (outcome === "clash")
    return changes ? match : { ...match, clash: clash && { ...clash, match: theirs } };
  if (!changes) return fromServer(theirs, match);

  // Only the server merges. It knows what was sent, so that is what the newer changes start from.
  const { players, teams, rules, hide_trump, abandoned, in_play, ...sent } = sending.match;
  const seating = (/** @type {Facts} */ facts) => JSON.stringify([facts.players, facts.teams]);
  const setup = seating(sending.match) === seating(factsOf(theirs)) ? theirs.setup : sent.setup;
  const was = { players, teams, rules, hide_trump, abandoned, in_play };
  /** @type {(name: "undone" | "put_back") => string[] | undefined} */
  const since = (name) =>
    match[name]?.filter((id) => sent.lines.some((line) => line.id === id) === (name === "undone"));
  return {
    ...match,
    changes,
    server_id: theirs.id,
    seen: { lines: sent.lines, was, epoch: theirs.epoch, setup },
    undone: since("undone"),
    put_back: since("put_back"),
  };
}
