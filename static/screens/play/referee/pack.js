// The whole pack to pick from, shared by the quick check and the refereed deal.

import { cardButton } from "../../../lib/cards.js";
import { find, h } from "../../../lib/dom.js";
import { RANKS } from "../../../rules/pack.js";

/** @import { Card } from "../../../rules/pack.js" */

/** @type {(picked: Card[], used: Card[]) => HTMLElement} */
export const pack = (picked, used) =>
  h(
    "div.pack",
    null,
    ["S", "H", "D", "C"].map((suit) =>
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

/**
 * Scrolls until `element` shows above the controls, which stay at the foot of the screen.
 * @param {HTMLElement} element
 */
export function reveal(element) {
  const controls = find("#controls", HTMLElement);
  if (controls.offsetLeft > element.offsetLeft) return;
  const hidden = element.getBoundingClientRect().bottom + 4 - controls.getBoundingClientRect().top;
  if (hidden > 0) scrollBy(0, hidden);
}
