// The More tab of a phone alone, and choosing a table.

import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { status } from "../../../rules/match.js";
import { allLeagues, connection, leagueApi } from "../../../sync/leagues.js";
import { dropMatch, findMatch, isUnsent } from "../../../sync/matches.js";
import { matchesIn, summaryOf } from "../../../sync/results.js";
import { storedNames, writeStored } from "../../../sync/storage.js";
import { address, app, isOnline, isScorer, leagueId, page, param } from "../app/app.js";
import { languageSwitch, menuLink } from "../app/parts.js";
import { matchCard } from "./cards.js";

/** @import { League, MatchSummary } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */

const RECENT = 20;

/** @param {League} league */
function forget(league) {
  for (const match of matchesIn(league)) {
    dropMatch(match);
    for (const line of storedNames(`correction.${match.id}.`))
      writeStored(`correction.${match.id}.${line}`, null);
  }
  for (const name of [`league.${league.id}`, "at", "match"]) writeStored(name, null);
  // Staying here would fetch the league again at once.
  app.forgotten = true;
  history.replaceState(null, "", location.pathname);
}

/** @param {string} here */
function otherLeagues(here) {
  const links = allLeagues()
    .filter(({ id }) => id !== here)
    .map(({ id, name }) => menuLink(address({ m: undefined, league: id }), name));
  return links.length > 0 && [h("h2.dim", null, _("Other leagues")), h("div.menu", null, links)];
}

/** @type {(league: League) => Screen} */
export function more(league) {
  const unsent = matchesIn(league).some(isUnsent);
  return {
    title: page.site ? _("More") : _("This phone"),
    tab: "more",
    idle: true,
    body: [
      languageSwitch(),
      h(
        "div.menu",
        null,
        isScorer() && menuLink(address({ screen: "new" }), _("New match")),
        menuLink(address({ screen: "tables" }), _("Choose a table")),
        menuLink(address({ screen: "rules" }), _("Rules")),
        menuLink(address({ screen: "unsent" }), _("Send matches by link or file")),
        isScorer() && menuLink(address({ screen: "receive" }), _("Open a file of matches")),
      ),
      otherLeagues(league.id),
      !page.site && [
        !isOnline() &&
          h(
            "p.dim",
            null,
            _(
              "Refereeing every play, club nights and the league's settings need the server, which is out of reach.",
            ),
          ),
        tap(
          ".button",
          ["forget"],
          { disabled: unsent },
          _("Forget this league"),
          unsent && h("small", null, _("Not until its matches are sent")),
        ),
      ],
    ],
    actions: {
      forget: () => forget(league),
      language(code) {
        writeStored("language", code);
        location.reload();
      },
    },
  };
}

/** @type {(league: League) => Screen} */
export function tables(league) {
  const own = matchesIn(league).reverse();
  const elsewhere = league.playing.filter(
    ({ id }) => !own.some((match) => match.server_id === id && (isUnsent(match) || !isOnline())),
  );
  const here = own.filter((match) => !elsewhere.some(({ id }) => id === match.server_id));
  const inPlay = here.filter(
    (match) => status(match.state) === "playing" && (isUnsent(match) || !isOnline()),
  );
  const past = here.filter((match) => status(match.state) !== "playing").slice(0, RECENT);
  /** @param {MatchSummary} match */
  const numberOf = ({ id }) =>
    league.seating?.tables.find(({ match }) => match === id)?.number ?? 0;
  const playing = [...inPlay.map(summaryOf), ...elsewhere];
  playing.sort((one, other) => numberOf(one) - numberOf(other));
  /** @param {MatchSummary} match */
  const card = (match) => matchCard(match, address({ m: match.id }), null, numberOf(match));
  const missing = param("m") && !findMatch(param("m") ?? "");
  return {
    title: _("Choose a table"),
    sub: league.name,
    idle: true,
    body: [
      missing &&
        !isOnline() &&
        h("p.notice", null, _("That match is not on this phone, and the server is out of reach.")),
      playing.length ? playing.map(card) : h("p.panel.dim", null, _("No match is in play.")),
      isScorer() && h("a.button.main", { href: address({ screen: "new" }) }, _("New match")),
      isScorer() &&
        isOnline() &&
        h("a.button", { href: `/l/${league.id}/round` }, _("Who plays whom")),
      past.length > 0 && h("h2.dim", null, _("Past matches")),
      past.map(summaryOf).map(card),
    ],
  };
}

/**
 * Leaves for the server's start page, but only once the server has answered: a worker would send
 * the phone straight back, and without one it would get the browser's error page.
 * @returns {Screen}
 */
export function noLeague() {
  const id = leagueId() ?? "";
  const link = connection.leagues[id];
  const away = link === "unreachable";
  if (!app.forgotten && link && !away) location.replace(link === "no_key" ? "/join" : "/");
  else if (!id) app.memo.asked ??= leagueApi(id, "GET", "/csrf").then(app.render);
  const said = app.forgotten
    ? _("This phone has forgotten the league.")
    : away && _("The server is out of reach.");
  return {
    title: _("Kozel"),
    top: h("h1", { tabindex: -1 }, _("Kozel")),
    body: said && [
      h("p.notice", { role: "status" }, said),
      otherLeagues(id),
      tap(".button", ["start"], null, away ? _("Try again") : _("Start")),
    ],
    actions: {
      async start() {
        await leagueApi(id, "GET", "/csrf");
        app.forgotten = false;
        app.render();
      },
    },
  };
}
