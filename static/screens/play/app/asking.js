// The changes that only the server can make: those to the plays of a refereed deal.

import { _ } from "../../../lib/words.js";
import { lines } from "../../../rules/match.js";
import { refreshMatch } from "../../../sync/following.js";
import { dealsIn, findMatch, isUnsent } from "../../../sync/matches.js";
import { api } from "../../../sync/server.js";
import { app, go, isOnline, param } from "./app.js";
import { tryChange } from "./refusals.js";

/** @import { Match } from "../../../sync/matches.js" */

export const outOfReach = () =>
  _("That needs the server, which is out of reach. You can keep scoring here.");

/**
 * Asks the server to change the deal in play. Resolves to why it did not, if it did not.
 * @type {(match: Match, method: string, path: string, body?: object) => Promise<{message: string, code?: string} | undefined>}
 */
export async function askServer({ id, league, state }, method, path, body) {
  // The server must first have the trump that was noted here.
  if (findMatch(id)?.changes) await app.sync();
  const [sent, after] = [findMatch(id), lines(state).at(-1)?.id];
  if (!sent?.server_id || isUnsent(sent))
    return { message: isOnline() ? _("Needs your choice") : outOfReach() };
  const query = body ? "" : `?after=${after ?? ""}`;
  const route = `/matches/${sent.server_id}${path}${query}`;
  const reply = await api(method, route, body && { ...body, after });
  if (reply.status) await refreshMatch(id, league, { scorer: true });
  return reply.status === 200 ? undefined : (reply.error ?? { message: outOfReach() });
}

/**
 * Has the deal refereed, under a corrected `trump` if one is given. If that would drop plays, it
 * opens the question instead. `agreed` is the version of the match at which the table said yes.
 * @type {(match: Match, wanted?: {trump?: string, agreed?: number}) => ReturnType<typeof askServer>}
 */
export async function referee(match, wanted) {
  const from = location.hash;
  const problem = await askServer(match, "PUT", "/refereeing", { on: true, ask: true, ...wanted });
  if (problem?.code !== "would_drop" || location.hash !== from) return problem;
  const fromTable = param("screen") !== "follow";
  if (fromTable) go({ screen: "follow" });
  const deals = dealsIn(match.state).length;
  const agreed = findMatch(match.id)?.heard?.version;
  app.memo.dropping = { message: problem.message, wanted: { ...wanted, agreed }, fromTable, deals };
}

/**
 * Notes or corrects the trump. Only the server can say what that does to refereed plays. Out of
 * its reach the change waits like any other, and the server then keeps every play.
 * @type {(match: Match, trump: string) => ReturnType<typeof askServer>}
 */
export async function noteTrump(match, trump) {
  if (trump === match.state.in_play.trump) return;
  if (match.heard?.refereed && isOnline()) return referee(match, { trump });
  tryChange(match, { type: "NoteTrump", trump });
}
