// Every match on this phone, by evening.

import { h, tap } from "../../../lib/dom.js";
import { nameKey, sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { status } from "../../../rules/match.js";
import { sidesOf } from "../../../sync/matches.js";
import { matchesOf } from "../../../sync/site/careers.js";
import { everyName, namesIn, removeMatch } from "../../../sync/site/editing.js";
import { address, go, param } from "../app/app.js";
import { input } from "../app/parts.js";
import { matchCard, timeOf } from "../league/cards.js";
import { damagedNotices } from "../league/damaged.js";
import { chosenPeriod, leagueTop, periodTitle } from "./periods.js";
import { offerUndo, undoBar } from "./undoing.js";

/** @import { Match } from "../../../sync/matches.js" */
/** @import { Listed } from "../../../sync/site/careers.js" */
/** @import { Screen } from "../app/app.js" */

const PAGE = 50;

/** @param {Listed} listed */
function card(listed) {
  const { id, state, linked, untimed, started_at } = listed.match;
  const words = {
    playing: _("in play"),
    abandoned: _("abandoned"),
    voided: _("void"),
    finished: "",
  };
  const facts = [
    !untimed && timeOf(started_at),
    words[status(state)],
    state.paper_totals && _("on paper"),
    linked && `✓ ${_("sent to a league")}`,
  ];
  const label = h("small", null, facts.filter(Boolean).join(" · "));
  return matchCard(listed, address({ m: id }), null, label);
}

/**
 * Returns a card for each match, under the date of its evening.
 * @param {Listed[]} shown
 */
export const byEvening = (shown) =>
  shown.map((listed, at) => [
    listed.evening !== shown[at - 1]?.evening && h("h2.dim", null, periodTitle(listed.evening)),
    card(listed),
  ]);

/**
 * Returns the matches of a period that have a player for each word of the search, the latest first.
 * @type {(period: string, search: string) => Listed[]}
 */
function found(period, search) {
  const words = nameKey(search)
    .split(/[\s,+]+/)
    .filter(Boolean);
  const names = words.length ? everyName() : [];
  const meant = words.map((word) => new Set(names.filter((name) => nameKey(name).includes(word))));
  return matchesOf(period)
    .filter(({ match }) => meant.every((own) => namesIn(match).some((name) => own.has(name))))
    .reverse();
}

/** @type {() => Screen} */
export function matches() {
  const [period, q = "", count] = [chosenPeriod(), param("q"), Number(param("count")) || PAGE];
  const all = found(period, q);
  const { title, choice } = leagueTop("matches");
  // These stay in the address, so that Back from a match finds the list as it was.
  /** @param {{q: string, count?: string}} place */
  const show = (place) =>
    history.replaceState(history.state, "", address({ screen: "matches", period, ...place }));
  return {
    title: _("All matches"),
    top: title,
    tab: "league",
    body: [
      choice,
      input("q", { type: "search", value: q, placeholder: _("Name"), "aria-label": _("Find") }),
      h("a.link", { href: address({ screen: "paper" }) }, "+ ", _("A match played on paper")),
      h(
        "div.stack",
        null,
        damagedNotices(),
        byEvening(all.slice(0, count)),
        !all.length && h("p.panel.dim", null, q ? _("Nothing was found.") : _("Nothing here yet.")),
        all.length > count && tap(".button", ["earlier"], null, _("Earlier matches")),
      ),
      undoBar(),
    ],
    typed: (_field, { value }) => show({ q: value }),
    actions: { earlier: () => show({ q, count: `${count + Math.max(PAGE, count)}` }) },
  };
}

/** @param {Match} match */
export function remove(match) {
  const names = sideLabels(sidesOf(match)).join(" — ");
  offerUndo(_("Removed: %(names)s", { names }), removeMatch(match));
  go({ m: undefined, screen: "matches" }, true);
}
