// What the quick check and the refereed deal are both drawn with.

import { cardButton, cardFace, sign, suitName } from "../../../lib/cards.js";
import { h, tap } from "../../../lib/dom.js";
import { _ } from "../../../lib/words.js";
import { RANKS, SUITS } from "../../../rules/pack.js";

/** @import { Child } from "../../../lib/dom.js" */
/** @import { Card, Suit } from "../../../rules/pack.js" */
/** @import { Play } from "../../../rules/trick.js" */

/**
 * The questions, and the trump as a small card.
 * @type {(mode: string, mayFollow: boolean, trump: Suit | null, hidden: boolean) => Child}
 */
export function topBar(mode, mayFollow, trump, hidden) {
  const modes = {
    pair: _("Does it beat?"),
    trick: _("Whole trick"),
    help: _("What can I play?"),
    ...(mayFollow && { follow: _("Every play") }),
  };
  const shown = !hidden && trump;
  const suit = trump ? suitName(trump) : _("Not noted yet");
  const label = hidden ? _("Touch to see the trump") : `${_("Trump")}: ${suit}`;
  return [
    h(
      "div.segments.wide",
      null,
      Object.entries(modes).map(([name, text]) =>
        tap("", ["mode", name], { "aria-pressed": name === mode }, text),
      ),
    ),
    tap(
      `.card.${shown || "back"}`,
      ["peek"],
      { "aria-label": label },
      shown ? sign(shown) : _("Trump"),
    ),
  ];
}

/** @type {(look: string, headline: Child, ...reasons: Child[]) => HTMLElement} */
export const ruling = (look, headline, ...reasons) =>
  h(
    `div.notice.${look}`,
    { id: "verdict", role: "status", tabindex: 0 },
    h("b", null, { good: "✓ ", bad: "✕ " }[look], headline),
    reasons.map((reason) => reason && h("div", null, reason)),
    tap(".unfold", ["unfold", "whole"], { "aria-label": _("Show the whole answer") }),
  );

/** @param {Play} play */
export const hand = ({ cards, down = 0 }) =>
  h(
    "span.hand",
    null,
    cards?.map(cardFace) ?? Array.from({ length: down }, () => h("span.card.back")),
  );

/** @type {(picked: Card[], used: Card[]) => HTMLElement} */
export const pack = (picked, used) =>
  h(
    "div.pack",
    null,
    SUITS.map((suit) =>
      h(
        "div",
        null,
        RANKS.map((rank) => rank + suit).map((card) =>
          cardButton(
            card,
            { "aria-pressed": picked.includes(card) },
            used.includes(card) && !picked.includes(card) ? "used" : "",
          ),
        ),
      ),
    ),
  );

/** Stands in for the pack while a long answer has its room. */
export const backToPack = () => tap(".button.to-pack", ["unfold"], null, _("Back to the cards"));
