// The two ways to enter a pile: its cards, or its total.

import { cardButton, spoken } from "../../../lib/cards.js";
import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { pointsOf, RANKS, SUITS } from "../../../rules/pack.js";
import * as entries from "./entry.js";

/** @import { Card } from "../../../rules/pack.js" */
/** @import { Entry, Owner } from "./entry.js" */

/** @param {{entry: Entry, owners: Owner[]}} view */
export function cardGrid({ entry, owners }) {
  /** @param {Card} card */
  const button = (card) => {
    const index = entry.piles.findIndex((pile) => entries.holds(pile, card));
    const open = entry.piles[entry.open];
    const seen = entry.piles[index]?.seen?.includes(card);
    const disabled = seen || (index !== entry.open && open.cards.length >= (open.room ?? Infinity));
    if (!seen && (index < 0 || index === entry.open))
      return cardButton(card, { "aria-pressed": index >= 0, disabled });
    const { name, mark, colour } = owners[index];
    return cardButton(
      card,
      { "data-owner": mark, disabled, "aria-label": `${spoken(card)}: ${name}` },
      colour,
    );
  };
  /** @param {string[]} ranks */
  const rows = (ranks) =>
    SUITS.map((suit) =>
      h(
        "div.keys",
        null,
        ranks.map((rank) => button(rank + suit)),
      ),
    );
  const scoring = RANKS.slice(0, 5);
  return h(
    "div.pad",
    null,
    h(
      "div.worth",
      { "aria-hidden": true },
      scoring.map((rank) => h("span", null, pointsOf(`${rank}S`))),
    ),
    rows(scoring),
    entry.low && rows(RANKS.slice(5)),
  );
}

export function keypad() {
  /** @param {string | number} value */
  const key = (value) =>
    value === "back"
      ? tap(".key", ["key", value], { "aria-label": _("Erase") }, "⌫")
      : tap(".key", ["key", value], null, value);
  const rows = [
    [1, 2, 3],
    [4, 5, 6],
    [7, 8, 9],
    [120, 0, "back"],
  ];
  return h(
    "div.pad",
    null,
    rows.map((row) => h("div.keys", null, row.map(key))),
  );
}
