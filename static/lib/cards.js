// Cards and suits as a player reads them. A card is text such as "10H".

import { SUITS } from "../rules/pack.js";
import { h, tap } from "./dom.js";
import { _ } from "./words.js";

// The selector keeps phones from drawing the suit as an emoji.
export const sign = (suit) => `${{ S: "♠", H: "♥", C: "♣", D: "♦" }[suit]}\ufe0e`;

export const suitName = (suit) =>
  ({ S: _("Spades"), H: _("Hearts"), C: _("Clubs"), D: _("Diamonds") })[suit];

export function spoken(card) {
  const letter = card.slice(0, -1);
  const rank = { A: _("Ace"), K: _("King"), Q: _("Queen"), J: _("Jack") }[letter] ?? letter;
  return {
    S: _("%(rank)s of spades", { rank }),
    H: _("%(rank)s of hearts", { rank }),
    C: _("%(rank)s of clubs", { rank }),
    D: _("%(rank)s of diamonds", { rank }),
  }[card.at(-1)];
}

export function face(card) {
  const rank = card.slice(0, -1);
  return [_("A K Q J").split(" ")["AKQJ".indexOf(rank)] ?? rank, h("br"), sign(card.at(-1))];
}

export const cardButton = (card, attributes, extraClass = "") =>
  tap(
    `.card.${card.at(-1)}.${extraClass}`,
    ["card", card],
    { "aria-label": spoken(card), ...attributes },
    face(card),
  );

export const suitMark = (suit) =>
  h("span", { role: "img", "aria-label": suitName(suit) }, sign(suit));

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
