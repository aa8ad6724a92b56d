// The static site, which main.js loads in the place of screens.js. It has no server, so its League
// and More tabs are made from the matches on this phone.

import { h, tap } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { status } from "../../rules/match.js";
import { saveLeague } from "../../sync/leagues.js";
import { allMatches, findMatch } from "../../sync/matches.js";
import { matchCount } from "../../sync/site/notes.js";
import { storageFailed, writeStored } from "../../sync/storage.js";
import { address, currentLeague, currentMatch, go, param, remark, sitAt } from "./app/app.js";
import { menuLink } from "./app/parts.js";
import { takeNewRelease } from "./app/updating.js";
import { damageOf } from "./league/damaged.js";
import { guide } from "./league/guide.js";
import { refereeScreen } from "./referee/screen.js";
import { latestAfter, loadTheRest, namedScreen, tableScreen } from "./routing.js";
import { setup } from "./setup/setup.js";
import { askToPersist, copyActions, keepingCard } from "./site/copies.js";
import { firstScreen, homeScreen } from "./site/first.js";
import { matches, remove } from "./site/matches.js";
import { friend, more } from "./site/more.js";
import { move } from "./site/moving.js";
import { opening } from "./site/opening.js";
import { paper } from "./site/paper.js";
import { player, rename } from "./site/player.js";
import { room } from "./site/room.js";
import { standings } from "./site/standings.js";
import { undo } from "./site/undoing.js";
import { ending } from "./table/ending.js";
import { menu } from "./table/menu.js";

/** @import { League } from "../../sync/leagues.js" */
/** @import { AtTable, Screen } from "./app/app.js" */

/** @type {Record<string, (league: League) => Screen | null>} */
const SCREENS = {
  standings,
  matches,
  player,
  rename,
  paper,
  more,
  room,
  friend,
  install: homeScreen,
  new: setup,
  rules: guide,
  check: refereeScreen,
  // These have the addresses of the screens that do the nearest job beside a server.
  tables: matches,
  leagues: more,
  unsent: move,
  receive: opening,
};

const COMMON_ACTIONS = {
  ...copyActions,
  takeBack: undo,
  /** @param {string} code */
  language(code) {
    // A reload would lose what is not stored, and an iPhone does not ask first.
    if (storageFailed()) return scrollTo(0, 0);
    writeStored("language", code);
    location.reload();
  },
};

/**
 * The next match takes its players and house rules from the table. So if that is removed or damaged,
 * or the phone has only opened a file, its latest match becomes the table.
 */
function keepATable() {
  const league = currentLeague();
  if (!league || findMatch(league.table ?? "")) return;
  const [table, damage] = [allMatches().at(-1)?.id, damageOf(league.table ?? "")];
  if (damage) remark(damage);
  if (table !== league.table) saveLeague(league.id, { table });
}

/** @returns {Screen} */
export function chooseScreen() {
  keepATable();
  const league = currentLeague();
  // Another tab has cleared the storage.
  if (!league) {
    location.reload();
    return { title: _("Kozel"), body: null };
  }
  const screen = inLeague(league) ?? atTable(league);
  return { ...screen, actions: { ...COMMON_ACTIONS, ...screen.actions } };
}

/** @param {League} league */
function inLeague(league) {
  const name = param("handover") ? "receive" : (param("screen") ?? "");
  return Object.hasOwn(SCREENS, name) ? SCREENS[name](league) : null;
}

/** @type {(league: League) => Screen} */
function atTable(league) {
  const match = currentMatch();
  if (match) {
    const at = { league, match };
    return namedScreen(at, { menu: matchMenu }) ?? tableScreen(at, end);
  }
  if (param("m")) {
    remark(damageOf(param("m") ?? "") ?? _("That match is not on this phone."));
    go({ m: undefined }, true);
  }
  const id = latestAfter(league.table) ?? "";
  if (!findMatch(id)) return matchCount() ? setup(league) : firstScreen(league);
  sitAt(id);
  return atTable(league);
}

/** @param {AtTable} at */
function end(at) {
  askToPersist();
  return ending(at, status(at.match.state) === "finished" && keepingCard());
}

/** @type {(at: AtTable) => Screen} */
function matchMenu(at) {
  const { id, state } = at.match;
  const screen = menu(at, [
    state.paper_totals && menuLink(address({ screen: "paper", of: id }), _("Correct the result")),
    tap("", ["remove"], null, h("span.goat", null, _("Remove this match"))),
  ]);
  return { ...screen, actions: { ...screen.actions, remove: () => remove(at) } };
}

export async function start() {
  await loadTheRest("./");
  document.body.dataset.ready = "";
}

export const exchange = takeNewRelease;
export function sendChanges() {}
