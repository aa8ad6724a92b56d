// The table screen, drawn from a match. templates/table draws the same before scripts run.

import { sign, suitButtons, suitMark, suitName } from "../../../lib/cards.js";
import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { LineDocument, MatchDocument } from "../../../sync/documents.js" */
/** @typedef {{id: string, line: LineDocument, setup: number, after: string | null}} Undone */
/**
 * @typedef {object} Screen
 * @property {boolean} scorer
 * @property {string} token
 * @property {boolean | null} choosing
 * @property {boolean | null} peeking
 * @property {Undone | null} undone
 * @property {string | null} remark
 */

/** @param {MatchDocument} match */
export const sideNames = (match) => match.sides.map((side) => side.join(" + "));
/** @param {LineDocument[]} lines */
export const dealsIn = (lines) => lines.filter((line) => line.kind === "deal");

/** @param {MatchDocument} match */
export function board(match) {
  const { totals, goats, winners, rules } = match;
  /** @type {(name: string, index: number) => HTMLElement} */
  const side = (name, index) => {
    const left = rules.target - totals[index];
    let standing = _("%(left)s from goat", { left });
    if (goats.includes(index)) standing = `🐐 ${_("Goat")}`;
    if (winners.includes(index)) standing = `★ ${_("Winner")}`;
    return h(
      `div.panel.side.s${index}`,
      null,
      h("h2", null, name),
      h(
        "p",
        null,
        h("b", null, totals[index]),
        " ",
        h(`small.${left > 0 && left <= 4 ? "near" : ""}`, null, standing),
      ),
      h("progress", { max: rules.target, value: totals[index], "aria-hidden": true }),
    );
  };
  return h(`div.board.of-${Math.min(totals.length, 5)}`, null, sideNames(match).map(side));
}

/** @param {MatchDocument} match */
export function sheet(match) {
  const deals = dealsIn(match.lines);
  /** @param {string} text */
  const remark = (text) => [" ", h("small", null, text)];
  /** @param {LineDocument} line */
  const row = (line) =>
    h(
      `tr.${line.counted ? "" : "uncounted"}`,
      null,
      h(
        "th.left",
        { scope: "row" },
        h(
          line.waiting ? "span" : "a",
          { href: !line.waiting && `${match.url}/lines/${line.id}` },
          line.kind === "deal"
            ? `${deals.indexOf(line) + 1} `
            : ["⚑ ", h("small.note", null, line.note || _("Fine"))],
          line.trump && suitMark(line.trump),
          line.doubled && remark("×2"),
          !line.counted && remark(_("not counted")),
          line.waiting && remark(_("waiting")),
        ),
      ),
      line.penalties.map((penalty, side) =>
        h(
          "td",
          null,
          line.kind === "deal" && line.points[side],
          penalty > 0 && [" ", h(`b.s${side}`, null, `+${penalty}`)],
        ),
      ),
    );
  const head = [
    h("th.left", { scope: "col" }, _("Deal")),
    sideNames(match).map((name, side) => h(`th.s${side}`, { scope: "col" }, name)),
  ];
  return h(
    `div.panel.sheet.${match.sides.length > 3 ? "many" : ""}`,
    { tabindex: 0, role: "region", "aria-label": _("Score sheet") },
    match.lines.length
      ? h(
          "table",
          null,
          h("thead", null, h("tr", null, head)),
          h("tbody", null, match.lines.map(row).reverse()),
        )
      : h("p.dim", null, _("No deals yet.")),
  );
}

/** @type {(match: MatchDocument, undone: Undone | false | null) => HTMLElement} */
export function undoBar(match, undone) {
  const last = match.lines.at(-1);
  const number = dealsIn(match.lines).length;
  let text = last?.waiting
    ? _("Deal %(number)s is waiting", { number })
    : _("Deal %(number)s saved", { number });
  if (last?.kind === "fine") text = _("Fine saved");
  if (undone) text = _("Undone");
  return h(
    "div.panel.bar",
    { hidden: !last && !undone },
    h("span.grow", { role: "status" }, text),
    undone && tap(".link", ["putBack"], null, _("Put back")),
    last && tap(".link", ["undo"], null, _("Undo")),
  );
}

/** @param {MatchDocument} match */
export function turn({ seats, dealer, rules, lines, doubled }) {
  const values = { name: seats[dealer].name, leader: seats[(dealer + 1) % seats.length].name };
  const who = {
    dealer: _("%(name)s deals and leads", values),
    left_of_dealer: _("%(name)s deals, %(leader)s leads", values),
    agreed: _("%(name)s deals, the table names who leads", values),
  }[/** @type {"dealer" | "left_of_dealer" | "agreed"} */ (rules.first_lead)];
  const number = _("Deal %(number)s", { number: dealsIn(lines).length + 1 });
  return h(
    "p.turn",
    null,
    `${number} · ${who}`,
    doubled && [" ", h("b.badge", null, _("Penalties ×2"))],
  );
}

/** @type {(match: MatchDocument, screen: Screen) => Child} */
export function trumpRow({ trump, hide_trump: hidden }, { scorer, choosing, peeking }) {
  if (scorer && (!trump || choosing)) return suitButtons(hidden ? null : trump);
  if (!trump) return null;
  const shown = [
    h("span", { "aria-hidden": true }, sign(trump)),
    " ",
    _("%(suit)s are trump", { suit: suitName(trump) }),
  ];
  let display = h(`p.trump.${trump}`, { role: "status" }, shown);
  if (hidden) {
    display = tap(
      `.trump.${peeking ? trump : "covered"}`,
      ["peek"],
      { "aria-live": "polite" },
      peeking ? shown : _("Touch to see the trump"),
    );
  }
  return h("div.row", null, display, scorer && tap(".button.small", ["choose"], null, _("Change")));
}

/** @type {(match: MatchDocument, scorer: boolean) => HTMLElement} */
export const refereeButton = (match, scorer) =>
  h(
    "div.row",
    null,
    h("a.button", { href: `${match.url}/referee` }, _("To the tricks")),
    scorer &&
      match.refereed?.over &&
      tap(".button.main", ["count", "cards"], null, _("Count the deal")),
  );

/** @param {boolean} begun */
export const countButtons = (begun) =>
  h(
    "div.row",
    null,
    begun
      ? tap(".button.main", ["count"], null, _("Go on counting"))
      : [
          tap(".button.main", ["count", "cards"], null, _("Count cards")),
          tap(".button.main", ["count", "points"], null, _("Type points")),
        ],
  );

/** @type {(match: MatchDocument, screen: Screen & {unsent: boolean}) => Child} */
export function ending(match, { scorer, token, unsent }) {
  /** @param {number[]} sides */
  const names = (sides) => sides.map((side) => sideNames(match)[side]).join(", ");
  /** @type {(path: string, label: string) => HTMLElement} */
  const post = (path, label) =>
    h(
      "form.action",
      { method: "post", action: `${match.url}/${path}` },
      h("input", { type: "hidden", name: "csrf_token", value: token }),
      h("button.button.main", { disabled: unsent }, label),
    );
  const { goats, winners } = match;
  let next = scorer && post("rematch", _("Rematch"));
  if (match.rematch)
    next = h("a.button.main", { href: `/m/${match.rematch}` }, _("Go to the rematch"));
  if (scorer && match.status === "abandoned") next = post("resume", _("Resume"));
  return [
    h(
      "a.panel.ending",
      { href: `${match.url}/summary`, "aria-live": "polite" },
      match.status === "finished"
        ? [
            h("h2", null, `🐐 ${goats.length > 1 ? _("The goats") : _("Goat")}: ${names(goats)}`),
            h(
              "p",
              null,
              winners.length ? `★ ${_("Victory")}: ${names(winners)}` : _("Nobody wins"),
            ),
          ]
        : h("h2", null, match.status === "voided" ? _("Match voided") : _("Match abandoned")),
    ),
    h(
      "div.row",
      null,
      scorer && h("a.button", { href: `/l/${match.league_id}/new` }, _("New match")),
      next,
    ),
  ];
}
