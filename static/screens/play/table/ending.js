// The end of a match: the goat, tonight's wins, and the next match in one tap.

import { h, icon, tap } from "../../../lib/dom.js";
import { shortNames, sideLabels } from "../../../lib/names.js";
import { _, ngettext } from "../../../lib/words.js";
import { sheet, status } from "../../../rules/match.js";
import { setupOf, startMatch } from "../../../sync/changing.js";
import { dealsIn, rematchOf, sidesOf } from "../../../sync/matches.js";
import { addResults, isTonight, resultsOfEvening } from "../../../sync/results.js";
import { address, isScorer, sitAt } from "../app/app.js";
import { tryChange } from "../app/refusals.js";
import { otherTables, roundLine } from "./event.js";
import { notices } from "./notices.js";
import { offerActions, offerPanel } from "./offers.js";
import { sheetView } from "./sheet.js";
import { tableLinks, undoButton } from "./table.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { MatchSummary } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { AtTable, Screen } from "../app/app.js" */

/** @param {Match} match */
function result(match) {
  const { lines, outcome } = sheet(match.state);
  const { totals, goats, winners } = outcome;
  const labels = sideLabels(sidesOf(match));
  const named = (/** @type {number[]} */ sides) => sides.map((side) => labels[side]).join(", ");
  const counted = lines.filter((line) => line.counted).length;
  const deals = dealsIn({
    ...match.state,
    all_lines: match.state.all_lines.filter((line) => !line.removed).slice(0, counted),
  }).length;
  const names = { names: named(winners) };
  let victory = ngettext(
    "Victory in %(num)s deal: %(names)s",
    "Victory in %(num)s deals: %(names)s",
    deals,
    names,
  );
  if (!deals) victory = `${_("Victory")}: ${names.names}`;
  const figures = totals.map((total, side) =>
    totals.length > 2
      ? h(`span.s${side}`, null, h("b", null, total), h("small", null, labels[side]))
      : [side > 0 && " : ", h(`b.s${side}`, null, total)],
  );
  const score = h(`p.totals.${totals.length > 2 ? "many" : ""}`, null, figures);
  const state = status(match.state);
  if (state !== "finished") {
    const why = state === "voided" ? _("Match voided") : _("Match abandoned");
    return h("div.ending", null, h("h2", null, why), score, h("p.dim", null, labels.join(" · ")));
  }
  if (!goats.length) {
    return h(
      `div.ending.s${winners[0] ?? 8}`,
      { "aria-live": "polite" },
      h("small", null, _("Ended as it stood")),
      h("h2", null, winners.length ? `★ ${named(winners)}` : _("A draw")),
      score,
      h("p.dim", null, _("Nobody is the goat")),
    );
  }
  return h(
    `div.ending.s${goats[0]}`,
    { "aria-live": "polite" },
    icon("goat"),
    h("small", null, goats.length > 1 ? _("The goats") : _("The goat")),
    h("h2", null, named(goats)),
    score,
    h("p.dim", null, winners.length ? victory : _("Nobody wins")),
  );
}

/**
 * The winner of a final is known here, with or without the server.
 * @type {(at: AtTable) => HTMLElement}
 */
function champion({ league, match }) {
  const event = match.heard?.event;
  const won = status(match.state) === "finished" ? sheet(match.state).outcome.winners : [];
  const names =
    event?.stage === "final"
      ? won.map((side) => sidesOf(match)[side].join(" + "))
      : league.seating?.champions?.[event?.id ?? ""];
  if (!names?.length) return h("section", { hidden: true });
  return h(
    "section.hero.yours",
    null,
    h("small", { role: "status" }, _("Champion")),
    h("strong", null, `★ ${names.join(", ")}`),
  );
}

/** @type {(match: Match, tonight: MatchSummary[]) => HTMLElement} */
function wins({ players }, tonight) {
  const rows = addResults([], tonight);
  const won = shortNames(players).map((name, seat) => ({
    name,
    wins: rows.find((row) => row.player === players[seat])?.wins ?? 0,
  }));
  won.sort((one, other) => other.wins - one.wins);
  return h(
    "section.panel.wins",
    null,
    h("small", null, _("Wins tonight")),
    h(
      "div",
      null,
      won.map(({ name, wins }) => h("p", null, h("b", null, wins), h("span", null, name))),
    ),
  );
}

/**
 * No rematch is offered at an event's table, whose players may be drawn for others at any moment.
 * @type {(at: AtTable, event: string) => Child}
 */
function afterRound({ league, match }, event) {
  const others = otherTables(league, match);
  const known = others.some(({ side }) => side !== null);
  const level = status(match.state) === "finished" && !sheet(match.state).outcome.winners.length;
  const theirs = others.filter(
    ({ sides }) =>
      !league.seating?.rest && sides.flat().some((name) => match.players.includes(name)),
  );
  const abandoned = isScorer() && status(match.state) === "abandoned";
  return [
    level &&
      match.heard?.event?.knockout &&
      !known &&
      !theirs.length &&
      h(
        "p.notice",
        { role: "status" },
        _(
          "A knock-out needs a winner, so this match must be replayed. Start the replay with the pencil in the round.",
        ),
      ),
    !known &&
      theirs.map(({ number, match: m, sides }) =>
        h(
          "a.button.next-table",
          { href: address({ m }) },
          _("Table %(number)s", { number }),
          h("small", null, sideLabels(sides).join(" · ")),
        ),
      ),
    h(
      "div.row",
      null,
      isScorer() && undoButton(match),
      abandoned && tap(".button", ["resume"], null, _("Resume")),
      h(
        `a.button.${known || theirs.length ? "" : "main"}`,
        { href: `/e/${event}` },
        _("To the round"),
      ),
    ),
  ];
}

/** @type {(at: AtTable) => Child} */
function choices(at) {
  const { match } = at;
  if (match.heard?.event) return afterRound(at, match.heard.event.id);
  const next = rematchOf(match);
  const follow =
    next && h("a.button.main", { href: address({ m: next }) }, _("Go to the next match"));
  if (!isScorer()) return follow;
  const again =
    status(match.state) === "abandoned" ? ["resume", _("Resume")] : ["rematch", _("Rematch")];
  return [
    h(
      "div.row",
      null,
      undoButton(match),
      !next && match.state.table.teams && tap(".button", ["swap"], null, _("Swap partners")),
      h("a.button", { href: address({ screen: "new" }) }, _("New match")),
    ),
    follow || tap(".button.main", [again[0]], null, again[1]),
  ];
}

/**
 * An `urgent` card takes the place of the usual offer.
 * @type {(at: AtTable, urgent?: Child) => Screen}
 */
export function ending({ league, match }, urgent) {
  const evening = isTonight(league, match) ? resultsOfEvening(league) : [];
  const ours = evening.filter(({ sides }) =>
    sides.flat().some((name) => match.players.includes(name)),
  );
  const number = ours.findIndex(({ id }) => id === (match.server_id ?? match.id)) + 1;
  /** @param {string[]} players */
  const playOn = (players) =>
    sitAt(rematchOf(match) ?? startMatch(league.id, { ...setupOf(match), players }, match).id);
  const seated = setupOf(match).players;
  const [first, ...others] = seated;
  const offer = urgent || offerPanel({ league, match });
  return {
    title: roundLine(match) ?? league.name,
    sub: number ? _("Match %(number)s tonight", { number }) : undefined,
    aside: tableLinks(match),
    look: "end",
    idle: true,
    body: [
      champion({ league, match }),
      result(match),
      // The place is always there, so that the buttons below it are not drawn afresh.
      offer || h("section", { hidden: true }),
      number > 0 && !match.heard?.event && wins(match, evening),
      sheetView(match),
      h("div.dock", null, notices(match), choices({ league, match })),
    ],
    actions: {
      ...offerActions({ league, match }),
      rematch: () => playOn(seated),
      // All but one move round a seat, so four players go through their three pairings in turn.
      swap: () => playOn([first, ...others.slice(-1), ...others.slice(0, -1)]),
      resume: () => tryChange(match, { type: "SetAbandoned", abandoned: false }),
    },
  };
}
