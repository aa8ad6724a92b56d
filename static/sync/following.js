// Fetching the changes that other phones have made to a match.

import { connection, findLeague, leagueApi } from "./leagues.js";
import { findMatch, fromServer, isLost, isUnsent, mergeBaseOf, saveMatch } from "./matches.js";

/** @import { MatchDocument } from "./documents.js" */
/** @import { Match } from "./matches.js" */

// If a request follows the previous answer this closely, a deal that it brings was just entered.
const RECENT_POLL_MS = 10_000;
let lastPoll = { id: "", at: 0 };

/**
 * Returns the ETag of the server's copy of a match, as this phone last had it.
 * @param {string} id
 */
export function etagOf(id) {
  const cached = findMatch(id);
  const { epoch, version } = cached?.clash?.match ?? cached?.heard ?? {};
  return `W/"${epoch}-${version}"`;
}

/**
 * Fetches the server's copy of a match, and stores it if it is newer, unless this phone has unsent
 * changes. Returns the HTTP status. `scorer` says that this phone may write to the league, and
 * `atTable` that the match is the one open on its screen. With `waitUntil`, the server may hold the
 * request until the match changes.
 * @param {string} id
 * @param {string} league
 * @param {{scorer: boolean, atTable?: boolean, waitUntil?: AbortSignal}} options
 */
export async function refreshMatch(id, league, { scorer, atTable, waitUntil }) {
  const cached = findMatch(id);
  const serverId = cached?.clash?.match.id ?? cached?.server_id ?? id;
  const path = `/matches/${serverId}${atTable ? "?at_table=1" : ""}`;
  const seating = findLeague(league)?.seating?.tag ?? "none";
  const etag = etagOf(id);
  const headers = { "If-None-Match": etag, "X-Kozel-Seating": seating };
  const polledRecently = lastPoll.id === id && Date.now() - lastPoll.at < RECENT_POLL_MS;
  const { status, data, error } = await leagueApi(league, "GET", path, undefined, {
    headers,
    waitUntil,
  });
  if (status && atTable) lastPoll = { id, at: Date.now() };

  const local = findMatch(id);
  // A match that went with its whole league is not one that a restore has lost.
  const lost = status === 404 && connection.leagues[league] === "ok";
  // If the phone's copy has moved on since the request began, the answer may be older than it.
  if (local?.sending || etag !== etagOf(id) || (status !== 200 && !lost)) return status;
  if (lost) {
    const refusal = { message: error?.message ?? "", code: "unknown_match" };
    // The server no longer has the match. If we were in a clash with it, the clash is cleared.
    // Otherwise our copy is marked as refused, and on a scorer's phone as unsent, so that the
    // players can send it back.
    if (local?.clash) saveMatch({ ...local, clash: undefined });
    else if (local?.heard && !local.refusal)
      saveMatch({ ...local, refusal, changes: scorer ? local.changes || 1 : 0 });
  } else if (local && isUnsent(local)) {
    // The server's copy has changed, which may have ended a clash, or another phone has given back
    // a lost match. Clearing the problem causes a retry.
    if (local.clash) saveMatch({ ...local, clash: undefined });
    else if (isLost(local)) saveMatch({ ...local, refusal: undefined });
  } else if (local && scorer && mayHaveLostChanges(data, local)) {
    // Marking the match as unsent hands it over again, which gives back what the restore lost.
    saveMatch({ ...local, changes: 1 });
  } else if (
    !(data.epoch === local?.heard?.epoch && data.version <= (local?.heard?.version ?? 0))
  ) {
    const next = fromServer(data, local);
    // A deal that the other phone entered offline is news to the table only now.
    if (polledRecently && next.other_deal_at && next.other_deal_at !== local?.other_deal_at) {
      next.other_deal_at = Date.now();
    }
    saveMatch(next);
  }
  return status;
}

/**
 * True if the league was restored from a backup since this phone last fetched the match, and the
 * server's copy is now older than the phone's or differs from it.
 * @type {(serverCopy: MatchDocument, local: Match) => boolean}
 */
function mayHaveLostChanges(serverCopy, { heard, seen }) {
  if (!heard || heard.epoch === serverCopy.epoch) return false;
  const serverLines = mergeBaseOf(serverCopy).lines.slice(0, seen?.lines.length);
  return (
    serverCopy.version < heard.version ||
    JSON.stringify(serverLines) !== JSON.stringify(seen?.lines)
  );
}
