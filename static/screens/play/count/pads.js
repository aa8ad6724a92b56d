// The two ways to enter a pile: its cards, or its total.

import { cardButton, spoken } from "../../../lib/cards.js";
import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { RANKS, SUITS } from "../../../rules/pack.js";
import { holds } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/** @typedef {{name: string, mark: string | number, colour: string}} Owner */

/** @type {(draft: Draft, owners: Owner[]) => HTMLElement} */
export function cardGrid(draft, owners) {
  const open = draft.piles[draft.open];
  /** @param {string} card */
  const button = (card) => {
    const index = draft.piles.findIndex((pile) => holds(pile, card));
    const seen = draft.piles[index]?.seen?.includes(card);
    const disabled = seen || (index !== draft.open && open.cards.length >= (open.room ?? Infinity));
    if (!seen && (index < 0 || index === draft.open)) {
      return cardButton(card, { "aria-pressed": index >= 0, disabled });
    }
    const { name, mark, colour } = owners[index];
    const label = `${spoken(card)}: ${name}`;
    return cardButton(card, { "data-owner": mark, disabled, "aria-label": label }, colour);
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
  return h("div.pad", null, rows(RANKS.slice(0, 5)), draft.low && rows(RANKS.slice(5)));
}

export function keypad() {
  /** @param {string} value */
  const key = (value) =>
    tap(
      ".key",
      ["key", value],
      { "aria-label": (value === "back" && _("Erase")) || null },
      value === "back" ? "⌫" : value,
    );
  const rows = ["1 2 3", "4 5 6", "7 8 9", "120 0 back"];
  return h(
    "div.pad",
    null,
    rows.map((row) => h("div.keys", null, row.split(" ").map(key))),
  );
}
