// The table: the score, the trump and the sheet, to be read from across it.

import { sign, suitButtons, suitName } from "../../../lib/cards.js";
import { h, icon, tap } from "../../../lib/dom.js";
import { shortNames } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { sheet } from "../../../rules/match.js";
import { firstLeader } from "../../../rules/table.js";
import { asSeated, dealsIn } from "../../../sync/matches.js";
import { readStored } from "../../../sync/storage.js";
import { address, app, isOnline, isScorer } from "../app/app.js";
import { iconLink } from "../app/frame.js";
import { ruleLine } from "../app/rule-line.js";
import { board } from "./board.js";
import { clock, roundLine, timeUp } from "./event.js";
import { notices } from "./notices.js";
import { sheetView } from "./sheet.js";

/** @import { Match } from "../../../sync/matches.js" */
/** @import { AtTable, Screen } from "../app/app.js" */

/**
 * The seat that leads the deal in play, if the phone can tell.
 * @param {Match} match
 */
export function leaderOf({ state, heard }) {
  const { table, rules, in_play } = state;
  if (rules.first_lead !== "last_taker") return firstLeader(table, in_play.dealer, rules);
  return dealsIn(state).length ? (heard?.leader ?? null) : in_play.dealer;
}

/** @param {Match} match */
function whoDeals(match) {
  const { rules, in_play } = match.state;
  const [names, leader] = [shortNames(asSeated(match).players), leaderOf(match)];
  const name = names[in_play.dealer];
  if (leader === null && rules.first_lead === "last_taker")
    return _("%(name)s deals, whoever took the last trick leads", { name });
  if (leader === null) return _("%(name)s deals, the table names who leads", { name });
  if (leader === in_play.dealer) return _("%(name)s deals and leads", { name });
  return _("%(name)s deals, %(leader)s leads", { name, leader: names[leader] });
}

/** @param {Match} match */
function dealInPlay(match) {
  const { trump } = match.state.in_play;
  const number = dealsIn(match.state).length + 1;
  const doubled = sheet(match.state).next_doubled && [" ", h("b.badge", null, _("Penalties ×2"))];
  const deal = h("small", null, _("Deal %(number)s · trump", { number }), doubled);
  const dealer = h("p.turn", null, whoDeals(match));
  if (isScorer() && (!trump || app.memo.choosing)) {
    return h("div.deal.asking", null, deal, suitButtons(match.hide_trump ? null : trump), dealer);
  }
  const shown = match.hide_trump && !app.memo.peeking ? null : trump;
  const face = [`.trump.${shown ?? "covered"}`, shown && sign(shown)];
  let name = shown ? suitName(shown) : _("Not noted yet");
  if (trump && !shown) name = _("Hidden");
  return h(
    "div.deal",
    null,
    trump && match.hide_trump
      ? tap(`${face[0]}`, ["peek"], { "aria-label": _("Touch to see the trump") }, face[1] ?? "?")
      : h(`div${face[0]}`, { "aria-hidden": true }, face[1]),
    h(
      "div",
      null,
      deal,
      h("h2", { "aria-live": "polite" }, name),
      dealer,
      isScorer() && tap(".button.small", ["choose"], null, _("Change")),
    ),
  );
}

/**
 * Undo is off below the end of a match: taking a line from there would change nothing to be seen.
 * @param {Match} match
 */
export const undoButton = (match) =>
  tap(
    ".button.undo",
    ["undo"],
    { "aria-label": _("Undo"), disabled: !sheet(match.state).lines.at(-1)?.counted },
    icon("undo"),
  );

/** @param {Match} match */
function dock(match) {
  const refereed = match.heard?.refereed;
  const tricks =
    refereed && h("a.button", { href: address({ screen: "follow" }) }, _("To the tricks"));
  if (!isScorer()) return tricks;
  const draft = readStored(`draft.${match.id}`);
  const begun = draft?.begun && draft.number === dealsIn(match.state).length + 1;
  if (tricks && isOnline() && !begun) {
    const counted =
      refereed.over && tap(".button.main", ["count", "cards"], null, _("Count the deal"));
    const again =
      Boolean(refereed.plays) && tap(".button", ["redeal", "on"], null, _("Deal again"));
    return h("div.row", null, undoButton(match), tricks, counted || again);
  }
  const ways = { cards: _("By cards"), points: _("By points"), penalty: _("By penalty") };
  // The buttons keep their places, so that a thumb can learn them. Only the emphasis moves.
  const last = begun ? draft.mode : readStored("way");
  const main = Object.hasOwn(ways, last) ? last : "cards";
  return [
    h("small.caption", null, begun ? _("Go on counting") : _("Write the deal down")),
    h(
      "div.row.entries",
      null,
      undoButton(match),
      Object.entries(ways).map(([mode, label]) =>
        tap(`.button.${mode === main ? "main" : ""}`, ["count", mode], null, label),
      ),
    ),
  ];
}

/** @param {Match} match */
export const tableLinks = (match) => [
  isOnline() &&
    match.server_id &&
    iconLink(".invite", `/m/${match.server_id}/invite`, "invite", _("Invite")),
  iconLink("", address({ screen: "menu" }), "menu", _("This match")),
];

/** @type {(at: AtTable) => Screen} */
export const table = ({ league, match }) => ({
  title: roundLine(match) ?? league.name,
  sub: ruleLine(match.state.rules, league.name),
  aside: [clock(match), tableLinks(match)],
  look: "table",
  idle: true,
  body: [
    board(match),
    dealInPlay(match),
    sheetView(match),
    h("div.dock", null, h("div.notices", null, timeUp(match), notices(match)), dock(match)),
  ],
});
