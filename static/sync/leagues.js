// What this phone keeps of each league, and whether it can reach it.

import { api } from "./server.js";
import { keep, namesUnder, recall } from "./storage.js";

/** @import { HouseRules } from "../rules/table.js" */
/** @import { Answer } from "./server.js" */
/** @typedef {{id: string, started_at: string, sides: string[][], totals: number[], target: number, untimed?: boolean}} Listed */
/** @typedef {{player: string, matches: number, wins: number, goats: number, penalties: number, place: number}} Row */
/** @typedef {{event_id: string, event: string, number: number, match: string, sides: string[][], side: number | null}} Place */
/**
 * As in referee/web/api/handover.py, with what the phone adds.
 * @typedef {object} League
 * @property {1} format
 * @property {string} id
 * @property {string} name
 * @property {string} role
 * @property {HouseRules} rules
 * @property {string[]} players
 * @property {Listed[]} playing
 * @property {Listed[]} tonight
 * @property {{season: string | null, ranking: string, min_matches: number, rows: Row[]}} standings
 * @property {string} [epoch]
 * @property {string} [timezone]
 * @property {string} [tag] Its ETag.
 * @property {number} [seen_at]
 * @property {number} [rules_at] When the phone learnt that the default rules had changed.
 * @property {{tag: string, tables: Place[]}} [seating] The tables in play at its events.
 * @property {string} [table] The match that this phone was last at.
 */

/** How the last request about each league went, and the server's release. */
export const reach = {
  /** @type {Record<string, "ok" | "unreachable" | "no_key">} */
  leagues: {},
  build: "",
};

/** @type {(id: string) => League | undefined} */
export const findLeague = (id) => recall(`league.${id}`) ?? undefined;
/** @type {() => League[]} */
export const allLeagues = () => namesUnder("league.").map((id) => recall(`league.${id}`));
/** @type {(id: string, fields: Partial<League>) => void} */
export const saveLeague = (id, fields) =>
  keep(`league.${id}`, { ...findLeague(id), ...fields, format: 1 });

/**
 * Asks a route about a league, and notes whether it could be reached, and who sits where.
 * @type {(league: string, ...call: Parameters<typeof api>) => Promise<Answer<any>>}
 */
export async function askLeague(league, ...call) {
  const reply = await api(...call);
  const { status } = reply;
  const refused = [401, 403].includes(status) ? "no_key" : "ok";
  reach.leagues[league] = !status || status >= 500 ? "unreachable" : refused;
  reach.build = reply.headers?.get("X-Kozel-Build") ?? reach.build;
  const [seating, kept] = [reply.headers?.get("X-Kozel-Seating"), findLeague(league)];
  if (seating && kept && seating !== kept.seating?.tag) {
    const { data } = await api("GET", `/leagues/${league}/seating`);
    if (data && findLeague(league)) saveLeague(league, { seating: data });
  }
  return reply;
}

/** @param {string} id */
export async function refreshLeague(id) {
  const headers = { "If-None-Match": findLeague(id)?.tag ?? "" };
  const { status, data, ...reply } = await askLeague(
    id,
    "GET",
    `/leagues/${id}`,
    undefined,
    headers,
  );
  const old = findLeague(id);
  if (status === 404) reach.leagues[id] = "no_key";
  if (status === 304 && old) saveLeague(id, { seen_at: Date.now() });
  if (status !== 200) return;
  const newRules = old && JSON.stringify(old.rules) !== JSON.stringify(data.rules);
  const tag = reply.headers?.get("ETag");
  saveLeague(id, { ...data, tag, seen_at: Date.now(), ...(newRules && { rules_at: Date.now() }) });
}
