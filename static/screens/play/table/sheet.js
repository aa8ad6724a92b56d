// The score sheet, newest line first.

import { sign, suitName } from "../../../lib/cards.js";
import { h } from "../../../lib/dom.js";
import { sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { lines, playing, sheet } from "../../../rules/match.js";
import { asSeated, sidesOf } from "../../../sync/matches.js";
import { address } from "../app/app.js";

/** @import { Match } from "../../../sync/matches.js" */

/**
 * What a line with no figures says.
 * @type {(match: Match, line: import("../../../rules/match.js").Line) => string}
 */
export function remarkOn({ state, players }, line) {
  const { entry } = line;
  if (entry.kind === "substitute")
    return `${playing(state, players, line.id)[entry.seat]} → ${entry.name}`;
  return entry.kind === "end" ? _("Ended as it stood") : "";
}

/**
 * A row for each line, oldest first. Unless `plain`, each leads to its line.
 * @param {Match} match
 */
export function sheetRows(match, plain = false) {
  const { state } = match;
  const scored = sheet(state).lines;
  let number = 0;
  return lines(state).map((line, at) => {
    const { id, entry, dealt } = line;
    const { points, penalties, doubled, counted } = scored[at];
    const trump = dealt?.trump;
    const label = [
      dealt ? `${++number} ` : entry.kind === "substitute" ? "⇄" : "⚑ ",
      trump && h(`span.${trump}`, { role: "img", "aria-label": suitName(trump) }, sign(trump)),
      entry.kind === "fine" &&
        h("small.note", null, entry.note || (entry.concede ? _("Conceded") : _("Foul"))),
      doubled && h("small", null, " ×2"),
      !counted && entry.kind !== "substitute" && h("small.note", null, _("not counted")),
    ];
    const said = remarkOn(match, line);
    return h(
      `tr.${counted || entry.kind === "substitute" ? "" : "uncounted"}`,
      null,
      h(
        "th",
        { scope: "row" },
        plain ? label : h("a", { href: address({ screen: "line", line: id }) }, label),
      ),
      said
        ? h("td.said", { colspan: penalties.length }, said)
        : penalties.map((penalty, side) =>
            h(
              "td",
              null,
              entry.kind === "deal" && h("span", null, points[side]),
              " ",
              penalty > 0 && h(`b.s${side}`, null, `+${penalty}`),
            ),
          ),
    );
  });
}

/** @param {Match} match */
export function sheetView(match) {
  const [rows, sides] = [sheetRows(match).reverse(), sideLabels(sidesOf(match))];
  const heads = [_("Deal"), ...sides].map((name) =>
    h("th", { scope: "col" }, h("span.unseen", null, name)),
  );
  return h(
    `div.sheet.of-${Math.min(sides.length, 5)}`,
    { tabindex: 0, role: "region", "aria-label": _("Score sheet") },
    rows.length > 0 &&
      h("table.panel", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows)),
  );
}

/**
 * The totals in their sides' colours. They are `named` where the colours alone would not say whose.
 * @type {(match: Match, named: boolean) => import("../../../lib/dom.js").Child}
 */
export function totalsOf(match, named) {
  const names = sideLabels(sidesOf(asSeated(match)));
  return sheet(match.state).outcome.totals.map((total, side) => [
    side > 0 && (named ? ", " : " : "),
    h(`span.inked.s${side}`, null, named && `${names[side]}\u00a0`, total),
  ]);
}
