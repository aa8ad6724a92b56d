// The end of a match: the goat, today's wins, and the next match in one tap.

import { h, tap } from "../../../lib/dom.js";
import { narrowNames, sideLabels } from "../../../lib/names.js";
import { _, listed } from "../../../lib/words.js";
import { sheet, status } from "../../../rules/match.js";
import { setupOf, startMatch } from "../../../sync/changing.js";
import { rematchOf, sidesOf } from "../../../sync/matches.js";
import { addResults, isTonight, resultsOfEvening } from "../../../sync/results.js";
import { address, isScorer, sitAt } from "../app/app.js";
import { tryChange } from "../app/refusals.js";
import { otherTables, roundLine } from "./event.js";
import { notices } from "./notices.js";
import { offerActions, offerPanel } from "./offers.js";
import { result, shareResult } from "./result.js";
import { sheetView } from "./sheet.js";
import { tableLinks, undoButton } from "./table.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { MatchSummary } from "../../../sync/leagues.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { AtTable, Screen } from "../app/app.js" */

/**
 * The winner of a final is known here, with or without the server.
 * @type {(at: AtTable) => HTMLElement}
 */
function champion({ league, match }) {
  const event = match.heard?.event;
  const won = status(match.state) === "finished" ? sheet(match.state).outcome.winners : [];
  const names =
    event?.stage === "final"
      ? won.map((side) => listed(sidesOf(match)[side]))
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
  const won = narrowNames(players).map((name, seat) => ({
    name,
    wins: rows.find((row) => row.player === players[seat])?.wins ?? 0,
  }));
  won.sort((one, other) => other.wins - one.wins);
  return h(
    "section.panel.wins",
    null,
    h("small", null, _("Wins today")),
    h(
      "div",
      null,
      won.map(({ name, wins }) => h("p", null, h("b", null, wins), h("span", null, name))),
    ),
  );
}

/** @param {Match} match */
const shareButton = ({ state }) =>
  status(state) === "finished" && tap(".button", ["share"], null, _("Share"));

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
      shareButton(match),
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
  if (!isScorer()) return [shareButton(match), follow];
  const again =
    status(match.state) === "abandoned" ? ["resume", _("Resume")] : ["rematch", _("Rematch")];
  return [
    h(
      "div.row",
      null,
      undoButton(match),
      shareButton(match),
      !next && match.state.table.teams && tap(".button", ["swap"], null, _("Swap partners")),
    ),
    h(
      "div.row.onward",
      null,
      h("a.button", { href: address({ screen: "new" }) }, _("New match")),
      follow || tap(".button.main", [again[0]], null, again[1]),
    ),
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
    sub: number ? _("Match %(number)s today", { number }) : undefined,
    aside: tableLinks(match),
    look: "end",
    idle: true,
    body: [
      champion({ league, match }),
      result(match, evening),
      // The place is always there, so that the buttons below it are not drawn afresh.
      offer || h("section", { hidden: true }),
      number > 0 && !match.heard?.event && wins(match, evening),
      sheetView(match),
      h("div.dock", null, notices(match), choices({ league, match })),
    ],
    actions: {
      ...offerActions({ league, match }),
      share: () => shareResult({ league, match }, evening),
      rematch: () => playOn(seated),
      // All but one move round a seat, so four players go through their three pairings in turn.
      swap: () => playOn([first, ...others.slice(-1), ...others.slice(0, -1)]),
      resume: () => tryChange(match, { type: "SetAbandoned", abandoned: false }),
    },
  };
}
