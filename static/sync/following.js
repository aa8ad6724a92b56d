// Hearing what other phones have done to a match.

import { askLeague } from "./leagues.js";
import { findMatch, fromServer, isUnsent, saveMatch, seenOf } from "./matches.js";

/** @import { MatchDocument } from "./documents.js" */
/** @import { Match } from "./matches.js" */

// A deal that arrives this soon after the last answer has only just been saved.
const LIVE_MS = 10_000;
let lastAnswer = { id: "", at: 0 };

/**
 * Asks for a match, and keeps what is new unless this phone has changes of its own.
 * @param {string} id
 * @param {string} league
 * @param {{scorer: boolean, atTable?: boolean}} options
 */
export async function follow(id, league, { scorer, atTable }) {
  const asked = findMatch(id);
  const { epoch, version } = asked?.clash?.match ?? asked?.heard ?? {};
  const path = `/matches/${asked?.clash?.match.id ?? asked?.server_id ?? id}`;
  const headers = { "If-None-Match": `W/"${epoch}-${version}"` };
  const query = atTable ? "?at_table=1" : "";
  const { status, data, error } = await askLeague(league, "GET", path + query, undefined, headers);
  const live = lastAnswer.id === id && Date.now() - lastAnswer.at < LIVE_MS;
  if (status && atTable) lastAnswer = { id, at: Date.now() };

  const mine = findMatch(id);
  if (mine?.sending || (status !== 200 && status !== 404)) return status;
  if (status === 404) {
    const refusal = { message: error?.message ?? "", code: "unknown_match" };
    // A clash with a match that has gone is no clash any more.
    if (mine?.clash) saveMatch({ ...mine, clash: undefined });
    else if (mine && !mine.refusal)
      saveMatch({ ...mine, refusal, changes: scorer ? mine.changes || 1 : 0 });
  } else if (mine && isUnsent(mine)) {
    // What stood in the way may be gone, so it is sent again.
    if (mine.clash) saveMatch({ ...mine, clash: undefined });
  } else if (mine && scorer && mayBeBehind(data, mine)) {
    saveMatch({ ...mine, changes: 1 });
  } else if (!(data.epoch === mine?.heard?.epoch && data.version <= (mine?.heard?.version ?? 0))) {
    const next = fromServer(data, mine);
    // The other phone's clock may be wrong.
    if (live && next.other_deal_at && next.other_deal_at !== mine?.other_deal_at) {
      next.other_deal_at = Date.now();
    }
    saveMatch(next);
  }
  return status;
}

/**
 * Whether a restore may have taken from the server something that this phone has.
 * @type {(theirs: MatchDocument, mine: Match) => boolean}
 */
function mayBeBehind(theirs, { heard, seen }) {
  if (!heard || heard.epoch === theirs.epoch) return false;
  const kept = seenOf(theirs).lines.slice(0, seen?.lines.length);
  return theirs.version < heard.version || JSON.stringify(kept) !== JSON.stringify(seen?.lines);
}
