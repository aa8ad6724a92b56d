// What every screen of the Play tab shares: where the phone is, and how to go elsewhere.

import { pageData } from "../../../lib/dom.js";
import { status } from "../../../rules/match.js";
import { connection, findLeague } from "../../../sync/leagues.js";
import { findMatch } from "../../../sync/matches.js";
import { defaultRules, readStored } from "../../../sync/storage.js";

/** @import { Actions, Child } from "../../../lib/dom.js" */
/** @import { HouseRules } from "../../../rules/table.js" */
/** @import { League } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/**
 * A house rule as it is declared. Its words are English, and are translated where they are shown.
 * @typedef {object} Declared
 * @property {string} label
 * @property {Record<string, string>} values The words for each value of a choice.
 * @property {Record<string, string>} short For the line under the title, by value, or "" for any.
 * @property {number[]} [range]
 */
/**
 * @typedef {object} Page
 * @property {boolean} site Whether this is the static site, which has no server.
 * @property {string | null} url The static site's address, if it was given.
 * @property {Record<string, string>} languages
 * @property {string[]} translated
 * @property {HouseRules} defaults
 * @property {Record<string, Declared>} rules
 * @property {Record<string, HouseRules>} presets
 */
/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {Child} body
 * @property {string} [sub] The line under the title.
 * @property {Child} [aside] What stands beside the title.
 * @property {Child} [top] A header of its own. Such a screen has no tabs.
 * @property {string} [tab] Given with `top`, it keeps the tabs.
 * @property {string} [look] A class for the page.
 * @property {boolean} [idle] Whether a new release may replace the page now.
 * @property {Actions} [actions]
 * @property {(field: string, input: HTMLInputElement | HTMLSelectElement) => unknown} [typed]
 * @property {(event: KeyboardEvent) => unknown} [pressed]
 * @property {() => void} [drawn]
 */
/** @typedef {{league: League, match: Match}} AtTable */
/** @typedef {Record<string, string | undefined>} Place */

const REMARK_MS = 8000;
export const SITE_LEAGUE = "phone";

export const page = /** @type {Page} */ (pageData());
Object.assign(defaultRules, page.defaults);

export const app = {
  render() {},
  /** Asks for an exchange with the server now, and resolves after it. */
  async sync() {},
  /**
   * What a screen holds while it is open.
   * @type {Record<string, any>}
   */
  memo: {},
  remark: "",
  /**
   * The league that this tab was last in. Another tab may be in a different one.
   * @type {string | undefined}
   */
  league: readStored("at") ?? undefined,
};

/** @param {string} name */
export const param = (name) => new URLSearchParams(location.hash.slice(1)).get(name) || undefined;

export const currentMatch = () => findMatch(param("m") ?? "");

/** @type {() => string | undefined} */
export const leagueId = () =>
  page.site ? SITE_LEAGUE : (currentMatch()?.league ?? param("league") ?? app.league);

export const currentLeague = () => findLeague(leagueId() ?? "");

/**
 * Returns the id of the match that the phone is at. A match from the past is only looked at, so the
 * phone stays at the table that it had.
 */
export function tableId() {
  const [match, table] = [currentMatch(), findMatch(currentLeague()?.table ?? "")];
  if (!match || !table || status(match.state) === "playing") return match?.id;
  const isPast =
    match.state.paper_totals || Date.parse(match.started_at) < Date.parse(table.started_at);
  return (isPast ? table : match).id;
}

export const isScorer = () => currentLeague()?.role !== "view";
export const isOnline = () => connection.leagues[leagueId() ?? ""] === "ok";

/**
 * The address of a screen. It stays at this table unless given another.
 * @param {Place} place
 */
export function address(place) {
  const where = { m: param("m"), ...place };
  const all = Object.entries(where.m ? where : { league: page.site ? "" : leagueId(), ...where });
  return `#${new URLSearchParams(all.flatMap(([name, value]) => (value ? [[name, value]] : [])))}`;
}

/**
 * Opens a screen. With `instead`, Back will skip the present one.
 * @param {Place} place
 */
export function go(place, instead = false) {
  if (instead) history.replaceState(history.state, "", address(place));
  else history.pushState({ depth: (history.state?.depth ?? 0) + 1 }, "", address(place));
  app.memo = {};
  scrollTo(0, 0);
}

/** Returns to the table at once, and takes the screens opened from it out of Back's way. */
export function backToTable() {
  const depth = history.state?.depth ?? 0;
  go({}, true);
  if (depth) history.go(-depth);
}

/**
 * Goes to another table or league. The screens opened from there return to it, and no further.
 * @type {(place: Place, instead: boolean) => void}
 */
function moveTo(place, instead) {
  go(place, instead);
  history.replaceState(null, "");
}

/** @param {string} id */
export const sitAt = (id, instead = true) => moveTo({ m: id }, instead);

/**
 * Opens the place that a link within the app names.
 * @param {string} href
 */
export function openPlace(href) {
  const place = { m: undefined, ...Object.fromEntries(new URLSearchParams(href.slice(1))) };
  const { m, league = leagueId() } = /** @type {Place} */ (place);
  if (m && m !== param("m")) sitAt(m, false);
  else if (league !== leagueId()) moveTo(place, true);
  else if (href !== location.hash) go(place);
}

let timer = 0;

/**
 * Says something for a few seconds.
 * @param {string} text
 */
export function remark(text) {
  app.remark = text;
  clearTimeout(timer);
  timer = setTimeout(() => {
    app.remark = "";
    app.render();
  }, REMARK_MS);
}
