// The phone's cache of each league, and the state of the connection to its server.

import { api, serverNow } from "./server.js";
import { readStored, storedNames, writeStored } from "./storage.js";

/** @import { HouseRules } from "../rules/table.js" */
/** @import { ApiReply } from "./server.js" */
/**
 * A match as lists show it. `untimed` means that its day is known, but not its time.
 * @typedef {{id: string, started_at: string, sides: string[][], totals: number[], target: number, untimed?: boolean}} MatchSummary
 */
/** @typedef {{player: string, matches: number, wins: number, goats: number, penalties: number, place: number}} StandingsRow */
/**
 * A table in play at an event. `match` is its match's id. `side` is where this phone's owner sits,
 * or null if they are not at this table.
 * @typedef {{event_id: string, event: string, number: number, match: string, sides: string[][], side: number | null}} EventTable
 */
/**
 * Tonight's events, as they concern this phone.
 * @typedef {object} EventSeating
 * @property {string} tag
 * @property {EventTable[]} tables
 * @property {{event_id: string, kind: "sitting_out" | "bye" | "unplayed"}} [rest] Why its owner has
 *   no table in this round.
 * @property {Record<string, string[]>} [champions] By the event's id.
 */
/**
 * A league as stored under "league.ID": the document from referee/web/api/handover.py, plus the
 * phone's fields from `tag` on. Phones hold this format, so its property names must not change.
 * @typedef {object} League
 * @property {1} format
 * @property {string} id
 * @property {string} name
 * @property {string} role
 * @property {boolean} [link_unkept] This phone is the organiser's, who has not kept their link yet.
 * @property {boolean} [demo] It is the front page's demo, and so not one of this phone's leagues.
 * @property {HouseRules} rules
 * @property {string[]} players
 * @property {MatchSummary[]} playing
 * @property {MatchSummary[]} tonight
 * @property {{season: string | null, ranking: string, min_matches: number, rows: StandingsRow[]}} standings
 * @property {string} [epoch]
 * @property {string} [timezone]
 * @property {string} [tag] The document's ETag.
 * @property {number} [seen_at] When the server last sent or confirmed the document.
 * @property {number} [rules_at] When the phone learnt that the default rules had changed.
 * @property {EventSeating} [seating]
 * @property {string} [table] The id of the match that this phone last had open.
 * @property {string} [asked] The id of the match after which it asked to keep the organiser's link.
 * @property {{message?: string}} [deleted] Set once the server has said that the league is deleted.
 *   The server's message, which says how to bring it back, is dropped when the league is erased.
 */

/**
 * The outcome of the latest request about each league, and the release that the server runs.
 * Requests about no league in particular are under "".
 */
export const connection = {
  /** @type {Record<string, "ok" | "unreachable" | "no_key" | "deleted">} */
  leagues: {},
  build: "",
};

/**
 * Returns the cached league with this id, if there is one.
 * @type {(id: string) => League | undefined}
 */
export const findLeague = (id) => readStored(`league.${id}`) ?? undefined;
/**
 * Returns every cached league.
 * @type {() => League[]}
 */
export const allLeagues = () => storedNames("league.").flatMap((id) => findLeague(id) ?? []);
/**
 * Updates these fields of the cached league, creating it if need be.
 * @type {(id: string, fields: Partial<League>) => void}
 */
export const saveLeague = (id, fields) =>
  writeStored(`league.${id}`, { ...findLeague(id), ...fields, format: 1 });

/**
 * Returns this phone's leagues but one, by name: those that it has cached, and those whose keys the
 * server last found in its cookies.
 * @type {(except?: string) => Pick<League, "id" | "name" | "deleted">[]}
 */
export function otherLeagues(except) {
  const all = [...(readStored("held")?.leagues ?? []), ...allLeagues()];
  return [...new Map(all.map((league) => [league.id, league])).values()]
    .filter(({ id, demo }) => id !== except && !demo)
    .sort((one, other) => one.name.localeCompare(other.name));
}

/**
 * True if the phone has another league to switch to, or may start one.
 * @param {string} [from]
 */
export const canSwitch = (from) =>
  Boolean(readStored("held")?.may_start || otherLeagues(from).length);

/** Asks whose keys this phone holds, which also renews them. Scripts cannot read those cookies. */
export async function refreshHeld() {
  const { data } = await leagueApi("", "GET", "/leagues");
  if (data) writeStored("held", { ...data, format: 1 });
}

/** @param {ApiReply<unknown>} reply */
function outcomeOf({ status, error }) {
  if (!status || status >= 500) return "unreachable";
  if (error?.code === "league_deleted") return "deleted";
  return [401, 403, 404].includes(status) ? "no_key" : "ok";
}

/**
 * Calls `api` on behalf of a league, and records the outcome in `connection`. If the reply's
 * headers show that the seating at the league's events has changed, it also fetches the seating.
 * @type {(league: string, ...call: Parameters<typeof api>) => Promise<ApiReply<any>>}
 */
export async function leagueApi(league, method, path, body, options) {
  const reply = await api(method, path, body, options);
  // A request that the page itself dropped says nothing about the connection.
  if (options?.waitUntil?.aborted) return reply;
  // A 404 may mean that a match is missing, or its whole league. The league's own route can tell.
  if (reply.status === 404 && league && path !== `/leagues/${league}`) await refreshLeague(league);
  else connection.leagues[league] = outcomeOf(reply);
  connection.build = reply.headers?.get("X-Kozel-Build") ?? connection.build;
  await refreshSeating(league, reply.headers);
  return reply;
}

/** @type {(league: string, headers?: Headers) => Promise<void>} */
async function refreshSeating(league, headers) {
  const [seating, cached] = [headers?.get("X-Kozel-Seating"), findLeague(league)];
  if (!seating || !cached || seating === cached.seating?.tag) return;
  const { data } = await api("GET", `/leagues/${league}/seating`);
  if (data && findLeague(league)) saveLeague(league, { seating: data });
}

/**
 * Brings the cached league up to date, or notes that it is deleted. Leaves it as it is if the
 * request fails.
 * @param {string} id
 */
export async function refreshLeague(id) {
  const headers = { "If-None-Match": findLeague(id)?.tag ?? "" };
  const { status, data, ...reply } = await leagueApi(id, "GET", `/leagues/${id}`, undefined, {
    headers,
  });
  const cached = findLeague(id);
  const outcome = outcomeOf({ status, ...reply });
  if (cached && outcome === "deleted")
    saveLeague(id, { deleted: { message: reply.error?.message } });
  // An erased league answers as one that never was.
  if (cached?.deleted && outcome === "no_key") saveLeague(id, { deleted: {} });
  const alive = { seen_at: Date.now(), deleted: undefined };
  if (status === 304 && cached) saveLeague(id, alive);
  if (status !== 200) return;
  const newRules = cached && JSON.stringify(cached.rules) !== JSON.stringify(data.rules);
  const tag = reply.headers?.get("ETag");
  saveLeague(id, { ...data, tag, ...alive, ...(newRules && { rules_at: serverNow() }) });
  // A phone that is new to the league must know its events' tables before it picks one.
  if (!cached) await refreshSeating(id, reply.headers);
}
