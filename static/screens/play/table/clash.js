// Two sheets of one match that the server could not merge: both whole, and the table's choices.

import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { lines } from "../../../rules/match.js";
import { joinTheirs, keepApart, keepOurs, takeTheirs } from "../../../sync/choices.js";
import { findLeague } from "../../../sync/leagues.js";
import { dropMatch, fromServer, mayBeDouble, saveMatch, sidesOf } from "../../../sync/matches.js";
import { keepRows, rowsOf } from "../../../sync/rows.js";
import { go, sitAt } from "../app/app.js";
import { attempt } from "../app/refusals.js";
import { otherTables } from "./event.js";
import { totalsOf } from "./sheet.js";
import { twoSheets } from "./two-sheets.js";

/** @import { EventTable } from "../../../sync/leagues.js" */
/** @import { Clash, Match } from "../../../sync/matches.js" */
/** @import { AtTable, Screen } from "../app/app.js" */
/** @typedef {[action: string, label: string, result: Match | null, showsTotals?: boolean]} Choice */

/**
 * The table at which the same players now sit, if an organiser has voided this one.
 * @type {(match: Match, found: Clash) => EventTable | undefined}
 */
const replacement = (match, { match: { event, status } }) =>
  otherTables(findLeague(match.league), match).find(
    ({ event_id, sides }) =>
      status === "voided" && event_id === event?.id && `${sides}` === `${sidesOf(match)}`,
  );

/** @type {(match: Match, theirs: Match, found: Clash) => Choice[]} */
function choicesFor(match, theirs, found) {
  const { voided, paper_totals } = theirs.state;
  /** @type {Choice} */
  const apart = ["apart", _("Ours is another match"), keepApart(match)];
  const next = replacement(match, found);
  if (next) {
    // As a match that the phone has never heard of, so its deals are merged with any there.
    const moved = { ...keepApart(match), separate: undefined, server_id: next.match };
    return [
      ["move", _("Take our deals to table %(number)s", { number: next.number }), moved],
      apart,
    ];
  }
  if (mayBeDouble(match)) {
    const sameSeats = `${match.players}` === `${theirs.players}` && !paper_totals;
    const merges = sameSeats || (lines(match.state).length > 0 && !paper_totals);
    // Sent once more, so that the league learns what this phone called the match.
    const joined = { ...takeTheirs(match, found), heard: undefined, changes: 1 };
    return [["same", _("It is the same match"), merges ? joinTheirs(match, found) : joined], apart];
  }
  const rows = rowsOf(match, found);
  const both = rows && attempt(() => keepRows(match, found, rows)).result;
  const adds = both && lines(both.state).length > lines(theirs.state).length;
  return [
    ["theirs", _("Keep theirs"), takeTheirs(match, found), true],
    voided || paper_totals ? apart : ["ours", _("Keep ours"), keepOurs(match, found), true],
    [
      "both",
      found.reason === "setup" ? _("Their seats, and our deals too") : _("Both deals were played"),
      adds ? both : null,
      true,
    ],
  ];
}

/** @type {(at: AtTable, found: Clash) => Screen} */
export function clash({ match }, found) {
  const theirs = fromServer(found.match);
  const choices = choicesFor(match, theirs, found);
  const rows = mayBeDouble(match) ? null : rowsOf(match, found);
  const message =
    found.match.event && (found.match.paper || theirs.state.voided)
      ? _(
          "The organiser has settled or replaced this table. As another match, ours would count outside the event.",
        )
      : found.message;
  const buttons = choices.map(
    ([action, label, result, showsTotals]) =>
      result &&
      tap(
        ".button",
        ["choose", action],
        null,
        h("b", null, label),
        showsTotals &&
          h("small", null, totalsOf(result, `${sidesOf(match)}` !== `${sidesOf(theirs)}`)),
      ),
  );
  return {
    title: _("Which sheet is right?"),
    look: "clash",
    body: [
      h("p.notice", { role: "alert" }, message),
      twoSheets(match, theirs, [_("Ours"), _("Theirs")]),
      h(
        "div.pinned.stack.choices",
        null,
        buttons,
        Boolean(rows?.length) && tap(".link", ["rows"], null, _("Choose row by row")),
      ),
    ],
    actions: {
      rows: () => go({ screen: "rows" }),
      choose(action) {
        const result = choices.find(([name]) => name === action)?.[2];
        if (!result) return;
        if (result.id !== match.id) dropMatch(match);
        sitAt(saveMatch(result).id);
      },
    },
  };
}
