// Every match on this phone, by evening.

import { h, tap } from "../../../lib/dom.js";
import { nameKey } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { status } from "../../../rules/match.js";
import { saveLeague } from "../../../sync/leagues.js";
import { findMatch } from "../../../sync/matches.js";
import { matchesOf } from "../../../sync/site/careers.js";
import { everyName, namesIn, removeMatch } from "../../../sync/site/editing.js";
import { address, currentLeague, go, param } from "../app/app.js";
import { timeOf } from "../app/dates.js";
import { input } from "../app/parts.js";
import { matchCard } from "../league/cards.js";
import { damagedNotices } from "../league/damaged.js";
import { chosenPeriod, leagueTop, periodTitle } from "./periods.js";
import { offerUndo, undoBar } from "./undoing.js";

/** @import { Listed } from "../../../sync/site/careers.js" */
/** @import { AtTable, Screen } from "../app/app.js" */

const PAGE = 50;

/**
 * The list as it was last drawn, to which the removal of one of its matches returns.
 * @type {{period: string, q: string, count?: string}}
 */
let lastList = { period: "", q: "" };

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
 * Returns, for each player that the search asks for, the names that it may mean. The closest reading
 * wins, since "Аня" is also a part of "Таня" and "Ваня".
 * @param {string} search
 */
function meantBy(search) {
  const whole = nameKey(search);
  const names = whole ? everyName() : [];
  /** @param {(key: string) => boolean} fits */
  const those = (fits) => {
    const own = names.filter((name) => fits(nameKey(name)));
    return own.length ? new Set(own) : undefined;
  };
  const one = those((key) => key === whole);
  if (one) return [one];
  return (whole.match(/[^\s,+]+/g) ?? []).map(
    (word) => those((key) => ` ${key}`.includes(` ${word}`)) ?? those((key) => key.includes(word)),
  );
}

/**
 * Returns the matches of a period that have every player of the search, the latest first.
 * @type {(period: string, search: string) => Listed[]}
 */
function found(period, search) {
  const meant = meantBy(search);
  return matchesOf(period)
    .filter(({ match }) => meant.every((own) => namesIn(match).some((name) => own?.has(name))))
    .reverse();
}

/** @type {() => Screen} */
export function matches() {
  const [period, q = "", count] = [chosenPeriod(), param("q"), Number(param("count")) || PAGE];
  const all = found(period, q);
  const { title, choice } = leagueTop("matches", all.length);
  lastList = { period, q, count: param("count") };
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
      h("a.link", { href: address({ screen: "paper" }) }, "+ ", _("Enter a result")),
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

/** @param {AtTable} at */
export function remove({ league, match }) {
  const listed = found(lastList.period, lastList.q).some((each) => each.match.id === match.id);
  const restore = removeMatch(match);
  offerUndo(_("The match is removed."), () => {
    restore();
    // It is the table again, unless another match has begun meanwhile.
    const since = findMatch(currentLeague()?.table ?? "")?.started_at ?? "";
    if (league.table === match.id && since < match.started_at)
      saveLeague(league.id, { table: match.id });
  });
  go({ m: undefined, screen: "matches", ...(listed && lastList) }, true);
}
