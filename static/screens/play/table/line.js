// One line of the sheet, as it was entered: to swap, correct or remove.

import { cardFace, suitName } from "../../../lib/cards.js";
import { h, tap } from "../../../lib/dom.js";
import { shortNames, sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { entries, pilePoints } from "../../../rules/counting.js";
import { lines, playing, seatingOf, sheet, sidesAt } from "../../../rules/match.js";
import { dealsIn } from "../../../sync/matches.js";
import { moveEntry } from "../../../sync/reseating.js";
import { app, backToTable, go, isScorer, param } from "../app/app.js";
import { back, backBar } from "../app/parts.js";
import { tryChange } from "../app/refusals.js";
import { previewOf } from "./preview.js";
import { remarkOn } from "./sheet.js";

/** @import { Action } from "../../../rules/actions.js" */
/** @import { Deal } from "../../../rules/counting.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { AtTable, Screen } from "../app/app.js" */

/**
 * The line that the address names. Its id changes if the server joins it to another phone's.
 * @param {Match} match
 */
export function namedLine({ state }) {
  const all = lines(state);
  const named = all.findIndex(({ id }) => id === param("line"));
  if (named >= 0) app.memo.place = [named, all.length];
  const [at, length] = app.memo.place ?? [];
  return all.length === length ? all[at] : undefined;
}

/** @type {(deal: Deal, sides: string[], seats: string[]) => HTMLElement[]} */
function piles(deal, sides, seats) {
  const owners = [...(deal.piles.length === sides.length ? sides : seats), _("Left over")];
  return entries(deal).map(({ cards, rest, took_trick }, at) => {
    const how = rest ? _("The rest") : cards ? _("No cards") : _("Typed as points");
    return h(
      "section.panel.stack",
      null,
      h("div.row", null, h("h2.grow", null, owners[at]), h("b.figure", null, pilePoints(deal)[at])),
      cards?.length
        ? h("span.hand", null, cards.map(cardFace))
        : h("small", null, how, took_trick && ` · ${_("took a trick")}`),
    );
  });
}

/** @type {(at: AtTable) => Screen | null} */
export function line({ match }) {
  const found = namedLine(match);
  if (!found) return null;
  const { id, entry, dealt } = found;
  const { state } = match;
  const { penalties, doubled, counted } = sheet(state).lines[lines(state).indexOf(found)];
  const said = remarkOn(match, found);
  const title = dealt
    ? _("Deal %(number)s", { number: dealsIn(state).indexOf(found) + 1 })
    : said || ("concede" in entry ? _("Conceded") : _("Penalty for a foul"));
  const actions = {
    back,
    remove: () => tryChange(match, { type: "RemoveLine", id }) && backToTable(),
  };
  const remove = isScorer() && tap(".button", ["remove"], null, _("Remove"));
  if (said) return { title, top: backBar(title), look: "lower", body: remove, actions };
  const seating = seatingOf(state, match.players, found);
  const sides = sideLabels(sidesAt(state, match.players, found));
  const dealer = dealt && shortNames(seating.players)[seating.dealer];
  const facts = [
    dealt?.trump && suitName(dealt.trump),
    dealer && _("%(name)s deals", { name: dealer }),
    entry.kind === "fine" && entry.note !== title && entry.note,
  ];
  /** @type {Action | false} */
  const swap = penalties.length === 2 && {
    type: "CorrectLine",
    id,
    entry: moveEntry(entry, [1, 0]),
    trump: dealt?.trump,
  };
  const paid = sides.map((name, side) =>
    h(
      "li.row",
      null,
      h("span.grow", null, name),
      h("b", null, penalties[side] ? `+${penalties[side]}` : 0),
    ),
  );
  return {
    title,
    top: backBar(title),
    body: [
      h("p.dim.note", null, facts.filter(Boolean).join(" · ")),
      !counted && h("p.notice", null, _("Not counted: the match ended before this line.")),
      entry.kind === "deal" && piles(entry, sides, shortNames(playing(state, match.players, id))),
      h("h2.dim", null, doubled ? _("Penalties ×2") : _("Penalties")),
      h("ul.panel.list", null, paid),
      match.heard?.read_back.includes(id) &&
        h(
          "a.button",
          { href: `/m/${match.server_id}/lines/${id}/tricks` },
          _("Read it trick by trick"),
        ),
      isScorer() &&
        h(
          "div.pinned.stack",
          null,
          swap &&
            tap(
              ".button",
              ["swap"],
              null,
              entry.kind === "deal" ? _("Swap the piles") : _("Swap the sides"),
              h("small", null, previewOf(state, swap)),
            ),
          h("div.row", null, remove, tap(".button.main", ["correct"], null, _("Correct"))),
        ),
    ],
    actions: {
      ...actions,
      swap: () => swap && tryChange(match, swap) && backToTable(),
      correct: () => go({ screen: dealt ? "correct" : "fine", line: id }),
    },
  };
}
