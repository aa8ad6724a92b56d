// A table at an event: its number, the round's clock, and the way to the next table.

import { secondsLeft } from "../../../lib/clock.js";
import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { sheet, status } from "../../../rules/match.js";
import { findMatch } from "../../../sync/matches.js";
import { address, isScorer } from "../app/app.js";

/** @import { League, EventTable } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */

/** @param {Match} match */
export function roundLine({ heard }) {
  const event = heard?.event;
  if (!event) return;
  const { round, table, stage } = event;
  if (!stage) return _("Round %(round)s · table %(table)s", { round, table });
  const names = {
    quarter_final: _("Quarter-final"),
    semi_final: _("Semi-final"),
    final: _("Final"),
    third_place: _("Third place"),
  };
  return _("%(stage)s · table %(table)s", { stage: names[stage], table });
}

/** @param {Match} match */
export function clock({ heard }) {
  const ends = heard?.event?.ends_at;
  return ends && h("span.pill.clock", { role: "timer" }, h("b", { "data-ends": ends }));
}

/** @param {Match} match */
export function timeUp({ heard, state }) {
  const event = heard?.event;
  if (!event?.ends_at || secondsLeft(event.ends_at) || !isScorer()) return null;
  const [one, other] = sheet(state).outcome.totals;
  const level = event.knockout && one === other;
  const text = level
    ? _("Time is up. Play on until one side is ahead.")
    : _("Time is up. Finish this deal, then end the match.");
  return h(
    "div.panel.bar",
    null,
    h("span.grow", { role: "status" }, text),
    !level && tap(".link", ["end"], null, _("End it")),
  );
}

/**
 * The events' tables in play, but for this one and any that the phone knows to be over.
 * @type {(league?: League, here?: Match) => EventTable[]}
 */
export const otherTables = (league, here) =>
  (league?.seating?.tables ?? []).filter(({ match }) => {
    const kept = findMatch(match);
    return !kept || (kept.id !== here?.id && !(kept.changes && status(kept.state) !== "playing"));
  });

/** @param {League} [league] */
function noTable(league) {
  const rest = league?.seating?.rest;
  if (!rest) return;
  const why = {
    sitting_out: _("You sit this round out."),
    bye: _("You have a bye."),
    unplayed: _("You win unplayed."),
  };
  return h(
    "section.hero.yours",
    null,
    h("small", { role: "status" }, _("No table for you this round")),
    h("strong", null, why[rest.kind]),
  );
}

/** @type {(league?: League, here?: Match) => HTMLElement | undefined} */
export function yourTable(league, here) {
  const place = otherTables(league, here).find(({ side }) => side !== null);
  // Whoever has chosen to score a table meanwhile needs the room.
  if (!place) return here && status(here.state) === "playing" ? undefined : noTable(league);
  const others = place.sides.map((names) => names.join(" + "));
  const [own] = others.splice(place.side ?? 0, 1);
  const several = others.length > 1 || place.sides[0].length > 1;
  const against = [
    h("small", null, several ? _("opponents:") : _("opponent:")),
    " ",
    h("strong", null, others.join(", ")),
  ];
  return h(
    "section.hero.yours",
    null,
    h("small", { role: "status" }, _("Your table")),
    h(
      "div.row",
      null,
      h("b", null, place.number),
      h("p", null, h("strong", null, own), h("br"), against),
    ),
    h("a.button", { href: address({ m: place.match }) }, _("Go to the table")),
  );
}
