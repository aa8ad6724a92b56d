// Handing over whatever the league lacks: the one way in which a phone saves.

import { follow } from "./following.js";
import { answered, handoverOf } from "./handover.js";
import { allLeagues, askLeague, reach, refreshLeague } from "./leagues.js";
import { allMatches, dropMatch, findMatch, isUnsent, needsChoice, saveMatch } from "./matches.js";
import { takeOverOutboxes } from "./old-outbox.js";
import { PATIENCE_MS } from "./server.js";
import { keep, recall } from "./storage.js";

/** @import { Match } from "./matches.js" */

// Well within the server's limits, and quick enough to be answered in time.
export const BATCH_MATCHES = 20;
export const BATCH_LENGTH = 100_000;
const KEPT_MATCHES = 60;

/** Sends all that waits, for every league, unless another tab is doing so. */
export async function sendUnsent() {
  await takeOverOutboxes();
  for (const league of new Set(
    allMatches()
      .filter(isUnsent)
      .map((match) => match.league),
  )) {
    let finished = false;
    while (ready(league).length && takeTurn()) {
      const sent = await sendBatch(league).finally(endTurn);
      if (!sent) break;
      finished ||= sent.some((match) => match.sending?.match.finished);
    }
    // Its results now count in the standings that are kept here.
    if (finished) await refreshLeague(league);
  }
}

/** After a restore, asks about each kept match, so that the league gets back what it lost. */
export async function checkRestored() {
  for (const { id: league, epoch, role } of allLeagues()) {
    for (const match of allMatches()) {
      const old = match.league === league && match.heard && match.heard.epoch !== epoch;
      if (old && reach.leagues[league] === "ok" && !isUnsent(match) && !match.refusal) {
        await follow(match.id, league, { scorer: role !== "view" });
      }
    }
  }
}

/**
 * Gives a refused match another try. One that the league has lost is then made anew.
 * @type {(match: Match) => Match}
 */
export const sendAgain = ({ refusal, heard, ...match }) =>
  saveMatch({ ...match, heard: refusal?.code === "unknown_match" ? undefined : heard });

/** Makes room by dropping the oldest matches that the league has. */
export function dropOldMatches() {
  const tables = allLeagues().map((league) => league.table);
  const sent = allMatches().filter((match) => !isUnsent(match) && !tables.includes(match.id));
  sent.slice(0, -KEPT_MATCHES).forEach(dropMatch);
}

/**
 * The league's matches that can go now, oldest first. A rematch waits for a question about the
 * match before it, since the answer decides what it follows.
 * @param {string} league
 */
function ready(league) {
  const held = new Set();
  return allMatches().filter((match) => {
    if (match.league !== league || !isUnsent(match)) return false;
    const waits = needsChoice(match) || held.has(match.rematch_of);
    if (waits && !match.server_id) held.add(match.id);
    return !waits;
  });
}

/**
 * Returns the matches as they were sent, or null if no answer came.
 * @param {string} league
 * @returns {Promise<Match[] | null>}
 */
async function sendBatch(league, most = BATCH_MATCHES) {
  const waiting = ready(league);
  const unanswered = waiting.filter((match) => match.sending);
  /** @type {Match[]} */
  const batch = [];
  let length = 0;
  for (const match of (unanswered.length ? unanswered : waiting).slice(0, most)) {
    // A match that the league has lost goes back only when the table says so.
    const fresh = () => ({ ...handoverOf(match), create: !match.heard });
    const sending = match.sending ?? { match: fresh(), changes: match.changes };
    length += JSON.stringify(sending).length;
    if (batch.length && length > BATCH_LENGTH) break;
    batch.push(saveMatch({ ...match, sending }));
  }
  const body = { format: 1, matches: batch.map((match) => match.sending?.match) };
  const { status, data, error } = await askLeague(
    league,
    "POST",
    `/leagues/${league}/handover`,
    body,
  );
  if (status === 404) reach.leagues[league] = "no_key";
  if (reach.leagues[league] !== "ok") return null;
  // The whole request was refused, so find the match that it was for.
  if (!data && batch.length > 1) return sendBatch(league, 1);
  batch.forEach(({ id, sending }, at) => {
    const now = findMatch(id);
    if (!now || now.sending?.match.serial !== sending?.match.serial) return;
    const next = saveMatch(answered(now, data?.matches[at] ?? { outcome: "refused", error }));
    const twin = allMatches().find(
      (other) => other.id !== id && other.server_id === next.server_id,
    );
    if (twin && next.server_id && !isUnsent(twin)) dropMatch(twin);
  });
  return batch;
}

// Plain HTTP has no Web Locks. Two tabs that slip through together send the same thing.
function takeTurn() {
  if (Math.abs(Date.now() - recall("sender")) < 2 * PATIENCE_MS) return false;
  keep("sender", Date.now());
  return true;
}

/**
 * Ends the turn, whoever has it. A page does so when it opens or comes into view, since a browser
 * that was closed, or a tab that was frozen, in the middle of sending cannot.
 */
export const endTurn = () => keep("sender", null);
