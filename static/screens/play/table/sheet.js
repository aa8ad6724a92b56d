// The score sheet, newest line first.

import { sign, suitName } from "../../../lib/cards.js";
import { h } from "../../../lib/dom.js";
import { initials, narrowNames, shortNames, sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { count } from "../../../rules/counting.js";
import { lines, playing, sheet } from "../../../rules/match.js";
import { PACK_POINTS } from "../../../rules/pack.js";
import { freeSides } from "../../../rules/scoring.js";
import { asSeated, sidesOf } from "../../../sync/matches.js";
import { address } from "../app/app.js";

/** @import { MatchState } from "../../../rules/match.js" */
/** @import { Entry } from "../../../rules/sheet.js" */
/** @import { Match } from "../../../sync/matches.js" */

// So many letters fit across the heads of the columns on the narrowest phone.
const HEAD_LETTERS = 24;
// So many fit over each of two sides.
const SIDE_LETTERS = 15;

/**
 * What players call a tie or a deal of 120 : 0, and the sides that did it.
 * @type {(state: MatchState, entry: Entry) => {name: string, sides: number[]} | undefined}
 */
export function featOf({ table, rules }, entry) {
  if (entry.kind !== "deal") return;
  const taken = count(entry, table);
  const sides = freeSides(taken, rules);
  if (sides.length > 1) return { name: _("Eggs!"), sides };
  return taken.points.includes(PACK_POINTS) ? { name: _("All 120!"), sides } : undefined;
}

/**
 * What a line with no figures says.
 * @type {(match: Match, line: import("../../../rules/match.js").Line) => string}
 */
export function remarkOn({ state, players }, line) {
  const { entry } = line;
  if (entry.kind === "substitute")
    return shortNames([playing(state, players, line.id)[entry.seat], entry.name]).join(" → ");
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
    const [trump, feat] = [dealt?.trump, featOf(state, entry)];
    const label = [
      dealt ? `${++number} ` : entry.kind === "substitute" ? "⇄" : "⚑ ",
      trump && h(`span.${trump}`, { role: "img", "aria-label": suitName(trump) }, sign(trump)),
      entry.kind === "fine" &&
        h("small.note", null, entry.note || (entry.concede ? _("Conceded") : _("Foul"))),
      doubled && h("small", null, " ×2"),
      feat && counted && !plain && h("small.note", null, feat.name),
      !counted && entry.kind !== "substitute" && h("small.note", null, _("not counted")),
    ];
    const said = remarkOn(match, line);
    return h(
      `tr.${counted || entry.kind === "substitute" ? "" : "uncounted"}.${said && "words"}`,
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

/** @param {string[][]} sides */
function headsOf(sides) {
  if (sides.length > 3) return initials(sides.flat(), Math.floor(HEAD_LETTERS / sides.length));
  const labels = sideLabels(sides, narrowNames);
  const fit = labels.every((label) => label.length <= SIDE_LETTERS);
  return fit ? labels : sideLabels(sides, (names) => initials(names, names.length > 4 ? 2 : 4));
}

/** @param {Match} match */
export function sheetView(match) {
  const [rows, sides] = [sheetRows(match).reverse(), sidesOf(match)];
  const short = headsOf(sides);
  const heads = [
    h("th", { scope: "col" }, h("span.unseen", null, _("Deal"))),
    sideLabels(sides).map((name, side) =>
      h(`th.s${side}`, { scope: "col", "aria-label": name }, short[side]),
    ),
  ];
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
