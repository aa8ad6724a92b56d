// The More tab while the server is out of reach, and choosing a table.

import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { status } from "../../../rules/match.js";
import { canSwitch } from "../../../sync/leagues.js";
import { findMatch, isUnsent } from "../../../sync/matches.js";
import { matchesIn, summaryOf } from "../../../sync/results.js";
import { address, isOnline, isScorer, param } from "../app/app.js";
import { languageSwitch, largerText, menuLink } from "../app/parts.js";
import { matchCard } from "./cards.js";
import { forget, leagueMenu } from "./leagues.js";

/** @import { League, MatchSummary } from "../../../sync/leagues.js" */
/** @import { Screen } from "../app/app.js" */

const RECENT = 20;

/** @type {(league: League) => Screen} */
export function more(league) {
  const unsent = matchesIn(league).some(isUnsent);
  return {
    title: _("This phone"),
    tab: "more",
    idle: true,
    body: [
      languageSwitch(),
      largerText(),
      h(
        "div.menu",
        null,
        isScorer() && menuLink(address({ screen: "new" }), _("New match")),
        menuLink(address({ screen: "tables" }), _("Choose a table")),
        menuLink(address({ screen: "rules" }), _("Rules")),
        menuLink(address({ screen: "unsent" }), _("Send matches by link or file")),
        isScorer() && menuLink(address({ screen: "receive" }), _("Open a file of matches")),
      ),
      canSwitch(league.id) && [h("h2.dim", null, _("Other leagues")), leagueMenu(league.id)],
      // A deleted league is forgotten from the screen that offers to save its matches first.
      !league.deleted && [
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
  function card(match) {
    const number = numberOf(match);
    const label = number ? h("b", null, _("Table %(number)s", { number })) : undefined;
    return matchCard(match, address({ m: match.id }), null, label);
  }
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
        h("a.button", { href: `/l/${league.id}/round` }, _("Seat the tables")),
      past.length > 0 && h("h2.dim", null, _("Past matches")),
      past.map(summaryOf).map(card),
    ],
  };
}
