// Sends unsent matches to the server as hand-overs. Every change to a sheet is saved this way,
// whether it is one deal or a whole evening played offline.

import { refreshMatch } from "./following.js";
import { applyResult, handoverOf } from "./handover.js";
import { allLeagues, connection, findLeague, leagueApi, refreshLeague } from "./leagues.js";
import {
  allMatches,
  dropMatch,
  findMatch,
  isLost,
  isPastLimit,
  isUnsent,
  needsChoice,
  saveMatch,
  unsentIn,
} from "./matches.js";
import { migrateOutboxes } from "./old-outbox.js";
import { TIMEOUT_MS } from "./server.js";
import { readStored, writeStored } from "./storage.js";

/** @import { Match } from "./matches.js" */

// The most matches and characters in one request. Both are well within the server's limits, and
// small enough for the reply to come before the timeout.
export const BATCH_MATCHES = 20;
export const BATCH_LENGTH = 100_000;
const KEPT_MATCHES = 60;
const RECHECK_MS = 10_000;

/**
 * When this page last asked whether a deleted or full league takes matches again, by league id.
 * @type {Map<string, number>}
 */
const checkedAt = new Map();
/**
 * The league's ETag when this page last sent each match, by match id.
 * @type {Map<string, string | undefined>}
 */
const sentAtTag = new Map();

/** Sends the unsent matches of every league, unless another tab is already sending. */
export async function sendUnsent() {
  await migrateOutboxes();
  for (const league of new Set(
    allMatches()
      .filter(isUnsent)
      .map((match) => match.league),
  )) {
    await recheckIfClosed(league);
    let finished = false;
    while (readyToSend(league).length && acquireSendLock()) {
      const sent = await sendBatch(league).finally(releaseSendLock);
      if (!sent) break;
      finished ||= sent.some((match) => match.sending?.match.finished);
    }
    // A finished match changes the standings, so the cached league is now out of date.
    if (finished) await refreshLeague(league);
  }
}

/**
 * Refetches a deleted or full league now and then, to learn when it takes matches again.
 * @param {string} league
 */
async function recheckIfClosed(league) {
  const closed = findLeague(league)?.deleted || unsentIn(league).some(isPastLimit);
  if (!closed || Date.now() - (checkedAt.get(league) ?? 0) < RECHECK_MS) return;
  checkedAt.set(league, Date.now());
  await refreshLeague(league);
}

/**
 * Refetches each stored match whose league has since been restored from a backup. If the restore
 * lost part of a match, `refreshMatch` marks it as unsent, and the server gets that part back.
 */
export async function recheckAfterRestore() {
  for (const { id: league, epoch, role } of allLeagues()) {
    for (const match of allMatches()) {
      const fromOldEpoch = match.league === league && match.heard && match.heard.epoch !== epoch;
      if (
        fromOldEpoch &&
        connection.leagues[league] === "ok" &&
        !isUnsent(match) &&
        !match.refusal
      ) {
        await refreshMatch(match.id, league, { scorer: role !== "view" });
      }
    }
  }
}

/**
 * Stores and returns the match without its refusal, so that it is sent again. If the server had
 * lost the match, the next hand-over creates it anew.
 * @type {(match: Match) => Match}
 */
export const clearRefusal = (match) =>
  saveMatch({ ...match, refusal: undefined, heard: isLost(match) ? undefined : match.heard });

/**
 * Frees storage by deleting all but the newest KEPT_MATCHES of each league's matches that the server
 * has. Unsent matches stay, as do the match that was last open and all those of a deleted league.
 */
export function dropOldMatches() {
  const sent = allMatches().filter((match) => !isUnsent(match));
  for (const { id, table } of allLeagues().filter((league) => !league.deleted)) {
    const own = sent.filter((match) => match.league === id && match.id !== table);
    own.slice(0, -KEPT_MATCHES).forEach(dropMatch);
  }
}

/**
 * Returns the league's unsent matches that can be sent now, oldest first. A match with a clash or a
 * refusal must wait. So must a rematch until the server has the match before it, since only then
 * can the server tell whether another phone has begun the same rematch.
 * @param {string} league
 */
function readyToSend(league) {
  const { deleted, tag } = findLeague(league) ?? {};
  if (deleted) return [];
  const unsent = unsentIn(league);
  const unknown = unsent.flatMap((match) =>
    !match.server_id || isLost(match) ? [match.id, match.server_id] : [],
  );
  return unsent.filter((match) => {
    // Lifting a limit, or giving back a lost match, changes the league. So each change of the
    // league is worth another try.
    const mayGoNow = (isPastLimit(match) || isLost(match)) && sentAtTag.get(match.id) !== tag;
    const waits = !match.heard && unknown.includes(match.rematch_of ?? "");
    return (!needsChoice(match) || mayGoNow) && !waits;
  });
}

/**
 * Sends one request and stores its results. Hand-overs that got no reply are retried before any new
 * one is sent. Returns the matches as they were sent, or null if the server could not be reached or
 * did not accept the key.
 * @param {string} league
 * @returns {Promise<Match[] | null>}
 */
async function sendBatch(league, limit = BATCH_MATCHES) {
  const waiting = readyToSend(league);
  const unanswered = waiting.filter((match) => match.sending);
  /** @type {Match[]} */
  const batch = [];
  let length = 0;
  for (const match of (unanswered.length ? unanswered : waiting).slice(0, limit)) {
    // `create` is false for a match that the server once had. If the server has lost it, the
    // players are asked before it is created again.
    const newHandover = () => ({ ...handoverOf(match), create: !match.heard, ask_names: true });
    const sending = match.sending ?? { match: newHandover(), changes: match.changes };
    length += JSON.stringify(sending).length;
    if (batch.length && length > BATCH_LENGTH) break;
    batch.push(saveMatch({ ...match, sending }));
  }
  const same_as = Object.assign({}, ...batch.map((match) => match.same_as));
  const body = { format: 1, matches: batch.map((match) => match.sending?.match), same_as };
  const tag = findLeague(league)?.tag;
  const { data, error } = await leagueApi(league, "POST", `/leagues/${league}/handover`, body);
  if (connection.leagues[league] !== "ok") return null;
  // The request was refused as a whole. Send one match at a time to find which one caused that.
  if (!data && batch.length > 1) return sendBatch(league, 1);
  batch.forEach(({ id, sending }, at) => {
    sentAtTag.set(id, tag);
    const current = findMatch(id);
    // Another tab may have deleted the match, or already applied this result.
    if (!current || current.sending?.match.serial !== sending?.match.serial) return;
    const next = saveMatch(
      applyResult(current, data?.matches[at] ?? { outcome: "refused", error }),
    );
    // The phone may hold the same match twice: under its own id, and under the server's.
    const duplicate = allMatches().find(
      (other) => other.id !== id && other.server_id === next.server_id,
    );
    if (duplicate && next.server_id && !isUnsent(duplicate)) dropMatch(duplicate);
  });
  return batch;
}

/**
 * Takes the lock that lets one tab send at a time, and returns false if it is held. The lock is a
 * timestamp in storage, since plain HTTP has no Web Locks. Two tabs may both get it, which is
 * harmless: they send the same hand-over.
 */
function acquireSendLock() {
  if (Math.abs(Date.now() - readStored("sender")) < 2 * TIMEOUT_MS) return false;
  writeStored("sender", Date.now());
  return true;
}

/**
 * Releases the lock, whichever tab holds it. A page also calls this when it opens or becomes
 * visible, since a tab that was closed or frozen while sending leaves the lock held.
 */
export const releaseSendLock = () => writeStored("sender", null);
