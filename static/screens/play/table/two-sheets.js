// Two sheets of one match side by side, with the rows that differ marked.

import { sign } from "../../../lib/cards.js";
import { h } from "../../../lib/dom.js";
import { sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { sheet, status } from "../../../rules/match.js";
import { dealsIn, sidesOf } from "../../../sync/matches.js";
import { ruleLine } from "../app/rule-line.js";
import { sheetRows } from "./sheet.js";

/** @import { Match } from "../../../sync/matches.js" */

/** @type {(title: string, match: Match, other: Match) => HTMLElement} */
function column(title, match, other) {
  const { state, players } = match;
  const [rows, rivals] = [match, other].map((each) => sheetRows(each, true));
  rows.forEach((row, at) => {
    row.classList.toggle("differs", row.textContent !== rivals[at]?.textContent);
  });
  const sides = sideLabels(sidesOf(match));
  const heads = [_("Deal"), ...sides].map((name) =>
    h("th", { scope: "col" }, h("span.unseen", null, name)),
  );
  const totals = sheet(state).outcome.totals.map((total, side) =>
    h("td", null, h(`strong.inked.s${side}`, null, total)),
  );
  const { dealer, trump } = state.in_play;
  const next = [
    _("Deal %(number)s", { number: dealsIn(state).length + 1 }),
    !match.hide_trump && trump && sign(trump),
    _("%(name)s deals", { name: players[dealer] }),
  ];
  const ended = {
    playing: next.filter(Boolean).join(" · "),
    finished: "",
    abandoned: _("Match abandoned"),
    voided: _("Match voided"),
  };
  const began = new Date(match.started_at).toLocaleTimeString(document.documentElement.lang, {
    timeStyle: "short",
  });
  return h(
    "section.panel.sheet",
    null,
    h("h2", null, title),
    sides.map((name, side) => h(`small.inked.s${side}`, { "aria-hidden": true }, name)),
    match.started_at !== other.started_at &&
      (match.server_id ?? match.id) !== (other.server_id ?? other.id) &&
      h("small", null, began),
    ruleLine(state.rules) !== ruleLine(other.state.rules) &&
      h("small", null, ruleLine(state.rules)),
    h(
      "table",
      null,
      h("tr", null, heads),
      rows,
      h("tr", null, h("th", { scope: "row" }, "="), totals),
    ),
    h("small", null, ended[status(state)]),
  );
}

/** @type {(ours: Match, theirs: Match, titles: string[]) => HTMLElement} */
export const twoSheets = (ours, theirs, titles) =>
  h(
    `div.clash.${sidesOf(ours).length > 3 ? "stacked" : ""}`,
    null,
    column(titles[0], ours, theirs),
    column(titles[1], theirs, ours),
  );
