// Every screen but the first view of the table, and the exchange with the server.

import { within } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { status } from "../../rules/match.js";
import { etagOf } from "../../sync/following.js";
import { connection, refreshHeld, refreshLeague } from "../../sync/leagues.js";
import { allMatches, findMatch, isLost, isUnsent, needsChoice } from "../../sync/matches.js";
import {
  dropOldMatches,
  recheckAfterRestore,
  releaseSendLock,
  sendUnsent,
} from "../../sync/sending.js";
import {
  app,
  currentLeague,
  currentMatch,
  go,
  isOnline,
  isScorer,
  leagueId,
  param,
  remark,
  sitAt,
} from "./app/app.js";
import { takeNewRelease } from "./app/updating.js";
import { stopWatching, watchMatch } from "./app/watching.js";
import { guide } from "./league/guide.js";
import { leagues, noLeague } from "./league/leagues.js";
import { more, tables } from "./league/more.js";
import { receive } from "./league/receive.js";
import { standings } from "./league/standings.js";
import { unsent } from "./league/unsent.js";
import { followScreen } from "./referee/follow.js";
import { refereeScreen } from "./referee/screen.js";
import { latestAfter, loadTheRest, namedScreen, tableScreen } from "./routing.js";
import { setup } from "./setup/setup.js";
import { clash } from "./table/clash.js";
import { ending } from "./table/ending.js";
import { menu } from "./table/menu.js";
import { rowByRow } from "./table/row-by-row.js";

/** @import { League } from "../../sync/leagues.js" */
/** @import { Screen } from "./app/app.js" */

// These screens show the league as it changes. At a table it is fetched when the match ends.
const LEAGUE_SCREENS = ["standings", "more", "tables", "new", "receive", "unsent"];

/** @type {Record<string, (league: League) => Screen>} */
const IN_LEAGUE = { standings, more, leagues, unsent, tables, rules: guide, check: refereeScreen };

/** @returns {Screen} */
export function chooseScreen() {
  const [league, match, name = ""] = [currentLeague(), currentMatch(), param("screen")];
  if (name === "first") return setup();
  if (!league) return noLeague();
  if (param("handover") || name === "receive") return receive(league);
  if (Object.hasOwn(IN_LEAGUE, name)) return IN_LEAGUE[name](league);
  if (name === "new" && isScorer()) return setup(league);
  if (!match) return findTable(league);

  const at = { league, match };
  const named = namedScreen(at, {
    menu,
    follow: followScreen,
    ...(isScorer() && { rows: rowByRow }),
  });
  return named ?? (match.clash ? clash(at, match.clash) : tableScreen(at, ending));
}

/**
 * Goes to the table that this phone was last at, or else to the only one in play that may be its own.
 * @param {League} league
 * @returns {Screen}
 */
function findTable(league) {
  const asked = param("m");
  if (asked) return tables(league);
  // A phone sits down at someone else's table of an event only when it is told to.
  const isOthers = (/** @type {string | undefined} */ id) =>
    league.seating?.tables.some(({ match, side }) => match === id && side === null);
  let id = latestAfter(league.table ?? (isOthers(param("last")) ? undefined : param("last")));
  // The league's list may be older than what this phone knows.
  const playing = league.playing.filter((listed) => {
    const own = findMatch(listed.id);
    return !own || status(own.state) === "playing";
  });
  id ??= playing.length === 1 && !isOthers(playing[0].id) ? playing[0].id : undefined;
  if (!id) return playing.length || !isScorer() ? tables(league) : setup(league);
  sitAt(id);
  app.sync();
  return chooseScreen();
}

export async function start() {
  const league = leagueId();
  // The list of tables in play decides where the phone goes.
  const news = league && !param("m") && refreshLeague(league);
  const patience = new Promise((resolve) => setTimeout(resolve, 1500));
  await Promise.all([loadTheRest("/"), Promise.race([news, patience])]);
  dropOldMatches();
  document.addEventListener("click", followLink);
  releaseSendLock();
  addEventListener("visibilitychange", releaseSendLock);
  document.body.dataset.ready = "";
}

/**
 * The ETag that the table's match had when this page last fetched the league.
 * @type {string | undefined}
 */
let leagueFetchedAt;
// Back brings this page as it was left, and the pages visited since may have changed the league.
addEventListener("pageshow", () => (leagueFetchedAt = undefined));

/**
 * Sends what waits, hears what is new, and takes a new release if the screen `isIdle`.
 * @type {(isIdle: () => boolean) => Promise<void>}
 */
export async function exchange(isIdle) {
  const league = leagueId();
  if (league) {
    await sendUnsent();
    app.render();
    const { id = "", heard, clash } = currentMatch() ?? {};
    if ((heard ?? clash) && !currentLeague()?.deleted) await watchMatch(id, league);
    else stopWatching();
    if (needsLeague()) {
      app.render();
      await refreshLeague(league);
      if (isOnline()) leagueFetchedAt = etagOf(id);
      await recheckAfterRestore();
    }
  }
  const mayAnswer = !league || connection.leagues[league] !== "unreachable";
  if (mayAnswer && connection.leagues[""] !== "ok") await refreshHeld();
  await takeNewRelease(isIdle);
}

function needsLeague() {
  const match = currentMatch();
  if (!match?.heard || LEAGUE_SCREENS.includes(param("screen") ?? "")) return true;
  const ended = status(match.state) !== "playing" && etagOf(match.id) !== leagueFetchedAt;
  // A match that a restore has lost brings no new epoch, so the league is asked for that.
  const lost = isLost(match);
  const restored = lost || match.heard.epoch !== currentLeague()?.epoch;
  return ended || restored || !leagueFetchedAt || Boolean(currentLeague()?.deleted);
}

export function sendChanges() {
  const waits = allMatches().some((match) => isUnsent(match) && !needsChoice(match));
  if (waits) app.sync();
}

/**
 * Opens a page of the server's only if the server is there: otherwise the browser would show its
 * error page.
 * @param {MouseEvent} event
 */
async function followLink(event) {
  const href = within(event, "a[href]:not([download])")?.getAttribute("href");
  // A link within the app has been followed already, by main.js.
  if (!href || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const away = () => connection.leagues[leagueId() ?? ""] === "unreachable";
  // That page should show what this phone has just entered, and the server must still be there.
  stopWatching();
  if (!away()) await app.sync();
  if (!away()) return location.assign(href);
  const local = /\/(standings|more)\b/.exec(href)?.[1];
  if (local) go({ screen: local });
  else remark(_("That needs the server, which is out of reach. You can keep scoring here."));
  app.render();
}
