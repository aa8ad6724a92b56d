// Cards and suits as a player reads them. A card is text such as "10H".

import { rankOf, SUITS, suitOf } from "../rules/pack.js";
import { h, tap } from "./dom.js";
import { _ } from "./words.js";

/** @import { Card, Suit } from "../rules/pack.js" */
/** @import { Attributes, Child } from "./dom.js" */

/**
 * The selector keeps phones from drawing the suit as an emoji.
 * @type {(suit: Suit) => string}
 */
export const sign = (suit) => `${{ S: "♠", H: "♥", C: "♣", D: "♦" }[suit]}\ufe0e`;

/** @type {(suit: Suit) => string} */
export const suitName = (suit) =>
  ({ S: _("Spades"), H: _("Hearts"), C: _("Clubs"), D: _("Diamonds") })[suit] ?? suit;

/** @type {(card: Card) => string} */
export function spoken(card) {
  const letter = rankOf(card);
  const rank = { A: _("Ace"), K: _("King"), Q: _("Queen"), J: _("Jack") }[letter] ?? letter;
  /** @type {Record<Suit, string>} */
  const names = {
    S: _("%(rank)s of spades", { rank }),
    H: _("%(rank)s of hearts", { rank }),
    C: _("%(rank)s of clubs", { rank }),
    D: _("%(rank)s of diamonds", { rank }),
  };
  return names[suitOf(card)];
}

/** @type {(card: Card) => Child[]} */
export function face(card) {
  const rank = rankOf(card);
  return [_("A K Q J").split(" ")["AKQJ".indexOf(rank)] ?? rank, h("br"), sign(suitOf(card))];
}

/** @type {(card: Card, attributes: Attributes, extraClass?: string) => HTMLElement} */
export const cardButton = (card, attributes, extraClass = "") =>
  tap(
    `.card.${suitOf(card)}.${extraClass}`,
    ["card", card],
    { "aria-label": spoken(card), ...attributes },
    face(card),
  );

/** @param {Card} card */
export const cardFace = (card) =>
  h(`span.card.${suitOf(card)}`, { role: "img", "aria-label": spoken(card) }, face(card));

/** @type {(chosen?: Suit | null, extraClass?: string) => HTMLElement} */
export const suitButtons = (chosen, extraClass = "") =>
  h(
    `div.row.suits.${extraClass}`,
    { role: "group", "aria-label": _("Trump") },
    h("small", null, _("Trump")),
    SUITS.map((suit) =>
      tap(
        `.${suit}`,
        ["trump", suit],
        { "aria-label": suitName(suit), "aria-pressed": suit === chosen },
        sign(suit),
      ),
    ),
  );
