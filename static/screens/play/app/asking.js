// The changes that only the server can make: those to the plays of a refereed deal.

import { _ } from "../../../lib/words.js";
import { lines } from "../../../rules/match.js";
import { refreshMatch } from "../../../sync/following.js";
import { findMatch, isUnsent } from "../../../sync/matches.js";
import { api } from "../../../sync/server.js";
import { app, isOnline } from "./app.js";

/** @import { Match } from "../../../sync/matches.js" */

export const outOfReach = () =>
  _("That needs the server, which is out of reach. You can keep scoring here.");

/**
 * Asks the server to change the deal in play. Resolves to why it did not, if it did not.
 * @type {(match: Match, method: string, path: string, body?: object) => Promise<string | undefined>}
 */
export async function askServer({ id, league, state }, method, path, body) {
  // The server must first have the trump that was noted here.
  if (findMatch(id)?.changes) await app.sync();
  const [sent, after] = [findMatch(id), lines(state).at(-1)?.id];
  if (!sent?.server_id || isUnsent(sent)) return isOnline() ? _("Needs your choice") : outOfReach();
  const query = body ? "" : `?after=${after ?? ""}`;
  const route = `/matches/${sent.server_id}${path}${query}`;
  const reply = await api(method, route, body && { ...body, after });
  if (reply.status) await refreshMatch(id, league, { scorer: true });
  return reply.status === 200 ? undefined : (reply.error?.message ?? outOfReach());
}
