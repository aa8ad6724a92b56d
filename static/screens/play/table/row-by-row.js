// Making one sheet out of two that clash: the table ticks the lines that are right.

import { sign } from "../../../lib/cards.js";
import { h, tap } from "../../../lib/dom.js";
import { sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { checkEnding } from "../../../rules/actions.js";
import { scoreSheet } from "../../../rules/sheet.js";
import { fromServer, saveMatch, sidesOf } from "../../../sync/matches.js";
import { keepRows, rowsOf } from "../../../sync/rows.js";
import { app, backToTable } from "../app/app.js";
import { back, backBar, problemNotice, tick } from "../app/parts.js";
import { attempt } from "../app/refusals.js";
import { totalsOf } from "./sheet.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { Line } from "../../../rules/match.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Row } from "../../../sync/rows.js" */
/** @import { AtTable, Screen } from "../app/app.js" */

/** @type {(match: Match, line: Line) => Child} */
function figures({ state }, { entry, dealt }) {
  if (entry.kind === "end") return _("Ended as it stood");
  if (entry.kind === "substitute") return `⇄ ${entry.name}`;
  const { points, penalties } = scoreSheet([entry], state.table, state.rules).lines[0];
  return [
    dealt?.trump && h(`span.${dealt.trump}`, null, `${sign(dealt.trump)} `),
    entry.kind === "deal" && `${points.join(":")} · `,
    entry.kind === "fine" && `${entry.concede ? _("Conceded") : _("Foul")} `,
    penalties.map((due, side) => [
      side > 0 && " ",
      h(`b.inked.s${side}`, null, due ? `+${due}` : 0),
    ]),
  ];
}

/** @type {(at: AtTable) => Screen | null} */
export function rowByRow({ match }) {
  const { clash } = match;
  // The rows were ticked for the league's sheet as it was then.
  if (!clash || (app.memo.version ?? clash.match.version) !== clash.match.version) return null;
  app.memo.version = clash.match.version;
  app.memo.rows ??= rowsOf(match, clash);
  /** @type {Row[] | null} */
  const rows = app.memo.rows;
  if (!rows) return null;
  const theirs = fromServer(clash.match);
  const { result, problem } = attempt(() => {
    const chosen = keepRows(match, clash, rows);
    checkEnding(theirs.state, chosen.state);
    return chosen;
  });
  const labels = { both: "", theirs: _("Theirs"), ours: _("Ours") };
  let number = 0;
  /** @type {(row: Row, at: number) => HTMLElement} */
  const item = ({ line, whose, kept }, at) =>
    h(
      `li.row.${kept ? "" : "uncounted"}`,
      null,
      tick(`${at}`, kept, [
        h("span.number", null, kept && line.dealt && ++number),
        figures(theirs, line),
        h("small", null, labels[whose]),
      ]),
      // Their lines stay in their order, and ours move among them.
      whose === "ours" && [
        tap(".link.icon", ["swap", at], { "aria-label": _("Move up"), disabled: !at }, "↑"),
        tap(
          ".link.icon",
          ["swap", at + 1],
          { "aria-label": _("Move down"), disabled: !rows[at + 1] },
          "↓",
        ),
      ],
    );
  const title = _("Choose row by row");
  return {
    title,
    top: backBar(title),
    look: "rows",
    body: [
      h("p.dim", null, _("Tick the lines that were played, and put them in order.")),
      h(
        "p",
        null,
        sideLabels(sidesOf(theirs)).map((names, side) => [
          side > 0 && " — ",
          h(`span.inked.s${side}`, null, names),
        ]),
      ),
      problemNotice(problem),
      h("ul.panel.list.rows", null, rows.map(item)),
      h(
        "div.pinned.choices",
        null,
        tap(
          ".button",
          ["keep"],
          { disabled: !result },
          h("b", null, _("Keep this sheet")),
          result && h("small", null, totalsOf(result, true)),
        ),
      ),
    ],
    typed: (at) => (rows[Number(at)].kept = !rows[Number(at)].kept),
    actions: {
      back,
      swap: (at) => rows.splice(Number(at) - 1, 2, rows[Number(at)], rows[Number(at) - 1]),
      keep: () => result && saveMatch(result) && backToTable(),
    },
  };
}
