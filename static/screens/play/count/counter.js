// The counting screen, for a new deal and for a correction alike.

import { suitButtons } from "../../../lib/cards.js";
import { h, icon, tap } from "../../../lib/dom.js";
import { narrowNames, shortNames, sideLabels } from "../../../lib/names.js";
import { _ } from "../../../lib/words.js";
import { isDeal, scoreSheet } from "../../../rules/sheet.js";
import { asSeated, sidesOf } from "../../../sync/matches.js";
import { app } from "../app/app.js";
import { back, backBar, segments } from "../app/parts.js";
import { switchMode } from "./draft.js";
import { penaltiesView, penaltyActions, typePenalty } from "./penalties.js";
import { pileActions, pilesMenu, pilesView } from "./piles.js";

/** @import { Actions, Child } from "../../../lib/dom.js" */
/** @import { Entry } from "../../../rules/sheet.js" */
/** @import { Match } from "../../../sync/matches.js" */
/** @import { Screen } from "../app/app.js" */
/** @import { Draft } from "./draft.js" */
/**
 * @typedef {object} Counting
 * @property {Match} match
 * @property {Draft} draft Changed in place.
 * @property {Entry[]} above The lines before this deal, which decide its doubling.
 * @property {boolean} correcting
 * @property {(entry: Entry) => string} preview
 * @property {(entry: Entry) => void} save
 * @property {() => void} changed
 * @property {Child} [notice]
 */
/**
 * @typedef {object} Derived
 * @property {string[]} labels The sides.
 * @property {number} number
 * @property {number[]} before The totals.
 * @property {number} factor 2 if the deal is doubled.
 * @property {(entry: Entry) => {penalties: number[], totals: number[]}} cost
 */
/** @typedef {Counting & Derived} Counter */

/** @type {(counting: Counting) => Counter} */
function derive(counting) {
  const { match, above } = counting;
  const { table, rules } = match.state;
  const { outcome, next_doubled } = scoreSheet(above, table, rules);
  const sides = sidesOf(counting.correcting ? match : asSeated(match));
  return {
    ...counting,
    labels: sideLabels(sides, sides.length > 2 ? narrowNames : shortNames),
    number: above.filter(isDeal).length + 1,
    before: outcome.totals,
    factor: next_doubled ? 2 : 1,
    cost(entry) {
      const after = scoreSheet([...above, entry], table, rules);
      return { penalties: after.lines[above.length].penalties, totals: after.outcome.totals };
    },
  };
}

/** @type {(counting: Counting) => Screen} */
export function counterScreen(counting) {
  const counter = derive(counting);
  const { draft, number, correcting, changed, notice } = counter;
  const byPenalty = draft.mode === "penalty";
  const title = _("Deal %(number)s", { number });
  const modes = { cards: _("Cards"), points: _("Points"), penalty: _("Penalty") };
  /** @type {Actions} */
  const edits = {
    ...(byPenalty ? penaltyActions(counter) : pileActions(counter)),
    mode: (mode) => switchMode(draft, mode),
    trump: (suit) => (draft.trump = draft.trump === suit ? null : suit),
  };
  /** @type {(name: string, value: string) => void} */
  function edit(name, value) {
    app.memo.menu = false;
    edits[name](value);
    changed();
  }
  const menu = tap(
    ".link.icon",
    ["menu"],
    {
      "aria-label": _("More ways to count"),
      "aria-expanded": Boolean(app.memo.menu),
      disabled: byPenalty,
    },
    icon("menu"),
  );
  return {
    title,
    top: backBar(
      title,
      draft.basis ? h("b.grow", null, title) : segments("mode", modes, draft.mode),
      menu,
    ),
    look: "count",
    body: [
      h("div.menu.popup", { hidden: !app.memo.menu }, pilesMenu(counter)),
      h(
        "div.stack",
        { hidden: !notice && !correcting },
        notice,
        correcting && suitButtons(draft.trump ?? null, "slim"),
      ),
      byPenalty ? penaltiesView(counter) : pilesView(counter),
    ],
    actions: {
      ...Object.fromEntries(
        Object.keys(edits).map((name) => [
          name,
          (/** @type {string} */ value) => edit(name, value),
        ]),
      ),
      menu: () => (app.memo.menu = !app.memo.menu),
      back,
    },
    typed(side, { value }) {
      typePenalty(counter, side, value);
      changed();
    },
    pressed({ key }) {
      if (key === "Escape") back();
      else if (draft.mode === "points" && /^(\d|Backspace)$/.test(key))
        edit("key", key.length > 1 ? "back" : key);
    },
  };
}
